//! The house bots of HEFT.

pub mod blind;
mod pile;
mod plan;

use crate::Brain;
use engine::{Dice, Seat, Seed, round};
use games::heft::view::{Prize, Shelved};
use games::heft::{Heft, Material, Order, Shape, View};
use pile::Pile;
use plan::{Site, Step, Wish};
use ratings::Level;

/// A bid waits until its sale is this many seconds off, when more of the pile is known.
const BIDDING_SECONDS: f64 = 60.0;
/// A bid strays from the bot's price by up to this share, so that a rival cannot beat it by a tenth every time.
const BID_SPREAD: f64 = 0.15;

/// Plans a pile on a picture of its pan, builds it as far as the next prize, and bids for that prize.
pub struct Stacker;

/// What sets one level apart from another.
struct Style {
    /// Its first list of pieces is sorted by this, highest first.
    appeal: fn(&Shelved) -> f64,
    /// It aims its pieces this far to the left and the right by turns.
    spread: f64,
    /// How many metres higher a piece may go to be one metre nearer its aim.
    pull: f64,
    /// How many changes to the list it tries.
    tries: usize,
    /// The kJ that it would pay for a prize.
    price: fn(&Prize, &View) -> f64,
}

impl Style {
    fn of(level: Level) -> Self {
        match level {
            Level::Naive => Self { appeal: density, spread: 0.0, pull: 2.0, tries: 0, price: |_, _| 12.0 },
            Level::Good => Self {
                appeal: kg_per_kj,
                spread: 0.8,
                pull: 0.2,
                tries: 20,
                price: |prize, _| 0.021 * f64::from(prize.piece.kg),
            },
            Level::Great => Self {
                tries: 200,
                // The rival cannot bid more than its battery holds.
                price: |prize, view| {
                    (0.022 * f64::from(prize.piece.kg)).min((view.rival.battery + 0.2) / (1.0 - BID_SPREAD))
                },
                ..Self::of(Level::Good)
            },
        }
    }

    fn plan<'a>(&self, view: &'a View, hopes: &'a [Shelved]) -> Vec<Step<'a>> {
        let mut list: Vec<&Shelved> = view.yard.iter().collect();
        list.sort_by(|a, b| (self.appeal)(b).total_cmp(&(self.appeal)(a)));
        // Prizes come late, so each goes a few places further down the list than the last.
        for (index, hope) in hopes.iter().enumerate() {
            list.insert((2 + 2 * index).min(list.len()), hope);
        }
        let wish = |(index, from)| Wish { from, upright: false, aim: [-self.spread, self.spread][index % 2] };
        let battery = view.battery - view.prizes.iter().map(|prize| prize.your_bid).sum::<f64>();
        let site = Site { pile: Pile::seen(&view.pan), battery, pull: self.pull };
        // A bot that waits for a sale must reach the same plan at each look, or it builds the start of every one.
        let mut dice = Seed::numbered(battery.to_bits()).dice("plan");
        site.improve(list.into_iter().enumerate().map(wish).collect(), self.tries, &mut dice)
    }
}

impl Brain for Stacker {
    type Game = Heft;

    fn blind(_seat: Seat, turn: usize) -> Vec<Order> {
        blind::orders(turn)
    }

    const REACTION_SECONDS: [f64; 3] = [15.0, 8.0, 5.0];

    const SURE_LEAD: (Level, f64) = (Level::Naive, 500.0);

    const MOTIFS: &'static [&'static str] = &[
        "Can my battery pay for every queued lift, and for my bids as well?",
        "Which pieces in the yard give the most kg for their fetch and the height that they must go to?",
        "Will this piece rest flat, with its middle over what holds it up?",
        "Is the load even about x = 0, or will the pan tilt until something slides or rolls?",
        "Would any glass of mine bear more than it can?",
        "Is a prize about to be sold, and have I a bid on it and a place for it?",
    ];

    fn decide(level: Level, view: &View, _time_left: f64, dice: &mut Dice) -> Vec<Order> {
        if view.done || view.lifting.is_some() || !view.queue.is_empty() {
            return Vec::new();
        }
        let style = Style::of(level);
        // A prize is planned for like a yard piece that costs its price to fetch. A bid once made counts as spent.
        let hope = |prize: &Prize| Shelved {
            piece: prize.piece.clone(),
            fetch: if prize.your_bid > 0.0 { 0.0 } else { (style.price)(prize, view) },
        };
        let hopes: Vec<Shelved> = view.prizes.iter().map(hope).collect();
        let steps = style.plan(view, &hopes);
        if steps.is_empty() && hopes.is_empty() {
            return vec![Order::Done];
        }

        let mut orders = Vec::new();
        for (prize, hope) in view.prizes.iter().zip(&hopes) {
            let is_planned = steps.iter().any(|step| step.wish.from.piece == prize.piece);
            if is_planned && prize.your_bid == 0.0 && prize.sold_in <= BIDDING_SECONDS {
                let kj = round(hope.fetch * dice.between(1.0 - BID_SPREAD, 1.0 + BID_SPREAD), 1).min(view.battery);
                orders.push(Order::Bid { piece: prize.piece.id.clone(), kj });
            }
        }
        let is_owned = |step: &&Step| hopes.iter().all(|hope| hope.piece != step.wish.from.piece);
        orders.extend(steps.iter().take_while(is_owned).map(Step::order));
        orders
    }
}

fn density(from: &Shelved) -> f64 {
    from.piece.kind.material.density()
}

/// Mass for the charge, counting what the room that a piece takes up will cost the pieces above it.
fn kg_per_kj(from: &Shelved) -> f64 {
    const ROOM_KJ_PER_M2: f64 = 10.0;
    let piece = &from.piece;
    // Little can stand on glass, and nothing on a wedge or a drum.
    let dead_end_kj_per_m = match (piece.kind.shape, piece.kind.material) {
        (_, Material::Glass) => 5.0,
        (Shape::Wedge | Shape::Drum, _) => 3.0,
        (Shape::Crate | Shape::Plank, _) => 0.0,
    };
    f64::from(piece.kg) / (from.fetch + (ROOM_KJ_PER_M2 * piece.h + dead_end_kj_per_m) * piece.w)
}
