//! RALLY's house bots.

mod thumb;

use crate::Brain;
use engine::{Dice, Seat};
use games::rally::{Order, Rally, View};
use ratings::Level;

/// Three co-drivers.
pub struct CoDriver;

impl Brain for CoDriver {
    type Game = Rally;

    const REACTION_SECONDS: [f64; 3] = [13.0, 11.0, 9.0];

    fn decide(level: Level, _seat: Seat, view: &View, dice: &mut Dice) -> Vec<Order> {
        thumb::orders(level, view, dice)
    }

    fn blind(_seat: Seat, _turn: usize) -> Vec<Order> {
        vec![Order::Pace { from: None, to: None, speed: 12.0 }]
    }
}
