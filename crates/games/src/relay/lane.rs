//! One side's half of the match: its dock, its board, and what becomes of its crates.

use super::cart::Cart;
use super::flight::{Fate, Flight};
use super::freight::{Crate, CrateId, Ticket};
use super::launcher::Throw;
use super::radio::Radio;
use super::rules::*;
use engine::{Audience, Events, Seat, Tick};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Thrower,
    Catcher,
}

impl Role {
    pub fn of(seat: Seat) -> Self {
        if seat.is_multiple_of(2) { Self::Thrower } else { Self::Catcher }
    }

    pub fn seat(self, side: usize) -> Seat {
        2 * side + self as usize
    }
}

/// What was drawn of the ground that both lanes copy.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Yard {
    /// Metres by which the wall rises above the muzzle.
    pub wall: f64,
    /// Each bay's x.
    pub bays: [f64; BAYS.len()],
}

/// What both lanes share at one tick.
#[derive(Clone, Copy)]
pub struct Moment {
    pub tick: Tick,
    pub wind: f64,
    pub yard: Yard,
}

/// The end of a flight.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Landing {
    pub load: Crate,
    pub fate: Fate,
    pub at: [f32; 2],
    pub tick: Tick,
}

#[derive(Serialize, Deserialize)]
pub struct Lane {
    pub side: usize,
    pub dock: Vec<Crate>,
    pub throws: Vec<Throw>,
    /// The angle of the latest throw.
    pub barrel: f64,
    pub flight: Option<Flight>,
    pub landing: Option<Landing>,
    pub cart: Cart,
    pub board: Vec<Ticket>,
    pub radio: Radio,
    pub total: u32,
    pub thrown: u32,
    pub caught: u32,
    /// How many crates each bay has taken.
    pub delivered: [u32; BAYS.len()],
}

impl Lane {
    pub fn new(side: usize, yard: &Yard) -> Self {
        Self {
            side,
            dock: Vec::new(),
            throws: Vec::new(),
            barrel: 45.0,
            flight: None,
            landing: None,
            cart: Cart::at(yard.bays[1]),
            board: Vec::new(),
            radio: Radio::default(),
            total: 0,
            thrown: 0,
            caught: 0,
            delivered: [0; BAYS.len()],
        }
    }

    pub fn seat(&self, role: Role) -> Audience {
        Audience::Seat(role.seat(self.side))
    }

    /// Whether the thrower and the catcher have anything queued.
    pub fn has_queued(&self) -> [bool; 2] {
        [!self.throws.is_empty(), !self.cart.jobs.is_empty()]
    }

    pub fn receive(&mut self, load: Crate, events: &mut Events) {
        self.dock.push(load);
        let text = format!("{} arrived: {}, {} kg.", load.id, load.goods.name(), load.kg);
        let is_wanted = self.wants().any(|(ticket, _)| ticket.goods == load.goods && ticket.promised.is_none());
        if is_wanted {
            events.alert(self.seat(Role::Thrower), text);
        } else {
            events.tell(self.seat(Role::Thrower), text);
        }
    }

    pub fn post(&mut self, ticket: Ticket, events: &mut Events) {
        self.board.push(ticket);
        let Ticket { id, pays, goods, bay, .. } = ticket;
        events
            .alert(self.seat(Role::Catcher), format!("{id} pays {pays} for {} at bay {}.", goods.name(), BAYS[bay].0));
    }

    /// Takes away the tickets and crates whose time is up.
    pub fn expire(&mut self, now: Moment, events: &mut Events) {
        while let Some(place) = self.board.iter().position(|ticket| ticket.closes <= now.tick) {
            let Ticket { id, goods, wanted_at, .. } = self.board.remove(place);
            let text = format!("{id}, for {}, closed unfilled.", goods.name());
            events.tell(self.told(Role::Catcher, wanted_at.is_some()), text);
        }
        if self.dock.first().is_some_and(|load| load.leaves <= now.tick) {
            let id = self.dock.remove(0).id;
            let throw = self.throws.iter().find(|throw| throw.load == id);
            let how = if throw.is_some() { "before the net was set for it" } else { "unthrown" };
            let is_called = throw.is_some_and(|throw| throw.coming().is_some());
            events.tell(self.told(Role::Thrower, is_called), format!("{id} left the dock {how}."));
            self.withdraw(id);
        }
    }

    /// Who hears of something that `role` reads: its partner too, if it has been called.
    fn told(&self, role: Role, is_called: bool) -> Audience {
        if is_called { Audience::Side(self.side) } else { self.seat(role) }
    }

    /// Frees whichever ticket this crate was promised for.
    pub fn release(&mut self, id: CrateId) {
        self.board.iter_mut().filter(|ticket| ticket.promised == Some(id)).for_each(|ticket| ticket.promised = None);
    }

    pub fn fly(&mut self, now: Moment, events: &mut Events) {
        let Some(flight) = &mut self.flight else { return };
        let Some(fate) = flight.step(now.wind) else { return };
        let load = flight.load;
        events.tell(Audience::Side(self.side), report(flight, fate, self.cart.x));
        self.landing = Some(Landing { load, fate, at: flight.position().into(), tick: now.tick });
        self.flight = None;
        if fate == Fate::Caught {
            self.caught += 1;
            self.stow(load, now, events);
        } else {
            self.release(load.id);
            self.cart.stand_by();
        }
    }

    pub fn wake_seats(&self, had_work: [bool; 2], events: &mut Events) {
        for role in [Role::Thrower, Role::Catcher] {
            if had_work[role as usize] && !self.has_queued()[role as usize] {
                events.alert(self.seat(role), "Your queue is empty.");
            }
        }
    }
}

fn report(flight: &Flight, fate: Fate, net_x: f64) -> String {
    let Flight { load, stretch, jolt, .. } = flight;
    let x = flight.came_down.unwrap_or(flight.position().x);
    let what = match fate {
        Fate::Caught => format!("was caught: stretch {stretch:.2} m, jolt {jolt:.0} g"),
        Fate::Short | Fate::Long => format!("missed: it came down at {x:.1} and the net was at {net_x:.1}"),
        Fate::Wall => "hit the wall and is lost".into(),
        Fate::Rim => format!("hit the {} rim and is lost", if f64::from(x) < net_x { "near" } else { "far" }),
        Fate::Bounced => format!("bounced out: the net was too tight and stretched only {stretch:.2} m"),
        Fate::Tore => "tore through: the net was too slack".into(),
        Fate::Broke => format!("broke in the net: it could stand only {} g", load.max_g),
    };
    format!("{} {what}.", load.id)
}
