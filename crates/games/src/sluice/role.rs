//! The two ends of a flight, and what belongs to each.

use super::gate::Gate;
use engine::Seat;
use serde::{Deserialize, Serialize};

/// Which end of the flight a seat keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// The reservoir's end, where downbound barges wait.
    Upper,
    /// The sea's end, where upbound barges wait.
    Lower,
}

impl Role {
    /// In the order of a side's seats.
    pub const BOTH: [Self; 2] = [Self::Upper, Self::Lower];

    /// The role of a seat.
    pub fn of(seat: Seat) -> Self {
        Self::BOTH[seat % 2]
    }

    /// Its name in the rulebook.
    pub const fn name(self) -> &'static str {
        ["upper", "lower"][self as usize]
    }

    /// The other keeper.
    pub fn partner(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The gate that it works alone.
    pub fn gate(self) -> Gate {
        [Gate::Top, Gate::Bottom][self as usize]
    }

    /// The id of the barge with this number at its end.
    pub fn barge_id(self, number: usize) -> String {
        format!("{}{number}", ['d', 'u'][self as usize])
    }

    pub(super) fn seat(self, side: usize) -> Seat {
        2 * side + self as usize
    }

    /// The basin outside its gate.
    pub(super) fn outside(self) -> usize {
        [0, 3][self as usize]
    }

    /// The basin inside its gate.
    pub(super) fn chamber(self) -> usize {
        [1, 2][self as usize]
    }
}
