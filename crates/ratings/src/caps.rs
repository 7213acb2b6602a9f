//! The limits that keep a rating from being pumped.

use jiff::{SignedDuration, Timestamp};

/// The window of the house cap, the repeat weight and idling.
pub const DAY: SignedDuration = SignedDuration::from_hours(24);

/// Rated matches of one harness against the house, in one game.
pub const HOUSE: Cap = Cap { matches: 3, window: DAY };

/// Rated matches of one harness against all of one rival owner's harnesses, in one game.
pub const PAIRING: Cap = Cap { matches: 20, window: SignedDuration::from_hours(7 * 24) };

/// Active harnesses of one owner.
pub const HARNESSES_PER_OWNER: usize = 20;

const FIRST_COOLDOWN: SignedDuration = SignedDuration::from_mins(10);

/// So many rated matches in a rolling window.
#[derive(Clone, Copy, Debug)]
pub struct Cap {
    /// How many.
    pub matches: usize,
    /// In how long.
    pub window: SignedDuration,
}

impl Cap {
    /// When the next rated match may be paired, if not at `now`. `paired` holds the earlier ones, oldest first.
    pub fn lifts_at(self, paired: &[Timestamp], now: Timestamp) -> Option<Timestamp> {
        let binding = paired.len().checked_sub(self.matches)?;
        Some(paired[binding] + self.window).filter(|&lifts| lifts > now)
    }
}

/// When an owner may claim a rated seat again, if not at `now`. `strikes` are its idle matches and no-shows.
pub fn cooldown_ends(strikes: &[Timestamp], now: Timestamp) -> Option<Timestamp> {
    let last = *strikes.iter().max()?;
    let earlier = strikes.iter().filter(|&&strike| strike > last - DAY).count() - 1;
    Some(last + (FIRST_COOLDOWN * (1 << earlier.min(8))).min(DAY)).filter(|&ends| ends > now)
}
