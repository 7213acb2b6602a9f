//! Glicko-1 ratings, their caps and the boards.
//!
//! Invariant: nothing here does I/O or reads a clock. The ledger is one pure fold, [`rate`], which live rating, rebuilds,
//! voids and audits all call. Logarithms and powers come from `libm`, so every machine gets the same bits.
//!
//! Departures from Glickman's paper: a rating period is one match, a weight scales the change in rating (not in
//! deviation), and a gain against the house is capped.

mod board;
pub mod caps;
mod glicko;
mod house;
mod ledger;
mod standing;

pub use board::{AXES, Placing, Status, axis_placing, game_placing, overall_placing};
pub use glicko::Rating;
pub use house::Level;
pub use ledger::{LedgerRow, RatedResult, ResultSeat, Standings, rate};
pub use standing::Standing;
