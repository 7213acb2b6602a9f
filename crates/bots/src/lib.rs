//! The house bots' brains, and the driver that gives them a reaction time.
//!
//! Invariant: nothing here does I/O or reads a clock, and a brain sees only its own seat's view.

mod brain;
mod driver;
pub mod heft;
pub mod rally;
pub mod relay;
pub mod rush;
pub mod sluice;
pub mod span;

pub use brain::{Brain, Family};
pub use driver::{Driver, Handicap};

/// The house bots of every game.
pub const FAMILIES: &[Family] = &[
    Family::of::<heft::Stacker>(),
    Family::of::<span::Engineer>(),
    Family::of::<rush::RushBrain>(),
    Family::of::<rally::CoDriver>(),
    Family::of::<relay::RelayBrain>(),
    Family::of::<sluice::LockKeeper>(),
];

/// The house bots of the game with this id.
pub fn family(game: &str) -> Option<&'static Family> {
    FAMILIES.iter().find(|family| family.game.id == game)
}
