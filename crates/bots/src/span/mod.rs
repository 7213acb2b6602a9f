//! The house bots of SPAN.

mod blind;
mod cholesky;
mod refit;
mod sizing;
mod sketch;
mod statics;

use crate::Brain;
use engine::{Dice, Seat};
use games::span::view::Stage;
use games::span::{Order, Span, View};
use ratings::Level;
use sizing::Plan;
use std::cmp::Reverse;

/// How many bridges each level works out before it builds one.
const GOOD_SKETCHES: usize = 4;
const GREAT_SKETCHES: usize = 28;

/// Draws a bridge, and then corrects its sizes by test runs.
pub struct Engineer;

impl Brain for Engineer {
    type Game = Span;

    const REACTION_SECONDS: [f64; 3] = [15.0, 8.0, 5.0];

    /// One truck.
    const SURE_LEAD: (Level, f64) = (Level::Great, 1.0);

    const MOTIFS: &'static [&'static str] = &[
        "Does the deck run unbroken from one side of the gorge to the other?",
        "Is every joint braced by triangles, so that nothing can fold?",
        "Is any cable pushed, or any pushed member long enough to buckle?",
        "Is the design within the budget, and clear of the boats' channel?",
        "Which member is nearest to failing, and which has strength that I pay for and do not use?",
        "Would this change carry the next truck, and have I the time and a test run left to find out?",
    ];

    fn decide(level: Level, view: &View, _time_left: f64, dice: &mut Dice) -> Vec<Order> {
        if view.phase != Stage::Building || view.done || view.testing {
            return Vec::new();
        }
        if view.deck_gap.is_none() {
            return refit::orders(view);
        }
        let plan = match level {
            Level::Naive => None,
            Level::Good => best_of(GOOD_SKETCHES, view, dice),
            Level::Great => best_of(GREAT_SKETCHES, view, dice),
        };
        let plan = plan.unwrap_or_else(|| sizing::evenly(sketch::textbook(&view.gorge), view));
        let clear = (view.spent > 0).then_some(Order::Clear);
        let test = Order::Test { tonnes: plan.tonnes.into() };
        clear.into_iter().chain(plan.members.iter().map(Order::add)).chain([test]).collect()
    }

    fn blind(_seat: Seat, turn: usize) -> Vec<Order> {
        blind::orders(turn)
    }
}

/// The strongest, and then the cheapest, of the first `count` sketches that stand.
fn best_of(count: usize, view: &View, dice: &mut Dice) -> Option<Plan> {
    let sketches = (0..count * 20).filter_map(|_| sketch::any(&view.gorge, dice));
    let plans = sketches.filter_map(|sketch| sizing::by_statics(sketch, view));
    plans.take(count).max_by_key(|plan| (plan.tonnes, Reverse(plan.cost)))
}
