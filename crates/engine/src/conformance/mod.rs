//! The checks that every game must pass. A game joins with [`conformance!`](crate::conformance!).

mod orders;
mod playout;
mod replaying;
mod secrecy;
mod sizes;

pub use orders::{examples_are_legal, survives_hostile_orders};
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

    /// Says what is impossible about this state, if anything is: a NaN, a body through a wall.
    fn check_sanity(&self) -> Result<(), String>;
}

/// Defines the module `$name` with one test for each check. The recording is `tests/playthroughs/$name.json`.
#[macro_export]
macro_rules! conformance {
    ($name:ident, $game:ty) => {
        mod $name {
            use super::*;

            $crate::conformance!(@each $game: is_deterministic, rewinds_and_resimulates, keeps_secrets,
                examples_are_legal, fits_the_size_limits);

            #[test]
            fn survives_hostile_orders() {
                let seeds = if std::env::var_os("LONG_PROOFS").is_some() { 2000 } else { 4 };
                let mut slowest = std::time::Duration::ZERO;
                $crate::conformance::survives_hostile_orders::<$game>(seeds, |ticks, play| {
                    let began = std::time::Instant::now();
                    play();
                    slowest = slowest.max(began.elapsed() / ticks);
                });
                println!("{}: in {seeds} seeds, the slowest stretch took {slowest:.0?} a tick", stringify!($name));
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
