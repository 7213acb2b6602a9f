//! The typed calls. Each stays in the partner's view for as long as the thing that it is about.

use super::freight::{CrateId, Ticket};
use super::lane::{Lane, Moment, Role};
use engine::{Events, Stale, Tick, round};
use serde::{Deserialize, Serialize};

/// The thrower's word on where a crate will come down.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Coming {
    pub x: f64,
    /// The wind that `x` allows for.
    pub wind: f64,
    /// Whether the catcher has turned the crate down.
    pub passed: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Radio {
    /// The wind last called, and when.
    pub wind: Option<(f64, Tick)>,
}

impl Lane {
    /// The called tickets, each with the x asked for.
    pub fn wants(&self) -> impl Iterator<Item = (&Ticket, f64)> {
        self.board.iter().filter_map(|ticket| Some((ticket, ticket.wanted_at?)))
    }

    pub fn coming_crate(&self, label: &str) -> Result<CrateId, Stale> {
        let throw = self.throws.iter().find(|throw| throw.load.is(label) && throw.coming().is_some());
        throw
            .map(|throw| throw.load)
            .ok_or_else(|| format!("{label} is thrown or not called yet: pick a crate from coming").into())
    }

    pub fn open_ticket(&mut self, label: &str) -> Result<&mut Ticket, Stale> {
        let ticket = self.board.iter_mut().find(|ticket| ticket.id.is(label));
        ticket.ok_or_else(|| format!("{label} is not open, being filled or expired: pick an id from tickets").into())
    }

    pub fn call_want(&mut self, label: &str, x: Option<f64>, now: Moment, events: &mut Events) -> Result<(), Stale> {
        let ticket = self.open_ticket(label)?;
        let x = round(x.unwrap_or(now.yard.bays[ticket.bay]), 1);
        ticket.wanted_at = Some(x);
        let text = format!("want {} at {x} for {}, paying {}", ticket.goods.name(), ticket.id, ticket.pays);
        self.broadcast(Role::Thrower, &text, events);
        Ok(())
    }

    pub fn call_pass(&mut self, label: &str, events: &mut Events) -> Result<(), Stale> {
        let id = self.coming_crate(label)?;
        let throws = self.throws.iter_mut().filter(|throw| throw.load == id);
        throws.filter_map(|throw| throw.call.as_mut()).for_each(|call| call.passed = true);
        let mut text = format!("pass on {id}");
        if let Some(ticket) = self.board.iter_mut().find(|ticket| ticket.promised == Some(id)) {
            (ticket.wanted_at, ticket.promised) = (None, None);
            text += &format!(", and {} is no longer wanted", ticket.id);
        }
        self.cart.forget(id);
        self.broadcast(Role::Thrower, &text, events);
        Ok(())
    }

    pub fn call_wind(&mut self, speed: f64, now: Moment, events: &mut Events) {
        let speed = round(speed, 1);
        self.radio.wind = Some((speed, now.tick));
        self.broadcast(Role::Thrower, &format!("wind {speed}"), events);
    }

    /// A ticket that is no longer wanted is left out rather than refused: the catcher must still hear of the crate.
    pub fn call_coming(
        &mut self,
        label: &str,
        call: Coming,
        ticket: Option<&str>,
        events: &mut Events,
    ) -> Result<(), Stale> {
        let load = self.queued().map(|(_, &load)| load).find(|load| load.id.is(label));
        let load = load.ok_or_else(|| format!("{label} is not in your queue: send its throw first"))?;
        let call = Coming { x: round(call.x, 1), wind: round(call.wind, 1), ..call };
        self.throws.iter_mut().filter(|throw| throw.load == load.id).for_each(|throw| throw.call = Some(call));
        self.release(load.id);
        let fits = |open: &&mut Ticket| open.wanted_at.is_some() && open.goods == load.goods;
        if let Some(ticket) = ticket.and_then(|label| self.open_ticket(label).ok()).filter(fits) {
            ticket.promised = Some(load.id);
        }
        let text = format!("{} coming to {}, {} kg of {}", load.id, call.x, load.kg, load.goods.name());
        self.broadcast(Role::Catcher, &text, events);
        Ok(())
    }

    fn broadcast(&self, listener: Role, call: &str, events: &mut Events) {
        events.alert(self.seat(listener), format!("Radio: {call}."));
    }
}
