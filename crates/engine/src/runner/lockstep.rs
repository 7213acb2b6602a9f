//! Whose turn it is, when the world waits for its players.

use super::MatchRunner;
use crate::{Clock, Seat, Tick, ticks};
use serde::{Deserialize, Serialize};

/// The most play between two turns of a seat that did not ask to wait.
const ROUND: Tick = ticks(5.0);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Turn {
    /// The world waits for this seat.
    #[default]
    Thinking,
    /// It has acted, and is back at this tick or when the round is cut short.
    Watching(Tick),
    /// It asked to wait until exactly this tick.
    Waiting(Tick),
}

impl MatchRunner {
    /// Whether the world stands still until `seat` acts. Never in real time.
    pub fn awaits(&self, seat: Seat) -> bool {
        self.table.clock == Clock::Lockstep
            && self.table.seats[seat].turn == Turn::Thinking
            && self.outcome().is_none()
            && self.game.requests(seat)
    }

    pub(super) fn end_turn(&mut self, seat: Seat, wait: Option<Tick>) {
        let now = self.tick();
        self.table.seats[seat].turn = wait.map_or(Turn::Watching(now + ROUND), |wait| Turn::Waiting(now + wait.max(1)));
    }

    pub(super) fn end_due_rests(&mut self) {
        let now = self.tick();
        for chair in &mut self.table.seats {
            if matches!(chair.turn, Turn::Watching(until) | Turn::Waiting(until) if until <= now) {
                chair.turn = Turn::Thinking;
            }
        }
    }

    /// Something needs `seat`'s attention. The round ends for all who are watching, so that they keep in step.
    pub(super) fn rouse(&mut self, seat: Seat) {
        if matches!(self.table.seats[seat].turn, Turn::Watching(_)) {
            for chair in self.table.seats.iter_mut().filter(|chair| matches!(chair.turn, Turn::Watching(_))) {
                chair.turn = Turn::Thinking;
            }
        }
    }
}
