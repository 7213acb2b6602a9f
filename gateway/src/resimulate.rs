//! What is worked out of a finished match when it is first asked for: one match at a time, and the latest are kept.

use crate::Gateway;
use crate::reply::Result;
use bytes::Bytes;
use engine::Replay;
use protocol::{ApiError, MatchReport};
use quick_cache::sync::Cache;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;

const WAIT_FOR_A_TURN: Duration = Duration::from_secs(5);

pub struct Resimulated {
    turn: Arc<Semaphore>,
    /// Exhibitions store no frames.
    pub frames: Cache<String, Bytes>,
    pub reports: Cache<String, Arc<MatchReport>>,
}

impl Default for Resimulated {
    fn default() -> Self {
        Self { turn: Arc::new(Semaphore::new(1)), frames: Cache::new(64), reports: Cache::new(1024) }
    }
}

impl Gateway {
    /// Runs `simulate` on a match's replay, off the threads that serve requests.
    pub async fn resimulate<T: Send + 'static>(
        &self,
        id: &str,
        simulate: impl FnOnce(Replay) -> T + Send + 'static,
    ) -> Result<T> {
        let packed = self.packed_replay(id).await?;
        let busy = || ApiError::unavailable("Other matches are being simulated again.");
        let turn = self.resimulated.turn.clone().acquire_owned();
        let turn = tokio::time::timeout(WAIT_FOR_A_TURN, turn).await.map_err(|_| busy())?;
        let simulated = judge::in_background(move || {
            let _turn = turn;
            let replay = serde_json::from_slice(&store::gunzip(&packed)?);
            replay.map(simulate).map_err(|error| store::Error::Damaged(error.to_string()))
        });
        Ok(simulated.await.ok_or_else(busy)??)
    }
}
