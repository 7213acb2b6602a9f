//! HEFT: two gantries load the two pans of one giant balance, on batteries too small to lift everything.

mod auction;
mod balance;
mod conform;
mod draw;
mod gantry;
mod orders;
mod piece;
pub mod rules;
pub mod scene;
mod side;
pub mod view;

pub use gantry::Stage;
pub use orders::Order;
pub use piece::{Kind, Material, Piece, Shape};
pub use view::View;

use auction::Sale;
use balance::Balance;
use draw::{Draw, Stock};
use engine::{Audience, Dice, Events, Game, GameInfo, Outcome, Seat, SeatInfo, Seed, Stale, Tick, Viewer};
use rules::{DRAW_MARGIN_KG, PLAY, SETTLE};
use serde::{Deserialize, Serialize};
use side::Side;

/// A match of HEFT.
#[derive(Serialize, Deserialize)]
pub struct Heft {
    tick: Tick,
    phase: Phase,
    stock: Vec<Stock>,
    full_battery: f64,
    sides: [Side; 2],
    sales: Vec<Sale>,
    balance: Balance,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Phase {
    Loading,
    /// The gantries stopped at this tick.
    Settling(Tick),
    Weighed,
}

impl Game for Heft {
    const INFO: &'static GameInfo = &GameInfo {
        id: "heft",
        version: "1.0.0",
        summary: "Stack more mass on your pan of a giant balance than your rival does, on one small battery.",
        unit: "kg",
        seats: &[SeatInfo { side: 0, role: "left" }, SeatInfo { side: 1, role: "right" }],
        axes: &[("smart", 1.0)],
        play_ticks: PLAY,
        max_ticks: PLAY + SETTLE[1],
        orders: orders::SPECS,
    };

    type Order = Order;
    type View = View;

    fn setup(seed: &Seed) -> Self {
        let Draw { stock, battery } = draw::draw(seed);
        Self {
            tick: 0,
            phase: Phase::Loading,
            sides: [0, 1].map(|seat| Side::new(seat, battery, stock.len())),
            stock,
            full_battery: battery,
            sales: Sale::all(seed),
            balance: Balance::new(),
        }
    }

    fn rules() -> String {
        rules::text()
    }

    fn requests(&self, _seat: Seat) -> bool {
        self.is_playing()
    }

    fn has_work(&self, seat: Seat) -> Option<bool> {
        let side = &self.sides[seat];
        (!side.done && (side.is_busy() || side.can_afford_a_lift(&self.stock))).then(|| side.is_busy())
    }

    fn apply(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        self.take_order(seat, order, events)
    }

    fn step(&mut self, events: &mut Events) {
        self.tick += 1;
        if self.is_playing() {
            self.hold_sales(events);
            self.work_gantries(events);
        }
        self.move_bodies(events);
        self.call_time(events);
    }

    fn view(&self, seat: Seat) -> View {
        self.seat_view(seat)
    }

    fn scene(&self, viewer: Viewer) -> impl Serialize {
        self.scene_for(viewer)
    }

    fn totals(&self, _viewer: Viewer) -> Vec<f64> {
        self.sides.iter().map(|side| f64::from(side.kg(&self.stock))).collect()
    }

    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Order> {
        self.is_playing().then(|| self.random_order(seat, dice))
    }

    fn is_public(order: &Order) -> bool {
        *order == Order::Done
    }

    /// An order that started no lift could only be a bid.
    fn is_sealed(order: &Order) -> bool {
        matches!(order, Order::Bid { .. })
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.tick, self.phase, &self.sides, &self.sales, crate::physics::fingerprint(&self.balance.world))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Weighed).then(|| {
            let totals = self.totals(Viewer::All);
            let level = (totals[0] - totals[1]).abs() <= DRAW_MARGIN_KG;
            Outcome::highest(Self::INFO, totals, DRAW_MARGIN_KG, if level { "level pans" } else { "the heavier pan" })
        })
    }
}

impl Heft {
    fn is_playing(&self) -> bool {
        self.phase == Phase::Loading
    }

    fn work_gantries(&mut self, events: &mut Events) {
        for side in &mut self.sides {
            side.work(&self.stock, &mut self.balance, events);
        }
    }

    fn move_bodies(&mut self, events: &mut Events) {
        if self.balance.is_still() {
            return;
        }
        self.balance.step();
        for side in &mut self.sides {
            side.count_losses(&self.stock, &mut self.balance, events);
        }
    }

    /// Stops the gantries when play is over, and weighs the pans once they have settled.
    fn call_time(&mut self, events: &mut Events) {
        match self.phase {
            Phase::Loading if self.tick >= PLAY || self.sides.iter().all(Side::has_finished) => {
                self.phase = Phase::Settling(self.tick);
                self.sales.retain(|sale| sale.at <= self.tick);
                events.tell(Audience::Everyone, "The gantries stop, and the balance settles.");
            }
            Phase::Settling(since) if self.tick - since >= SETTLE[usize::from(!self.balance.is_still())] => {
                self.sides.iter_mut().for_each(|side| side.weigh(&self.balance));
                self.phase = Phase::Weighed;
            }
            Phase::Loading | Phase::Settling(_) | Phase::Weighed => {}
        }
    }
}
