//! SLUICE: two keepers a side work barges through a flight of locks. More tonnes through wins.

mod barge;
mod conform;
mod draw;
mod flight;
mod gate;
mod keeper;
mod masonry;
mod orders;
mod radio;
mod role;
pub mod rules;
pub mod scene;
mod view;
mod water;

pub use gate::{Gate, GateState};
pub use orders::Order;
pub use radio::{BargeCall, Radio};
pub use role::Role;
pub use view::{BargeState, BargeView, GateView, Place, View, WaitingView};

use crate::physics;
use barge::Manifest;
use draw::Curve;
use engine::{Dice, Events, Game, GameInfo, Outcome, Seat, SeatInfo, Seed, Stale, TICKS_PER_SECOND, Tick, Viewer};
use flight::Flight;
use keeper::{Job, Keeper};
use rules::{DRAW_MARGIN, MAX_WAITING, PLAY};
use serde::{Deserialize, Serialize};

/// A match of SLUICE.
#[derive(Serialize, Deserialize)]
pub struct Sluice {
    tick: Tick,
    flights: [Flight; 2],
    tide: Curve,
    pumps: Curve,
    /// The barges yet to reach each keeper's end, the next one last.
    coming: [Vec<Manifest>; 2],
}

const fn seat(side: usize, role: Role) -> SeatInfo {
    SeatInfo { side, role: role.name() }
}

impl Game for Sluice {
    const INFO: &'static GameInfo = &GameInfo {
        id: "sluice",
        version: "1.1.0",
        summary: "Two lock keepers, each knowing half the story, work barges up and down a tidal flight of locks.",
        unit: "tonnes",
        seats: &[seat(0, Role::Upper), seat(0, Role::Lower), seat(1, Role::Upper), seat(1, Role::Lower)],
        axes: &[("teamwork", 1.0)],
        play_ticks: PLAY,
        max_ticks: PLAY,
        orders: orders::SPECS,
    };

    type Order = Order;
    type View = View;

    fn setup(seed: &Seed) -> Self {
        let (site, tide) = (draw::site(&mut seed.dice("site")), draw::tide(&mut seed.dice("tide")));
        let mut game = Self {
            tick: 0,
            flights: [0, 1].map(|side| Flight::new(side, site, tide.at(0))),
            tide,
            pumps: draw::pumps(&mut seed.dice("pumps")),
            coming: Role::BOTH.map(|role| draw::traffic(role, &mut seed.dice(&format!("{} traffic", role.name())))),
        };
        game.run_traffic();
        game
    }

    fn rules() -> String {
        rules::text()
    }

    fn requests(&self, _seat: Seat) -> bool {
        self.tick < PLAY
    }

    fn has_work(&self, seat: Seat) -> Option<bool> {
        Some(!self.keeper(seat).queue.is_empty())
    }

    fn apply(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        self.take_order(seat, order, events)
    }

    fn step(&mut self, events: &mut Events) {
        self.tick += 1;
        let (pumping, tide) = (self.pumps.at(self.tick) - self.pumps.at(self.tick - 1), self.tide.at(self.tick));
        self.run_traffic();
        for flight in &mut self.flights {
            flight.work(self.tick, events);
            flight.swing_gates();
            flight.run_water(pumping, tide);
            flight.float_barges(events);
            flight.clear_gates(events);
            flight.cast_off();
        }
    }

    fn view(&self, seat: Seat) -> View {
        self.seat_view(seat)
    }

    fn scene(&self, viewer: Viewer) -> impl Serialize {
        self.scene_for(viewer)
    }

    fn totals(&self, _viewer: Viewer) -> Vec<f64> {
        self.flights.iter().map(|flight| flight.through.iter().sum()).collect()
    }

    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Order> {
        self.requests(seat).then(|| self.random_order(seat, dice))
    }

    fn is_public(order: &Order) -> bool {
        Self::is_play(order)
    }

    fn is_play(order: &Order) -> bool {
        !matches!(order, Order::Depth { .. } | Order::Barge { .. })
    }

    fn fingerprint(&self) -> impl Serialize {
        let flights = self.flights.each_ref().map(|flight| {
            let cargoes: Vec<f64> = flight.barges.iter().map(|barge| barge.manifest.tonnes).collect();
            let swings = flight.gates.each_ref().map(|gate| gate.swing);
            (physics::fingerprint(&flight.world), flight.water.levels, swings, &flight.keepers, cargoes, flight.through)
        });
        (self.tick, flights)
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.tick >= PLAY)
            .then(|| Outcome::highest(Self::INFO, self.totals(Viewer::All), DRAW_MARGIN, "tonnes through the flight"))
    }
}

impl Sluice {
    /// Whole seconds on the clock.
    fn second(&self) -> u32 {
        self.tick / TICKS_PER_SECOND
    }

    fn keeper(&self, seat: Seat) -> &Keeper {
        &self.flights[seat / 2].keepers[seat % 2]
    }

    fn keeper_mut(&mut self, seat: Seat) -> &mut Keeper {
        &mut self.flights[seat / 2].keepers[seat % 2]
    }

    /// Barges that are tired of waiting leave, and new ones come to both flights, if there is room.
    fn run_traffic(&mut self) {
        let tick = self.tick;
        for (role, coming) in self.coming.iter_mut().enumerate() {
            for Keeper { waiting, queue, .. } in self.flights.iter_mut().map(|flight| &mut flight.keepers[role]) {
                waiting.retain(|barge| tick < barge.leaves || queue.contains(&Job::Admit(Some(barge.number))));
            }
            while let Some(barge) = coming.pop_if(|barge| barge.arrives <= tick) {
                let lines = self.flights.iter_mut().map(|flight| &mut flight.keepers[role].waiting);
                lines.filter(|line| line.len() < MAX_WAITING).for_each(|line| line.push(barge));
            }
        }
    }
}
