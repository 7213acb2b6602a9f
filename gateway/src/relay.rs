//! Getting a call to its match, wherever that is, and waiting out a takeover on the way.

use crate::Gateway;
use crate::reply::Result;
use link::{Answer, Ask, Call};
use protocol::{ApiError, Code};
use quick_cache::sync::Cache;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;
use store::MatchRow;
use tokio::time::{Instant, sleep, timeout_at};

/// Even a request that will not wait for news waits this long for its match to be reachable.
const LEAST_PATIENCE: Duration = Duration::from_secs(6);
const GRACE: Duration = Duration::from_millis(800);
const RETRY: Duration = Duration::from_millis(50);

/// The paired matches in play that were called lately. An entry is dropped when its worker disowns it.
pub struct Routes(Cache<String, Arc<MatchRow>>);

impl Default for Routes {
    fn default() -> Self {
        Self(Cache::new(20_000))
    }
}

impl Routes {
    pub fn forget(&self, match_id: &str) {
        self.0.remove(match_id);
    }
}

/// A match as it was found.
pub struct Reached {
    pub row: Arc<MatchRow>,
    /// None if no worker runs it, because its seats are still open or it is over.
    pub answer: Option<Answer>,
}

impl Gateway {
    pub async fn find_match(&self, id: &str) -> Result<MatchRow> {
        let is_possible = id.len() <= 32 && id.chars().all(|c| c.is_ascii_alphanumeric());
        Ok(if is_possible { self.db.read().await?.find_match(id).await? } else { None }
            .ok_or_else(ApiError::no_such_match)?)
    }

    /// Makes a call until it is answered. `ask` is given how much of the request's `wait` is left.
    pub async fn relay(&self, match_id: &str, wait: Range<Instant>, ask: impl Fn(Duration) -> Ask) -> Result<Reached> {
        let tries = async {
            for tried in 0.. {
                match self.try_relay(match_id, wait.end, &ask).await {
                    Ok(Some(reached)) => return Some(Ok(reached)),
                    Err(refused) if refused.0.error != Code::Unavailable => return Some(Err(refused)),
                    _ if let Some(refusal) = store::disk_refusal_since(wait.start.into()) => {
                        return Some(Err(refusal.into()));
                    }
                    _ if tried == 0 => {}
                    _ => sleep(RETRY * tried.min(3)).await,
                }
            }
            None
        };
        let give_up = wait.end.max(wait.start + LEAST_PATIENCE) + GRACE;
        timeout_at(give_up, tries).await.ok().flatten().unwrap_or_else(|| {
            Err(ApiError::unavailable("The match cannot be reached, and is paused until it can.").into())
        })
    }

    async fn try_relay(
        &self,
        match_id: &str,
        deadline: Instant,
        ask: impl Fn(Duration) -> Ask,
    ) -> Result<Option<Reached>> {
        let row = match self.routes.0.get(match_id) {
            Some(row) => row,
            None => {
                // Boxed, since every call would otherwise carry the database's large future about.
                let row = Arc::new(Box::pin(self.find_match(match_id)).await?);
                if row.is_open() || row.status.is_over() {
                    return Ok(Some(Reached { row, answer: None }));
                }
                self.routes.0.insert(match_id.into(), row.clone());
                row
            }
        };
        let answer = match &row.address {
            None => Answer::Elsewhere,
            Some(address) => {
                let call = |wait| self.link.call(address, Call { match_id: match_id.into(), ask: ask(wait) });
                // A gateway that is stopping asks again without the wait, so that its pollers get a state, not a cut line.
                match self.stop.run_until_cancelled(call(deadline.saturating_duration_since(Instant::now()))).await {
                    Some(answer) => answer,
                    None => Box::pin(call(Duration::ZERO)).await,
                }
            }
        };
        if matches!(answer, Answer::Elsewhere) {
            self.routes.forget(match_id);
            return Ok(None);
        }
        Ok(Some(Reached { row, answer: Some(answer) }))
    }
}
