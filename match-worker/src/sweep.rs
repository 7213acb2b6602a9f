//! Keeping the roster in step with the database, and finding homes for dead workers' matches.

use crate::actor::Evict;
use crate::metrics::METRICS;
use crate::recovery::give_up;
use crate::{Hall, lease, roster};
use protocol::Status;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

const EVERY: Duration = Duration::from_millis(250);

pub async fn keep_sweeping(hall: &Arc<Hall>) {
    let mut stranded = HashMap::new();
    loop {
        let Some(term) = hall.lease.term() else {
            tokio::time::sleep(EVERY / 25).await;
            continue;
        };
        let swept = async {
            // After an outage of the database every lease has run out. Peers get time to renew theirs.
            if !term.after_lapse || term.began.elapsed() > lease::LENGTH {
                rehome(hall, &mut stranded).await?;
            }
            reconcile(hall).await
        };
        if let Err(error) = swept.await {
            tracing::debug!(%error, "a sweep failed");
        }
        tokio::time::sleep(EVERY).await;
    }
}

/// `stranded` remembers since when each match has had no worker with its game version.
async fn rehome(hall: &Hall, stranded: &mut HashMap<String, Instant>) -> store::Result<()> {
    let (moved, left) = lobby::rehome(&hall.db).await?;
    if moved > 0 {
        METRICS.takeovers.inc_by(moved);
        tracing::info!(matches = moved, "resuming the matches of a worker that has gone");
    }
    stranded.retain(|id, _| left.iter().any(|orphan| orphan.fence.match_id == *id));
    for orphan in left.into_iter().filter(|_| !hall.draining.load(Ordering::Relaxed)) {
        let since = stranded.entry(orphan.fence.match_id.clone()).or_insert_with(Instant::now);
        if hall.settings.alone || since.elapsed() > hall.settings.no_show {
            give_up(hall, &orphan.fence, &format!("No worker runs {} any more.", orphan.game)).await?;
        }
    }
    Ok(())
}

async fn reconcile(hall: &Arc<Hall>) -> store::Result<()> {
    let asked = Instant::now();
    let held = hall.db.read().await?.held_by(&hall.id).await?;
    let mut listed = hall.roster.listed();
    for (orphan, status) in held {
        let has_actor = listed.remove(&orphan.fence.match_id).is_some();
        if status == Status::Judging {
            hall.ended.notify_one();
        } else if !has_actor {
            roster::with_actor(hall, &orphan.fence.match_id, |_| {});
        }
    }
    // What is left was withdrawn before kickoff, unless it is newer than the list.
    listed.values().filter(|listed| listed.since < asked).for_each(|listed| drop(listed.actor.try_send(Evict)));
    Ok(())
}
