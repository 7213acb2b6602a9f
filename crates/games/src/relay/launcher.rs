//! The thrower's controller: it holds each throw until the net is set for it.

use super::ballistics::Shot;
use super::cart::Stance;
use super::flight::Flight;
use super::freight::{Crate, CrateId};
use super::lane::{Lane, Moment};
use super::radio::Coming;
use super::rules::MAX_THROWS;
use engine::Stale;
use serde::{Deserialize, Serialize};

/// A throw that is waiting for the net. Its crate is still on the dock.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Throw {
    pub load: CrateId,
    pub shot: Shot,
    /// What the catcher has been told of it.
    pub call: Option<Coming>,
}

impl Throw {
    /// Its call, unless the catcher has turned it down.
    pub fn coming(&self) -> Option<Coming> {
        self.call.filter(|call| !call.passed)
    }
}

impl Lane {
    pub fn queue_throw(&mut self, label: &str, angle: f64, power: f64) -> Result<(), Stale> {
        let load = self.dock.iter().find(|load| load.id.is(label));
        let load = load.ok_or_else(|| format!("{label} is not on the dock: pick an id from dock"))?;
        if self.throws.iter().any(|throw| throw.load == load.id) {
            return Err(format!("{label} is already queued: clear it first to aim it again").into());
        }
        if self.throws.len() == MAX_THROWS {
            return Err(
                format!("your queue is full at {MAX_THROWS} throws: let the catcher take one, or clear one").into()
            );
        }
        self.throws.push(Throw { load: load.id, shot: Shot { angle, power, kg: load.kg.into() }, call: None });
        Ok(())
    }

    /// Drops one crate's throw, or every throw.
    pub fn clear_throws(&mut self, label: Option<&str>) -> Result<(), Stale> {
        let queued = self.throws.iter().map(|throw| throw.load);
        let dropped: Vec<CrateId> = queued.filter(|id| label.is_none_or(|label| id.is(label))).collect();
        if let (Some(label), []) = (label, &dropped[..]) {
            return Err(format!("{label} is not in your queue: name one that is, or none to clear all").into());
        }
        dropped.into_iter().for_each(|id| self.withdraw(id));
        Ok(())
    }

    /// Forgets a throw, its call, and any catch that was counting on that call.
    pub fn withdraw(&mut self, id: CrateId) {
        self.throws.retain(|throw| throw.load != id);
        self.release(id);
        self.cart.forget(id);
    }

    /// The waiting throws with their crates.
    pub fn queued(&self) -> impl Iterator<Item = (&Throw, &Crate)> {
        self.throws.iter().filter_map(|throw| Some((throw, self.dock.iter().find(|load| load.id == throw.load)?)))
    }

    pub fn fire(&mut self, now: Moment) {
        let Some((awaited, net_kg)) = self.cart.awaits() else { return };
        let is_awaited = |throw: &Throw| awaited.map_or(throw.call.is_none(), |id| throw.load == id);
        let Some((&throw, &load)) = self.queued().find(|(throw, _)| is_awaited(throw)) else { return };
        self.throws.retain(|other| other.load != load.id);
        self.dock.retain(|other| other.id != load.id);
        self.flight = Some(Flight::launch(load, throw.shot, now.yard.wall, self.cart.x, net_kg));
        self.barrel = throw.shot.angle;
        self.thrown += 1;
        self.cart.jobs.pop_front();
        self.cart.stance = Stance::Braced { kg: net_kg };
    }
}
