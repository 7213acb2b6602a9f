//! Turns at writing to the database, for everything but orders.
//!
//! Orders queue for the same connections. So only a few other writes are let at them at once, and each caller waits
//! behind its own requests: a flood then delays neither an order nor, by much, anyone else.

use crate::reply::Result;
use protocol::ApiError;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;
use tokio::sync::{Mutex, MutexGuard, Semaphore, SemaphorePermit};

const AT_ONCE: usize = 2;
/// Callers share these by a hash, so that a crowd of them takes no memory.
const LANES: usize = 256;
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Turns {
    lanes: Vec<Mutex<()>>,
    hasher: RandomState,
    writing: Semaphore,
}

/// It lasts until it is dropped.
pub struct Turn<'a> {
    _lane: MutexGuard<'a, ()>,
    _writing: SemaphorePermit<'a>,
}

impl Default for Turns {
    fn default() -> Self {
        let lanes = std::iter::repeat_with(|| Mutex::new(())).take(LANES).collect();
        Self { lanes, hasher: RandomState::new(), writing: Semaphore::new(AT_ONCE) }
    }
}

impl Turns {
    /// Read the body first: a slow one must not hold a turn.
    pub async fn take(&self, caller: &str) -> Result<Turn<'_>> {
        let lane = &self.lanes[self.hasher.hash_one(caller) as usize % LANES];
        let turn = async { Some(Turn { _lane: lane.lock().await, _writing: self.writing.acquire().await.ok()? }) };
        let busy = || ApiError::unavailable("Too many requests are waiting to be stored, and nothing was done.");
        Ok(tokio::time::timeout(PATIENCE, turn).await.ok().flatten().ok_or_else(busy)?)
    }
}
