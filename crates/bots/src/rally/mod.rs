//! RALLY's house bots.

mod flight;
mod forecast;
mod plan;
mod thumb;

use crate::Brain;
use engine::{Dice, Seat, round};
use games::rally::rules::{CRAWL, TOP_SPEED};
use games::rally::{Feature, FeatureView, Note, Order, Rally, View};
use ratings::Level;

/// The share by which a bot may misjudge a speed. No eye is exact, and so two bots of one level do not tie.
const MISJUDGEMENT: f64 = 0.03;
/// What `naive` and `good` call between features.
const CRUISE: f64 = 28.0;

/// Three ways to call a road: by the kind of each feature, by its measurements, and by tracing the car over it.
pub struct CoDriver;

impl Brain for CoDriver {
    type Game = Rally;

    const REACTION_SECONDS: [f64; 3] = [11.75, 11.0, 11.0];

    /// A car with no notes crawls on, so merely scoring would show nothing.
    const SURE_LEAD: (Level, f64) = (Level::Good, 500.0);

    const MOTIFS: &'static [&'static str] = &[
        "Do my notes run as far as I can reach, with no gaps?",
        "Where will the car be when these notes arrive?",
        "Is the speed at each crest below the one at which the car takes off?",
        "At each jump, does the car roll through the hollow or clear it, and can the springs take the landing?",
        "Does a washboard's spacing meet the car's bounce at this speed?",
        "Does ice or mud spoil the braking or the run-up for the next feature?",
    ];

    fn decide(level: Level, view: &View, _time_left: f64, dice: &mut Dice) -> Vec<Order> {
        let road: Vec<Feature> = view.road.iter().map(FeatureView::feature).collect();
        let (straight, mut calls) = match level {
            Level::Naive => (CRUISE, thumb::by_kind(&road)),
            Level::Good => (CRUISE, thumb::by_measure(&road)),
            Level::Great => (TOP_SPEED, plan::notes(view, &road, Self::REACTION_SECONDS[level as usize])),
        };
        for call in &mut calls {
            call.speed *= dice.between(1.0 - MISJUDGEMENT, 1.0 + MISJUDGEMENT);
        }
        let notes = [Note { from: 0.0, to: view.seen_to, speed: straight }].into_iter().chain(calls);
        // Notes once given stand: a change of mind on the run-up to a jump is what wrecks a car.
        let fresh = notes.filter(|note| note.to > view.notes_end).map(|Note { from, to, speed }| Order::Pace {
            from: Some(from.max(view.notes_end)),
            to: Some(to),
            speed: round(speed.clamp(CRAWL, straight), 1),
        });
        fresh.collect()
    }

    /// Flat out on the opening straight, and then the one speed that gets furthest, wrecks and all.
    fn blind(_seat: Seat, turn: usize) -> Vec<Order> {
        let opening = Order::Pace { from: None, to: Some(130.0), speed: TOP_SPEED };
        let steady = Order::Pace { from: Some(130.0), to: None, speed: 16.0 };
        if turn == 0 { vec![opening, steady] } else { vec![steady] }
    }
}
