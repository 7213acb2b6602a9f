//! The best play found for a pair that never looks.

use engine::{Seat, seconds};
use games::relay::Order;
use games::relay::rules::{CRATE_GAP, TICKET_GAP};

/// Every crate is thrown the same way into a net that is set the same way, and recent tickets are tried in turn.
#[derive(Clone, Copy, Debug)]
pub struct Routine {
    /// Of every throw.
    pub angle: f64,
    /// Of every throw.
    pub power: f64,
    /// Where the net stands.
    pub x: f64,
    /// What it is set for.
    pub kg: f64,
    /// Calls from one catch to the next.
    pub every: usize,
    /// How many tickets are tried after each catch.
    pub tries: usize,
}

/// The best that a search over these numbers found.
pub const BEST: Routine = Routine { angle: 50.0, power: 14.8, x: 21.9, kg: 45.0, every: 4, tries: 9 };

impl Routine {
    /// The orders of call number `turn`. Ids count up at known times, so the newest can be named unseen.
    pub fn orders(&self, seat: Seat, turn: usize) -> Vec<Order> {
        let newest = |at_kickoff: usize, gap| at_kickoff + (2.0 * turn as f64 / seconds(gap)) as usize;
        if seat.is_multiple_of(2) {
            let throw = |number| Order::Throw { load: format!("c{number}"), angle: self.angle, power: self.power };
            return (1..=newest(7, CRATE_GAP)).rev().take(10).map(throw).collect();
        }
        if !turn.is_multiple_of(self.every) {
            return Vec::new();
        }
        let tickets = (1..=newest(5, TICKET_GAP)).rev().take(self.tries);
        let deliveries = tickets.map(|number| Order::Deliver { ticket: format!("t{number}") });
        [Order::Catch { load: None, x: self.x, kg: self.kg }].into_iter().chain(deliveries).collect()
    }
}
