//! Game time, counted in ticks.

/// A moment of play: the number of steps since kickoff.
pub type Tick = u32;

/// Every game steps at this rate.
pub const TICKS_PER_SECOND: Tick = 30;

/// The whole number of ticks nearest to `seconds`.
pub const fn ticks(seconds: f64) -> Tick {
    (seconds * TICKS_PER_SECOND as f64 + 0.5) as Tick
}

/// `ticks` as seconds, to the tenth that players are shown.
pub fn seconds(ticks: Tick) -> f64 {
    crate::round(f64::from(ticks) / f64::from(TICKS_PER_SECOND), 1)
}
