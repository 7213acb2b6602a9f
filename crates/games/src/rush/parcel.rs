//! A parcel's life: the belt, the floor, a cart.

use super::floor::Point;
use super::rules::*;
use super::{Rush, depot};
use engine::{Audience, Events, Seat, TICKS_PER_SECOND, Tick};
use rapier2d::prelude::RigidBodyHandle;
use serde::{Deserialize, Serialize};
use std::fmt;

/// The number on a parcel's label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tag(pub u16);

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "p{}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// Riding, and bound for this spot on the floor.
    Belt(Point),
    Floor(RigidBodyHandle),
    /// Carried. Its mass is part of the cart's body.
    Cart,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parcel {
    pub tag: Tag,
    pub goods: Goods,
    pub kg: f32,
    pub price: f64,
    /// Value lost each second.
    pub fade: f64,
    pub appears: Tick,
    pub place: Place,
}

impl Parcel {
    /// What it is worth at `tick`, in whole points.
    pub fn value(&self, tick: Tick) -> f64 {
        let age = f64::from(tick - self.appears) / f64::from(TICKS_PER_SECOND);
        f64::from((self.price - self.fade * age + 0.5) as u32)
    }

    pub fn lands(&self) -> Tick {
        self.appears + RIDE
    }
}

impl Rush {
    /// The parcel with this tag, if it is on the belt or the floor.
    pub(super) fn loose(&self, tag: Tag) -> Option<&Parcel> {
        self.parcels.iter().find(|parcel| parcel.tag == tag)
    }

    /// Where a cart should go for a loose parcel.
    pub(super) fn spot(&self, parcel: &Parcel) -> Point {
        match parcel.place {
            Place::Belt(spot) => spot,
            Place::Floor(body) => self.world.bodies[body].translation(),
            Place::Cart => unreachable!("a carried parcel is in its cart's cargo"),
        }
    }

    /// Takes a loose parcel, and its body, out of the depot.
    pub(super) fn lift(&mut self, tag: Tag) -> Option<Parcel> {
        let index = self.parcels.iter().position(|parcel| parcel.tag == tag)?;
        let parcel = self.parcels.remove(index);
        if let Place::Floor(body) = parcel.place {
            self.world.remove_body(body);
        }
        Some(Parcel { place: Place::Cart, ..parcel })
    }

    /// New parcels come onto the belt, and those whose ride is over slide off it.
    pub(super) fn run_belt(&mut self, events: &mut Events) {
        while let Some(parcel) = self.coming.pop_if(|parcel| parcel.appears <= self.tick) {
            let news = || format!("{} is on the belt: {} worth {}.", parcel.tag, parcel.goods.name(), parcel.price);
            if parcel.goods == Goods::Gems {
                events.alert(Audience::Everyone, news());
            } else {
                let idle = (0..2).filter(|&seat: &Seat| self.carts[seat].queue.is_empty());
                idle.for_each(|seat| events.alert(Audience::Seat(seat), news()));
            }
            self.parcels.push(parcel);
        }
        for parcel in self.parcels.iter_mut().filter(|parcel| parcel.lands() == self.tick) {
            if let Place::Belt(spot) = parcel.place {
                parcel.place = Place::Floor(depot::slide(&mut self.world, parcel.kg, Point::new(spot.x, 0.0), spot));
            }
        }
    }

    /// Clears away the cheapest parcel on the floor if it is worthless or the depot is overfull.
    pub(super) fn sweep(&mut self) {
        let count = self.parcels.len() + self.carts.iter().map(|cart| cart.cargo.len()).sum::<usize>();
        let on_floor = self.parcels.iter().filter(|parcel| matches!(parcel.place, Place::Floor(_)));
        let cheapest = on_floor.map(|parcel| (parcel.value(self.tick), parcel.tag)).min_by(|a, b| a.0.total_cmp(&b.0));
        if let Some((_, tag)) = cheapest.filter(|&(value, _)| value == 0.0 || count > MAX_PARCELS) {
            self.lift(tag);
        }
    }
}
