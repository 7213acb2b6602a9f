//! The house bots of HEFT.

pub mod blind;
mod pile;
mod plan;

use crate::Brain;
use engine::{Dice, Seat, round};
use games::heft::view::Prize;
use games::heft::{Heft, Material, Order, View};
use pile::{Care, Pile};
use plan::{Method, Step, build, kg};
use ratings::Level;

/// Plans a pile on a picture of its pan, and bids for the prizes.
pub struct Stacker;

impl Brain for Stacker {
    type Game = Heft;

    fn blind(_seat: Seat, turn: usize) -> Vec<Order> {
        blind::orders(turn)
    }

    const REACTION_SECONDS: [f64; 3] = [15.0, 8.0, 5.0];

    fn decide(level: Level, _seat: Seat, view: &View, dice: &mut Dice) -> Vec<Order> {
        if view.done {
            return Vec::new();
        }
        let mut orders = Vec::new();
        let mut reserve = 0.0;
        for (index, prize) in view.prizes.iter().enumerate() {
            let kj = offer(level, view, prize);
            reserve += kj + f64::from(prize.piece.kg) * 0.01;
            if prize.your_bid == 0.0 && kj > 0.0 && (index == 0 || prize.sold_in < 70.0) {
                let kj = round((kj * dice.between(0.9, 1.1)).min(view.battery), 1);
                orders.push(Order::Bid { piece: prize.piece.id.clone(), kj });
            }
        }
        if view.lifting.is_some() || !view.queue.is_empty() {
            return orders;
        }
        let steps = match level {
            Level::Naive => densest_first(view),
            Level::Good => cheapest_first(view),
            Level::Great => best_of_many(view, dice),
        };
        let mut budget = view.battery;
        for step in &steps {
            budget -= step.cost;
            if budget < reserve && step.from.piece.kind.material != Material::Gold {
                break;
            }
            orders.push(step.order());
        }
        if steps.is_empty() && view.prizes.is_empty() {
            orders.push(Order::Done);
        }
        orders
    }
}

fn offer(level: Level, _view: &View, prize: &Prize) -> f64 {
    let kg = f64::from(prize.piece.kg);
    match level {
        Level::Naive => 12.0,
        Level::Good => kg * 0.018,
        Level::Great => kg * 0.02,
    }
}

fn densest_first(view: &View) -> Vec<Step<'_>> {
    let method = Method { care: Care { margin: 0.08, slope: 0.2, glass: 0.9 }, turns: false };
    build(Pile::seen(&view.pan), &view.yard, view.battery, method, |_, _, step| {
        step.from.piece.kind.material.density() - 10.0 * step.block.bottom - step.block.x().abs()
    })
}

fn cheapest_first(view: &View) -> Vec<Step<'_>> {
    let method = Method { care: Care { margin: 0.08, slope: 0.12, glass: 0.8 }, turns: false };
    let (room, cap) = (6.0, 6.0);
    build(Pile::seen(&view.pan), &view.yard, view.battery, method, |pile, _, step| thrift(pile, step, room, cap))
}

fn thrift(pile: &Pile, step: &Step, room: f64, cap: f64) -> f64 {
    let block = &step.block;
    let dead_end = if step.from.piece.kind.shape.fill() < 1.0 { cap * block.width() } else { 0.0 };
    block.kg / (step.cost + room * (block.area() + pile.hollow_under(block)) + dead_end)
}

fn best_of_many<'a>(view: &'a View, dice: &mut Dice) -> Vec<Step<'a>> {
    let method = Method { care: Care { margin: 0.08, slope: 0.12, glass: 0.8 }, turns: true };
    let pile = Pile::seen(&view.pan);
    let attempt = |_| {
        let (room, cap) = (dice.between(2.0, 10.0), dice.between(0.0, 10.0));
        let liking: Vec<f64> = view.yard.iter().map(|_| dice.between(0.8, 1.2)).collect();
        build(pile.clone(), &view.yard, view.battery, method, |pile, index, step| {
            liking[index] * thrift(pile, step, room, cap)
        })
    };
    (0..12).map(attempt).max_by(|a, b| kg(a).total_cmp(&kg(b))).unwrap_or_default()
}
