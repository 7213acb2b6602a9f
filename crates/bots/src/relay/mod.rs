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

/// Three ways to work a yard: by urgency, by value for the time, and by planning the cart's route.
pub struct RelayBrain;

impl Brain for RelayBrain {
    type Game = Relay;

    // None divides the time between tickets: a bot that looked just as each one opened would gain by that alone.
    const REACTION_SECONDS: [f64; 3] = [10.8, 10.0, 9.4];

    const SURE_LEAD: (Level, f64) = (Level::Good, 30.0);

    const MOTIFS: &'static [&'static str] = &[
        "Have I radioed what only I can see and my partner needs now?",
        "Is there an open ticket for these goods, with time to reach its bay?",
        "Does the throw clear the wall and come down on the net's rail?",
        "Does the landing place allow for the wind that will blow during the flight?",
        "Is the net set so that the crate neither bounces out, tears through nor breaks?",
        "Has the bin room for another catch, and is either queue about to run dry?",
    ];

    fn decide(level: Level, view: &View, time_left: f64, dice: &mut Dice) -> Vec<Order> {
        match view {
            View::Thrower(view) => thrower::orders(level, view, dice),
            View::Catcher(view) => catcher::orders(level, view, time_left, dice),
        }
    }

    fn blind(seat: Seat, turn: usize) -> Vec<Order> {
        blind::BEST.orders(seat, turn)
    }
}

/// The seconds that a brain allows from the look to the orders. It is not told how fast it is being run.
fn lag(level: Level) -> f64 {
    [11.0, 10.0, 9.0][level as usize]
}

/// How far a [`leaning`] may go either way.
const LEEWAY: f64 = 0.4;

/// A factor on a judgement that has no one right answer, so that two pairs of one level do not play the same match.
fn leaning(dice: &mut Dice) -> f64 {
    dice.between(1.0 - LEEWAY, 1.0 + LEEWAY)
}

/// Where partners who cannot hear each other meet.
const SILENT_BAY: &str = "b";
/// The mass of crate that they count on: heavy, so that the wind hardly moves it.
const SILENT_KG: f64 = 40.0;
