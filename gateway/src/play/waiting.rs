//! The polls that wait at the gateway, for a match that no worker runs. Each keeps reading the database.

use engine::Seat;
use parking_lot::Mutex;
use std::collections::HashMap;

/// As many as a worker keeps waiting.
const PER_SEAT: usize = 8;

#[derive(Default)]
pub struct Waiting(Mutex<HashMap<(String, Seat), usize>>);

/// One poll's place among them, until it is dropped.
pub struct Wait<'a> {
    among: &'a Waiting,
    seat: (String, Seat),
}

impl Waiting {
    /// None if the seat has all the polls that it may.
    pub fn join(&self, match_id: &str, seat: Seat) -> Option<Wait<'_>> {
        let (seat, mut seats) = ((match_id.to_owned(), seat), self.0.lock());
        let polls = seats.entry(seat.clone()).or_default();
        if *polls == PER_SEAT {
            return None;
        }
        *polls += 1;
        Some(Wait { among: self, seat })
    }
}

impl Drop for Wait<'_> {
    fn drop(&mut self) {
        let mut seats = self.among.0.lock();
        match seats.get_mut(&self.seat) {
            Some(polls) if *polls > 1 => *polls -= 1,
            _ => {
                seats.remove(&self.seat);
            }
        }
    }
}
