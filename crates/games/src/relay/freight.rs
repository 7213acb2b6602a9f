//! Crates, and the tickets that pay for them.

use super::rules::{CRATE_STAY, Goods};
use engine::Tick;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A number that is written after a letter, such as `c7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Id<const LETTER: char>(pub u32);

pub type CrateId = Id<'c'>;
pub type TicketId = Id<'t'>;

impl<const LETTER: char> Id<LETTER> {
    pub fn is(self, label: &str) -> bool {
        label.strip_prefix(LETTER).and_then(|number| number.parse().ok()) == Some(self.0)
    }
}

impl<const LETTER: char> fmt::Display for Id<LETTER> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{LETTER}{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Crate {
    pub id: CrateId,
    pub goods: Goods,
    pub kg: u32,
    pub max_g: u32,
    /// When it is taken off the dock, unless it has been thrown.
    pub leaves: Tick,
}

impl Crate {
    pub fn arrives(&self) -> Tick {
        self.leaves.saturating_sub(CRATE_STAY)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Ticket {
    pub id: TicketId,
    pub goods: Goods,
    pub bay: usize,
    pub pays: u32,
    pub opens: Tick,
    pub closes: Tick,
    /// Where the catcher asked for the crate to come down, once it has called this ticket.
    pub wanted_at: Option<f64>,
    /// The crate that the thrower promised for it, for as long as that is queued, in the air or in the bin.
    pub promised: Option<CrateId>,
}
