//! RALLY: two sprung cars on copies of one road, each driven by its seat's pace notes. The longer distance wins.

mod car;
mod conform;
mod draw;
mod driver;
mod lane;
mod notes;
mod orders;
mod road;
pub mod rules;
pub mod scene;
mod view;

pub use notes::Note;
pub use orders::Order;
pub use road::{Feature, Jump, Shape};
pub use view::{CarView, FeatureView, View};

use engine::{Dice, Events, Game, GameInfo, Outcome, Seat, SeatInfo, Seed, Stale, Tick, Viewer, round};
use lane::Lane;
use road::Road;
use rules::{COUNTDOWN, DRAW_MARGIN, PLAY, ROLES, SIGHT};
use serde::{Deserialize, Serialize};

/// A match of RALLY.
#[derive(Serialize, Deserialize)]
pub struct Rally {
    tick: Tick,
    road: Road,
    /// Features that start by this metre are known to all.
    seen_to: f64,
    lanes: [Lane; 2],
}

impl Game for Rally {
    const INFO: &'static GameInfo = &GameInfo {
        id: "rally",
        version: "1.1.0",
        summary: "Call the pace notes for a car racing over crests, jumps, mud, ice and washboard, before it runs out of them.",
        unit: "m",
        seats: &[SeatInfo { side: 0, role: ROLES[0] }, SeatInfo { side: 1, role: ROLES[1] }],
        axes: &[("speed", 1.0)],
        play_ticks: PLAY,
        max_ticks: PLAY,
        orders: orders::SPECS,
    };

    type Order = Order;
    type View = View;

    fn setup(seed: &Seed) -> Self {
        Self { tick: 0, road: draw::road(&mut seed.dice("road")), seen_to: SIGHT, lanes: [0, 1].map(Lane::new) }
    }

    fn rules() -> String {
        rules::text()
    }

    fn requests(&self, _seat: Seat) -> bool {
        self.tick < PLAY
    }

    fn has_work(&self, seat: Seat) -> Option<bool> {
        let lane = &self.lanes[seat];
        (self.tick >= COUNTDOWN).then(|| lane.notes.end(lane.metre) > lane.metre)
    }

    fn apply(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        self.take_order(seat, order, events)
    }

    fn step(&mut self, events: &mut Events) {
        self.tick += 1;
        if self.tick <= COUNTDOWN {
            return;
        }
        for lane in &mut self.lanes {
            lane.repair(&self.road, self.tick);
            lane.drive(&self.road);
            lane.report_flight(&self.road, self.tick, events);
            lane.inspect(&self.road, self.tick, events);
            lane.review_notes(self.tick, events);
            self.seen_to = self.seen_to.max(lane.metre.floor() + SIGHT);
        }
    }

    fn view(&self, seat: Seat) -> View {
        self.seat_view(seat)
    }

    fn scene(&self, viewer: Viewer) -> impl Serialize {
        self.scene_for(viewer)
    }

    fn totals(&self, _viewer: Viewer) -> Vec<f64> {
        self.lanes.iter().map(|lane| round(lane.metre, 1)).collect()
    }

    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Order> {
        self.requests(seat).then(|| self.random_order(seat, dice))
    }

    /// A rival who could read the notes would copy them.
    fn is_public(_order: &Order) -> bool {
        false
    }

    fn fingerprint(&self) -> impl Serialize {
        (self.tick, self.lanes.each_ref().map(|lane| (lane.car.fingerprint(), &lane.notes, lane.wreck, lane.wrecks)))
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.tick >= PLAY)
            .then(|| Outcome::highest(Self::INFO, self.totals(Viewer::All), DRAW_MARGIN, "distance driven"))
    }
}
