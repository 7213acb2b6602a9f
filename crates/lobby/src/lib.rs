//! Claims, pairing, caps, placement and deadlines.
//!
//! Invariant: the lobby's whole state is rows in the database, changed under one lock, so any gateway may serve any claim.

mod allowance;
mod claim;
mod deadlines;
mod held;
mod house;
mod metrics;
mod pairing;
mod placement;
mod stakes;
mod wish;

pub use claim::Seating;
pub use metrics::start_metrics;
pub use pairing::arena_chose_opponent;
pub use placement::{hand_over, has_peer, rehome};

use engine::{GameKind, Registry};
use jiff::Timestamp;
use protocol::{ApiError, Code};
use ratings::caps::Cap;
use std::time::Duration;
use store::Db;

/// The limits that an operator may set.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The seats that one owner may hold at once.
    pub seats_per_owner: usize,
    /// How long a claim for `anyone` waits for an owner before it gets the house.
    pub anyone_wait: Duration,
}

/// One arena's lobby.
#[derive(Clone)]
pub struct Lobby {
    /// Where it keeps everything.
    pub db: Db,
    /// What may be played.
    pub games: &'static Registry<GameKind>,
    /// Its limits.
    pub rules: Rules,
}

/// Refuses one more of something if `earlier`, oldest first, already fill `limit`.
pub fn check_rate(limit: Cap, earlier: &[Timestamp], now: Timestamp, what: &str) -> Result<(), ApiError> {
    limit.lifts_at(earlier, now).map_or(Ok(()), |lifts| {
        let message = format!("Too many {what}: the limit is {} in {:#}.", limit.matches, limit.window);
        Err(Code::TooFast.because(message).retry_in(lifts.duration_since(now).unsigned_abs()))
    })
}
