//! Chess and hold'em with their bots, and every game as the lab knows it.
//!
//! Invariant: nothing here does I/O or reads a clock, and a bot sees only its own seat's view.

mod catalogue;
pub mod chess;
pub mod holdem;
mod turn_clock;

pub use catalogue::{GAMES, LabGame, all, find};
pub use turn_clock::TURN;
