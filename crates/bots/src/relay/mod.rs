//! RELAY's house bots. Each plays both roles, and talks to its partner only through the typed calls.

pub mod blind;
mod catcher;
mod net;
mod route;
mod thrower;

use crate::Brain;
use engine::{Dice, Seat};
use games::relay::view::View;
use games::relay::{Order, Relay};
use ratings::Level;

/// Three ways to work a yard: as things come, by value, and by planning the cart's route.
pub struct RelayBrain;

impl Brain for RelayBrain {
    type Game = Relay;

    const REACTION_SECONDS: [f64; 3] = [10.0, 9.0, 7.0];

    fn decide(level: Level, _seat: Seat, view: &View, dice: &mut Dice) -> Vec<Order> {
        match view {
            View::Thrower(view) => thrower::orders(level, view, dice),
            View::Catcher(view) => catcher::orders(level, view, dice),
        }
    }

    fn blind(seat: Seat, turn: usize) -> Vec<Order> {
        blind::BEST.orders(seat, turn)
    }
}

/// Seconds from the look to the orders. A brain is not told how fast it is being run, so it assumes its usual pace.
fn lag(level: Level) -> f64 {
    RelayBrain::REACTION_SECONDS[level as usize]
}

/// Where partners who cannot hear each other meet, and the mass of crate that they count on.
const SILENT_BAY: &str = "b";
const SILENT_KG: f64 = 40.0;
