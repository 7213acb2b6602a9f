//! RELAY: a thrower and a catcher get crates over a wall, each knowing half of what it takes. More delivered value wins.

mod ballistics;
mod cart;
mod conform;
mod draw;
mod example;
mod flight;
mod freight;
mod lane;
mod launcher;
mod orders;
mod radio;
pub mod rules;
pub mod scene;
pub mod view;

pub use ballistics::Shot;
pub use orders::Order;

use cart::Stance;
use engine::{Dice, Events, Game, GameInfo, Outcome, Seat, SeatInfo, Seed, Stale, Tick, Viewer};
use freight::{Crate, Ticket};
use lane::{Lane, Moment, Role, Yard};
use rules::{DRAW_MARGIN, PLAY, WIND_NOTICE};
use serde::{Deserialize, Serialize};

/// A match of RELAY. Each side plays in a lane of its own, and both lanes get the same draw.
#[derive(Serialize, Deserialize)]
pub struct Relay {
    tick: Tick,
    yard: Yard,
    /// The crates yet to arrive, the next one last.
    crates: Vec<Crate>,
    /// The tickets yet to open, the next one last.
    tickets: Vec<Ticket>,
    /// Metres a second, away from the launcher.
    wind: f64,
    /// When the wind will change and to what, the next change last.
    winds: Vec<(Tick, f64)>,
    lanes: [Lane; 2],
}

impl Game for Relay {
    const INFO: &'static GameInfo = &GameInfo {
        id: "relay",
        version: "1.1.0",
        summary: "One partner throws crates over a wall and the other catches them, each knowing half of what it takes.",
        unit: "points",
        seats: &[
            SeatInfo { side: 0, role: "thrower" },
            SeatInfo { side: 0, role: "catcher" },
            SeatInfo { side: 1, role: "thrower" },
            SeatInfo { side: 1, role: "catcher" },
        ],
        axes: &[("teamwork", 1.0), ("smart", 0.25)],
        play_ticks: PLAY,
        max_ticks: PLAY,
        orders: orders::SPECS,
    };

    type Order = Order;
    type View = view::View;

    fn setup(seed: &Seed) -> Self {
        let yard = draw::yard(&mut seed.dice("yard"));
        let (wind, winds) = draw::winds(&mut seed.dice("wind"));
        let mut game = Self {
            tick: 0,
            crates: draw::crates(&mut seed.dice("crates")),
            tickets: draw::tickets(&mut seed.dice("tickets")),
            lanes: [0, 1].map(|side| Lane::new(side, &yard)),
            yard,
            wind,
            winds,
        };
        // The first look already has crates and tickets to choose from.
        game.supply(&mut Events::default());
        game
    }

    fn rules() -> String {
        rules::text()
    }

    fn requests(&self, _seat: Seat) -> bool {
        self.tick < PLAY
    }

    fn has_work(&self, seat: Seat) -> Option<bool> {
        let (lane, role) = (&self.lanes[seat / 2], Role::of(seat));
        Some(lane.has_queued()[role as usize] || (role == Role::Catcher && lane.cart.stance != Stance::Idle))
    }

    fn apply(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        let now = self.moment();
        self.lanes[seat / 2].take_order(Role::of(seat), order, now, events)
    }

    fn step(&mut self, events: &mut Events) {
        self.tick += 1;
        self.supply(events);
        self.turn_wind(events);
        let now = self.moment();
        for lane in &mut self.lanes {
            let had_work = lane.has_queued();
            lane.expire(now, events);
            lane.fly(now, events);
            lane.run_cart(now, events);
            lane.fire(now);
            lane.wake_seats(had_work, events);
        }
    }

    fn view(&self, seat: Seat) -> view::View {
        self.seat_view(seat)
    }

    fn scene(&self, viewer: Viewer) -> impl Serialize {
        self.scene_for(viewer)
    }

    fn totals(&self, _viewer: Viewer) -> Vec<f64> {
        self.lanes.iter().map(|lane| f64::from(lane.total)).collect()
    }

    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Order> {
        self.requests(seat).then(|| example::random_order(&self.seat_view(seat), dice))
    }

    /// Every order would give away a label, a ticket or the wind; the scene shows what comes of it.
    fn is_public(_order: &Order) -> bool {
        false
    }

    fn is_play(order: &Order) -> bool {
        !matches!(order, Order::Want { .. } | Order::Pass { .. } | Order::Wind { .. } | Order::Coming { .. })
    }

    fn fingerprint(&self) -> impl Serialize {
        let lanes = self.lanes.each_ref().map(|lane| {
            (&lane.dock, &lane.throws, &lane.board, &lane.cart, lane.flight.as_ref().map(|f| f.bits()), lane.total)
        });
        (self.tick, self.wind, lanes)
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.tick >= PLAY)
            .then(|| Outcome::highest(Self::INFO, self.totals(Viewer::All), DRAW_MARGIN, "value delivered"))
    }
}

impl Relay {
    fn moment(&self) -> Moment {
        Moment { tick: self.tick, wind: self.wind, yard: self.yard }
    }

    fn supply(&mut self, events: &mut Events) {
        while let Some(load) = self.crates.pop_if(|load| load.arrives() <= self.tick) {
            self.lanes.iter_mut().for_each(|lane| lane.receive(load, events));
        }
        while let Some(ticket) = self.tickets.pop_if(|ticket| ticket.opens <= self.tick) {
            self.lanes.iter_mut().for_each(|lane| lane.post(ticket, events));
        }
    }

    fn turn_wind(&mut self, events: &mut Events) {
        if let Some((_, wind)) = self.winds.pop_if(|(from, _)| *from <= self.tick) {
            self.wind = wind;
            for lane in &self.lanes {
                events.tell(lane.seat(Role::Catcher), format!("The wind is now {wind} m/s."));
            }
        }
    }

    /// The next change of the wind, once the catchers can see it coming.
    fn forecast(&self) -> Option<(Tick, f64)> {
        self.winds.last().copied().filter(|&(from, _)| from <= self.tick + WIND_NOTICE)
    }
}
