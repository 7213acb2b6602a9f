//! How much work the whole arena has in hand, for its metrics.

use crate::columns::from_word;
use crate::{Conn, Counter, Result, Worker};
use protocol::Status;
use std::time::Duration;

/// The arena at one moment.
#[derive(Debug)]
pub struct Census {
    /// Every match that is not yet settled.
    pub matches: Vec<Headcount>,
    /// The workers whose leases hold.
    pub workers: Vec<Worker>,
    /// Voids and rebuilds that are not yet carried out.
    pub corrections: i64,
    /// Results that have been given a place in the ledger.
    pub results: i64,
}

/// Matches that are alike.
#[derive(Debug)]
pub struct Headcount {
    /// Their game.
    pub game: String,
    /// Where they stand.
    pub status: Status,
    /// Whether house bots play every seat.
    pub exhibition: bool,
    /// Whether every seat is taken.
    pub paired: bool,
    /// Whether they await the rating worker.
    pub due: bool,
    /// How many they are.
    pub matches: i64,
    /// The longest time since one of them ended, or else was created.
    pub oldest: Duration,
}

impl Conn {
    /// Takes a census. It reads no settled match, so its cost does not grow with the arena's past.
    pub async fn census(&mut self) -> Result<Census> {
        let mut matches = Vec::new();
        // Apart, so that each is found by its own index. Grouped by game first, SQLite would walk every match instead.
        for which in ["status IN ('waiting', 'live', 'paused', 'judging') AND NOT due", "due"] {
            let statement = format!(
                "SELECT game, status, exhibition, paired_at IS NOT NULL, due, COUNT(*),
                        {{now}} - MIN(COALESCE(ended_at, created_at))
                 FROM matches WHERE {which} GROUP BY 4, 1, 2, 3, 5"
            );
            let groups: Vec<(String, String, bool, bool, bool, i64, i64)> = sql!(self, fetch_all, &statement)?;
            for (game, status, exhibition, paired, due, count, age) in groups {
                let (status, oldest) = (from_word(status)?, Duration::from_millis(age.max(0) as u64));
                matches.push(Headcount { game, status, exhibition, paired, due, matches: count, oldest });
            }
        }
        let (corrections,) = sql!(self, fetch_one, "SELECT COUNT(*) FROM corrections")?;
        Ok(Census {
            matches,
            workers: self.workers().await?,
            corrections,
            results: self.counted(Counter::Ledger).await?,
        })
    }
}
