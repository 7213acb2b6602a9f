//! SPAN: each side bridges the same gorge on one budget, and ever heavier trucks find out whose bridge is better.

mod conform;
mod crossing;
mod design;
mod draw;
mod example;
mod gorge;
mod member;
mod orders;
pub mod rules;
pub mod scene;
mod side;
mod structure;
mod truck;
pub mod view;

pub use gorge::{Channel, Gorge, Point};
pub use member::{Material, Member, Prices};
pub use orders::{Line, Order};
pub use side::{Report, Verdict};
pub use view::View;

use draw::Site;
use engine::{Audience, Dice, Events, Game, GameInfo, Outcome, Seat, SeatInfo, Seed, Stale, Tick, Viewer, seconds};
use rules::{BUILD, LAST_CALL, LONGEST_TRIAL, REVEAL};
use serde::{Deserialize, Serialize};
use side::Side;

/// A match of SPAN.
#[derive(Serialize, Deserialize)]
pub struct Span {
    tick: Tick,
    phase: Phase,
    site: Site,
    sides: [Side; 2],
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Phase {
    Building,
    /// Building ended at this tick.
    Reveal(Tick),
    Trial,
    Over,
}

impl Game for Span {
    const INFO: &'static GameInfo = &GameInfo {
        id: "span",
        version: "1.0.0",
        summary: "Bridge a gorge on a tight budget, so that it carries heavier trucks than your rival's bridge does.",
        unit: "t",
        seats: &[SeatInfo { side: 0, role: "north" }, SeatInfo { side: 1, role: "south" }],
        axes: &[("smart", 1.0)],
        play_ticks: BUILD,
        max_ticks: BUILD + REVEAL + LONGEST_TRIAL,
        orders: orders::SPECS,
    };

    type Order = Order;
    type View = View;

    fn setup(seed: &Seed) -> Self {
        Self { tick: 0, phase: Phase::Building, site: draw::site(seed), sides: [0, 1].map(Side::new) }
    }

    fn rules() -> String {
        rules::text()
    }

    fn requests(&self, _seat: Seat) -> bool {
        self.is_building()
    }

    fn apply(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        self.take_order(seat, order, events)
    }

    fn step(&mut self, events: &mut Events) {
        self.tick += 1;
        match self.phase {
            Phase::Building => {
                self.sides.iter_mut().for_each(|side| side.run_test(events));
                self.call_time(events);
            }
            Phase::Reveal(since) if self.tick - since >= REVEAL => self.open_bridges(),
            Phase::Trial => self.drive_trucks(events),
            Phase::Reveal(_) | Phase::Over => {}
        }
    }

    fn view(&self, seat: Seat) -> View {
        self.seat_view(seat)
    }

    fn scene(&self, viewer: Viewer) -> impl Serialize {
        self.scene_for(viewer)
    }

    fn totals(&self, _viewer: Viewer) -> Vec<f64> {
        self.sides.iter().map(|side| f64::from(self.site.trucks[..side.across].iter().sum::<u32>())).collect()
    }

    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Order> {
        self.is_building().then(|| self.random_order(seat, dice))
    }

    fn is_public(order: &Order) -> bool {
        matches!(order, Order::Test { .. } | Order::Done)
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.tick, self.phase, self.sides.each_ref().map(Side::fingerprint))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over).then(|| {
            let totals = self.totals(Viewer::All);
            let savings = self.sides.iter().map(|side| -f64::from(side.design.cost(&self.site.prices))).collect();
            let by_cost = Outcome::highest(Self::INFO, savings, 0.0, "");
            let by_tonnes = |reason| Outcome::highest(Self::INFO, totals.clone(), 0.0, reason);
            match self.sides.each_ref().map(|side| side.across) {
                [0, 0] => by_tonnes("neither bridge carried a truck"),
                [north, south] if north != south => by_tonnes("more tonnes across"),
                _ if by_cost.scores[0] == by_cost.scores[1] => by_tonnes("equal tonnes at equal cost"),
                _ => Outcome { scores: by_cost.scores, ..by_tonnes("equal tonnes, and the cheaper bridge") },
            }
        })
    }
}

impl Span {
    fn is_building(&self) -> bool {
        self.phase == Phase::Building
    }

    fn call_time(&mut self, events: &mut Events) {
        if self.tick >= BUILD || self.sides.iter().all(|side| side.done && side.crossing.is_none()) {
            self.phase = Phase::Reveal(self.tick);
            self.sides.iter_mut().for_each(Side::abandon_test);
            events.tell(Audience::Everyone, "Building is over, and the scaffolding comes down.");
        } else if self.tick == BUILD - LAST_CALL {
            for side in self.sides.iter().filter(|side| !side.done) {
                events.alert(Audience::Seat(side.seat), format!("Building ends in {} s.", seconds(LAST_CALL)));
            }
        }
    }

    fn open_bridges(&mut self) {
        self.phase = Phase::Trial;
        self.sides.iter_mut().for_each(|side| side.open_bridge(&self.site));
    }

    fn drive_trucks(&mut self, events: &mut Events) {
        self.sides.iter_mut().for_each(|side| side.run_trial(&self.site.trucks, events));
        if self.sides.iter().all(|side| side.trial_is_over(&self.site.trucks)) {
            self.phase = Phase::Over;
        }
    }
}
