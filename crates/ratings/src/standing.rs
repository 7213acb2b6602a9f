//! One harness in one game. It follows from that harness's own ledger rows alone.

use crate::caps::DAY;
use crate::{LedgerRow, Rating};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub(crate) const PROVISIONAL_RD: f64 = 110.0;
pub(crate) const PROVISIONAL_MATCHES: u32 = 5;
pub(crate) const OWNERS_TO_MEET: usize = 2;

/// What the next update and the boards need to know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// As of the last rated match.
    pub rating: Rating,
    /// Rated matches.
    pub matches: u32,
    /// Of those, the ones against an owner's harness.
    pub owner_matches: u32,
    /// The time of the last one.
    pub last_at: Option<Timestamp>,
    /// The first rival owners met, as many as a number needs.
    pub(crate) owners_met: Vec<String>,
    /// The rival owner of each match in the day up to the last one.
    meetings: Vec<(Timestamp, String)>,
}

impl Default for Standing {
    fn default() -> Self {
        Self { rating: Rating::NEW, matches: 0, owner_matches: 0, last_at: None, owners_met: vec![], meetings: vec![] }
    }
}

pub(crate) fn is_provisional(rd: f64, matches: u32) -> bool {
    rd > PROVISIONAL_RD || matches < PROVISIONAL_MATCHES
}

impl Standing {
    /// Days since the last rated match.
    pub fn idle_days(&self, now: Timestamp) -> f64 {
        self.last_at.map_or(0.0, |last| (now.as_millisecond() - last.as_millisecond()).max(0) as f64 / 86_400_000.0)
    }

    /// Takes in this harness's next ledger row.
    pub fn record(&mut self, row: &LedgerRow) {
        self.rating = Rating { r: row.r_after, rd: row.rd_after };
        self.matches += 1;
        self.last_at = Some(row.at);
        self.meetings.retain(|(at, _)| *at > row.at - DAY);
        if let Some(rival) = &row.rival_owner {
            self.owner_matches += 1;
            self.meetings.push((row.at, rival.clone()));
            if self.owners_met.len() < OWNERS_TO_MEET && !self.owners_met.contains(rival) {
                self.owners_met.push(rival.clone());
            }
        }
    }

    /// Which meeting with `owner` in 24 hours a match at `now` would be, from 1.
    pub(crate) fn meeting(&self, owner: &str, now: Timestamp) -> u32 {
        1 + self.meetings.iter().filter(|(at, rival)| rival == owner && *at > now - DAY).count() as u32
    }
}
