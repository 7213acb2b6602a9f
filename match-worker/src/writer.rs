//! Group commit: whatever rows gather while one statement runs go together in the next.

use crate::metrics::METRICS;
use std::time::Duration;
use store::{Db, LogRow};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, sleep_until};

const MAX_BATCH: usize = 512;
/// A commit costs as much as a few dozen rows do. So once rows come several at a time, commits are this far apart.
const BUSY_PACE: Duration = Duration::from_millis(4);

type Request = (LogRow, oneshot::Sender<bool>);

/// Each match has one row in flight at most, so the queue is no longer than the worker's roster.
#[derive(Clone)]
pub struct LogWriter(mpsc::Sender<Request>);

impl LogWriter {
    pub fn start(db: Db) -> Self {
        let (requests, queue) = mpsc::channel(MAX_BATCH);
        tokio::spawn(keep_writing(db, queue));
        Self(requests)
    }

    /// True once the row is durable. False if it was fenced out, or if its fate is unknown.
    pub async fn append(&self, row: LogRow) -> bool {
        let (reply, stored) = oneshot::channel();
        self.0.send((row, reply)).await.is_ok() && stored.await.unwrap_or(false)
    }
}

async fn keep_writing(db: Db, mut queue: mpsc::Receiver<Request>) {
    let mut batch = Vec::new();
    while queue.recv_many(&mut batch, MAX_BATCH).await > 0 {
        let next = (batch.len() > 1).then(|| Instant::now() + BUSY_PACE);
        let timer = METRICS.commit.start_timer();
        let rows: Vec<&LogRow> = batch.iter().map(|(row, _)| row).collect();
        let stored = async { db.write().await?.append(&rows).await }.await.unwrap_or_else(|error| {
            METRICS.commit_failures.inc();
            tracing::warn!(%error, rows = rows.len(), "a commit failed; its matches will be loaded again");
            Vec::new()
        });
        timer.observe_duration();
        METRICS.commit_rows.inc_by(stored.iter().filter(|&&stored| stored).count() as u64);
        for ((_, reply), stored) in batch.drain(..).zip(stored) {
            let _ = reply.send(stored);
        }
        if let Some(next) = next {
            sleep_until(next).await;
        }
    }
}
