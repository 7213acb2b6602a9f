//! RUSH: two carts race for fading parcels in one depot. More delivered value wins.

mod autopilot;
mod bump;
mod cart;
mod conform;
mod depot;
mod docks;
mod draw;
mod floor;
mod orders;
mod parcel;
pub mod rules;
pub mod scene;
mod view;

pub use floor::{Floor, Point, Route};
pub use orders::Order;
pub use view::{CartView, DockView, Label, ParcelView, View};

use crate::physics;
use cart::Cart;
use docks::Shift;
use engine::{Audience, Dice, Events, Game, GameInfo, Outcome, Seat, SeatInfo, Seed, Stale, Tick, Viewer};
use parcel::Parcel;
use rapier2d::prelude::PhysicsWorld;
use rules::{DRAW_MARGIN, PLAY, ROLES};
use serde::{Deserialize, Serialize};

/// Each cart starts under the belt, this many metres from the middle.
const START: f32 = 6.0;

/// A match of RUSH.
#[derive(Serialize, Deserialize)]
pub struct Rush {
    tick: Tick,
    world: PhysicsWorld,
    floor: Floor,
    carts: [Cart; 2],
    /// The parcels on the belt and the floor.
    parcels: Vec<Parcel>,
    /// Those yet to appear, the next one last.
    coming: Vec<Parcel>,
    shifts: Vec<Shift>,
    /// Tossed every tick for which cart reaches first.
    coin: Dice,
}

impl Game for Rush {
    const INFO: &'static GameInfo = &GameInfo {
        id: "rush",
        version: "1.0.0",
        summary: "Two carts race through one depot to get fading parcels to docks that keep opening and closing.",
        unit: "points",
        seats: &[SeatInfo { side: 0, role: ROLES[0] }, SeatInfo { side: 1, role: ROLES[1] }],
        axes: &[("speed", 1.0)],
        play_ticks: PLAY,
        max_ticks: PLAY,
        orders: orders::SPECS,
    };

    type Order = Order;
    type View = View;

    fn setup(seed: &Seed) -> Self {
        let floor = draw::floor(&mut seed.dice("shelves"));
        let mut world = depot::build(&floor);
        let mut game = Self {
            tick: 0,
            carts: [-START, START].map(|x| Cart::new(&mut world, Point::new(x, 0.0))),
            parcels: Vec::new(),
            coming: draw::parcels(&floor, &mut seed.dice("parcels")),
            shifts: draw::shifts(&mut seed.dice("docks")),
            coin: seed.dice("coin"),
            world,
            floor,
        };
        // The first look already has parcels to choose from.
        game.run_belt(&mut Events::default());
        game
    }

    fn rules() -> String {
        rules::text()
    }

    fn requests(&self, _seat: Seat) -> bool {
        self.tick < PLAY
    }

    fn has_work(&self, seat: Seat) -> Option<bool> {
        let cart = &self.carts[seat];
        Some(!cart.queue.is_empty() || cart.pause.is_some())
    }

    fn apply(&mut self, seat: Seat, order: Order, _events: &mut Events) -> Result<(), Stale> {
        self.take_order(seat, order)
    }

    fn step(&mut self, events: &mut Events) {
        let had_work = self.carts.each_ref().map(|cart| !cart.queue.is_empty());
        let first = self.coin.below(2);
        let seats = [first, 1 - first];
        self.tick += 1;

        self.run_belt(events);
        self.sweep();
        self.announce_docks(events);
        seats.into_iter().for_each(|seat| self.arrive(seat, events));
        seats.into_iter().for_each(|seat| self.review_queue(seat, events));
        seats.into_iter().for_each(|seat| self.drive(seat));
        self.move_bodies(events);

        for seat in (0..2).filter(|&seat| had_work[seat] && self.carts[seat].queue.is_empty()) {
            events.alert(Audience::Seat(seat), "Your queue is empty.");
        }
    }

    fn view(&self, seat: Seat) -> View {
        self.seat_view(seat)
    }

    fn scene(&self, viewer: Viewer) -> impl Serialize {
        self.scene_for(viewer)
    }

    fn totals(&self, _viewer: Viewer) -> Vec<f64> {
        self.carts.iter().map(|cart| cart.total).collect()
    }

    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Order> {
        self.requests(seat).then(|| self.random_order(seat, dice))
    }

    /// A queue is secret; the scene shows each job as its cart starts on it.
    fn is_public(_order: &Order) -> bool {
        false
    }

    fn fingerprint(&self) -> impl Serialize {
        let carts = self.carts.each_ref().map(|cart| (&cart.queue, &cart.cargo, cart.pause, cart.total));
        (self.tick, physics::fingerprint(&self.world), carts, self.parcels.iter().map(|p| p.tag).collect::<Vec<_>>())
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.tick >= PLAY)
            .then(|| Outcome::highest(Self::INFO, self.totals(Viewer::All), DRAW_MARGIN, "value delivered"))
    }
}
