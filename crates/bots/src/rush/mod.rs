//! RUSH's house bots.

pub mod blind;
mod forecast;
mod greedy;
mod search;

use crate::Brain;
use engine::{Dice, Seat};
use forecast::Depot;
use games::rush::{Order, Rush, View};
use ratings::Level;

/// Three ways to run a cart: by distance, by value for the time, and by comparing whole trips.
pub struct RushBrain;

impl Brain for RushBrain {
    type Game = Rush;

    fn blind(_seat: Seat, turn: usize) -> Vec<Order> {
        blind::orders(turn)
    }

    const REACTION_SECONDS: [f64; 3] = [12.0, 10.7, search::REACTION];

    const SURE_LEAD: (Level, f64) = (Level::Good, 50.0);

    const MOTIFS: &'static [&'static str] = &[
        "Will my queue run dry before I next look?",
        "Will the rival's cart reach this parcel before mine?",
        "What will each parcel be worth by the time that it is delivered?",
        "Will the dock still be open when I arrive, and does one want what I carry?",
        "Is there room on the cart for each fetch, and cargo for each delivery?",
        "Is there time to deliver what is on the cart before play ends?",
    ];

    fn decide(level: Level, view: &View, time_left: f64, _dice: &mut Dice) -> Vec<Order> {
        let depot = Depot::new(view, time_left);
        let stops = match level {
            Level::Naive => greedy::nearest_first(&depot),
            Level::Good => greedy::best_rate_first(&depot),
            Level::Great => return search::orders(&depot),
        };
        stops.into_iter().map(|stop| depot.order(stop)).collect()
    }
}
