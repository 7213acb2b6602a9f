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
    pub frames: Arc<Cache<String, Bytes>>,
    pub reports: Arc<Cache<String, Arc<MatchReport>>>,
}

impl Default for Resimulated {
    fn default() -> Self {
        Self { turn: Arc::new(Semaphore::new(1)), frames: Cache::new(64).into(), reports: Cache::new(1024).into() }
    }
}

impl Gateway {
    /// What `simulate` makes of a match's replay, unless `kept` has it already. It runs off the threads that serve
    /// requests, and what it makes is kept even if the caller has hung up by then.
    pub async fn resimulate<T: Clone + Send + Sync + 'static>(
        &self,
        id: &str,
        kept: &Arc<Cache<String, T>>,
        simulate: impl FnOnce(Replay) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if let Some(made) = kept.get(id) {
            return Ok(made);
        }
        let packed = self.packed_replay(id).await?;
        let busy = || ApiError::unavailable("Other matches are being simulated again.");
        let turn = self.resimulated.turn.clone().acquire_owned();
        let turn = tokio::time::timeout(WAIT_FOR_A_TURN, turn).await.map_err(|_| busy())?;
        let (id, kept) = (id.to_owned(), kept.clone());
        let simulated = judge::in_background(move || {
            let _turn = turn;
            kept.get_or_insert_with(&id, || {
                let replay = serde_json::from_slice(&store::gunzip(&packed)?);
                simulate(replay.map_err(|error| store::Error::Damaged(error.to_string()))?)
            })
        });
        simulated.await.ok_or_else(busy)?
    }
}
