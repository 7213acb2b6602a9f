//! The checks that every game must pass. A game joins with [`conformance!`](crate::conformance!).

mod hostile;
mod orders;
mod playout;
mod replaying;
mod secrecy;
mod sizes;

pub use hostile::{TickCost, survives_hostile_orders};
pub use orders::examples_are_legal;
pub use replaying::{is_deterministic, matches_its_recording, rewinds_and_resimulates};
pub use secrecy::keeps_secrets;
pub use sizes::fits_the_size_limits;

use crate::{Dice, Game, Seat, Tick, Viewer};

/// What the suite needs from a game beyond playing it.
pub trait Conform: Game {
    /// Changes everything that `viewer` may not know, and nothing else. Returns whether there was anything to change.
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool;

    /// Two legal orders that only `seat`'s side could tell apart, and for how many ticks that lasts.
    fn secret_choice(&self, seat: Seat) -> Option<([Self::Order; 2], Tick)>;

    /// Says what is impossible about this state, if anything is: a NaN, a body through a wall. Asked every tick.
    fn check_sanity(&self) -> Result<(), String>;

    /// Every collection that orders can make longer.
    fn caps(&self) -> Vec<Cap> {
        Vec::new()
    }

    /// Orders that fill those caps and set as many bodies moving as can be. They are repeated to fill a call.
    fn crowd(&self, _seat: Seat, _dice: &mut Dice) -> Vec<Self::Order> {
        Vec::new()
    }
}

/// A collection with a limit.
pub struct Cap {
    /// What it holds.
    pub name: &'static str,
    /// How many it holds now.
    pub held: usize,
    /// How many it may.
    pub most: usize,
}

impl Cap {
    /// The fullest of several collections with one limit, such as each seat's queue.
    pub fn fullest(name: &'static str, lengths: impl IntoIterator<Item = usize>, most: usize) -> Self {
        Self { name, held: lengths.into_iter().max().unwrap_or(0), most }
    }
}

/// Defines the module `$name` with one test for each check. The recording is `tests/playthroughs/$name.json`.
/// The calling crate needs `rustix`, since the engine reads no clock.
#[macro_export]
macro_rules! conformance {
    ($name:ident, $game:ty) => {
        mod $name {
            use super::*;

            $crate::conformance!(@each $game: is_deterministic, rewinds_and_resimulates, keeps_secrets,
                examples_are_legal, fits_the_size_limits);

            #[test]
            fn survives_hostile_orders() {
                use rustix::time::{ClockId, clock_gettime};
                let is_long = std::env::var_os("LONG_PROOFS").is_some();
                let clock = || clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap();
                let slowest =
                    $crate::conformance::survives_hostile_orders::<$game>(0..if is_long { 2000 } else { 4 }, clock);
                println!("{}: the slowest tick was {slowest:?}", stringify!($name));
                let a_tick = std::time::Duration::from_secs(1) / $crate::TICKS_PER_SECOND;
                assert!(!is_long || slowest.time < a_tick / 4, "one tick took over a quarter of its time");
            }

            #[test]
            fn matches_its_recording() {
                let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/playthroughs/", stringify!($name), ".json");
                let recorded = std::fs::read_to_string(path).ok();
                if let Some(new) = $crate::conformance::matches_its_recording::<$game>(recorded.as_deref()) {
                    std::fs::write(path, new).unwrap();
                    panic!("recorded a playthrough of this version in {path}: commit it");
                }
            }
        }
    };
    (@each $game:ty: $($check:ident),*) => {
        $(#[test] fn $check() { $crate::conformance::$check::<$game>() })*
    };
}
