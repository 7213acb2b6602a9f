//! A cart and its jobs: starting them, finishing them and giving them up.

use super::floor::Point;
use super::orders::Job;
use super::parcel::{Parcel, Place, Tag};
use super::rules::*;
use super::{Rush, depot, docks};
use engine::{Audience, Events, Seat, TICKS_PER_SECOND, Tick};
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A `goto` is done this close to its place.
const ARRIVED: f32 = 0.4;

/// Why a cart stands still for a moment.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pause {
    Loading,
    Unloading,
}

#[derive(Serialize, Deserialize)]
pub struct Cart {
    pub body: RigidBodyHandle,
    pub bumper: ColliderHandle,
    pub cargo: Vec<Parcel>,
    pub queue: VecDeque<Job>,
    /// The job that it drove for in the last tick, and since when. This much of the queue is public.
    pub job: Option<(Job, Tick)>,
    /// Why it is standing, and until when.
    pub pause: Option<(Pause, Tick)>,
    /// The corner that it is steering for.
    pub via: Option<Point>,
    /// The way that it last drove, as a unit vector.
    pub facing: Point,
    /// What it earned at its last delivery.
    pub last_paid: f64,
    pub total: f64,
}

impl Cart {
    pub fn new(world: &mut PhysicsWorld, at: Point) -> Self {
        let (body, bumper) = depot::cart(world, at);
        Self {
            body,
            bumper,
            cargo: Vec::new(),
            queue: VecDeque::new(),
            job: None,
            pause: None,
            via: None,
            facing: -at.normalize(),
            last_paid: 0.0,
            total: 0.0,
        }
    }

    pub fn load_kg(&self) -> f32 {
        self.cargo.iter().map(|parcel| parcel.kg).sum()
    }

    /// Makes the body as heavy as the cart and its cargo.
    pub fn weigh(&self, world: &mut PhysicsWorld) {
        world.colliders[self.bumper].set_mass(CART_KG + self.load_kg());
    }
}

impl Rush {
    pub(super) fn position(&self, seat: Seat) -> Point {
        self.world.bodies[self.carts[seat].body].translation()
    }

    /// Where a job leads, unless its parcel or dock is gone.
    pub(super) fn destination(&self, job: Job) -> Option<Point> {
        match job {
            Job::Fetch(tag) => self.loose(tag).map(|parcel| self.spot(parcel)),
            Job::Deliver(dock) => self.shift_at(dock).map(|_| docks::door(dock)),
            Job::Goto(place) => Some(place),
        }
    }

    /// Finishes the cart's job if it has got there.
    pub(super) fn arrive(&mut self, seat: Seat, events: &mut Events) {
        let cart = &self.carts[seat];
        let Some((job, since)) = cart.job.filter(|(job, _)| cart.queue.front() == Some(job)) else { return };
        let Some(gap) = self.destination(job).map(|place| place.distance(self.position(seat))) else { return };
        let has_landed = |tag| self.loose(tag).is_some_and(|parcel| matches!(parcel.place, Place::Floor(_)));
        let open = |dock| self.shift_at(dock).filter(|shift| shift.opens <= self.tick);
        // Something may be wedged on the very place that a `goto` names.
        let is_stopped = self.tick - since > TICKS_PER_SECOND && self.world.bodies[cart.body].linvel().length() < 0.1;
        match job {
            Job::Fetch(tag) if gap <= REACH && has_landed(tag) => self.load(seat, tag),
            Job::Deliver(dock) if gap <= DOCK_RADIUS => match open(dock) {
                Some(shift) => self.unload(seat, dock, shift.wants, events),
                None => return,
            },
            Job::Goto(_) if gap <= ARRIVED || (gap <= REACH && is_stopped) => {}
            _ => return,
        }
        self.carts[seat].queue.pop_front();
    }

    fn load(&mut self, seat: Seat, tag: Tag) {
        let parcel = self.lift(tag);
        let cart = &mut self.carts[seat];
        cart.cargo.extend(parcel);
        cart.weigh(&mut self.world);
        cart.pause = Some((Pause::Loading, self.tick + LOADING));
    }

    fn unload(&mut self, seat: Seat, dock: usize, wants: Goods, events: &mut Events) {
        let cart = &mut self.carts[seat];
        let pay = |parcel: &Parcel| parcel.value(self.tick) * if parcel.goods == wants { BONUS } else { 1.0 };
        let paid: f64 = cart.cargo.iter().map(pay).sum();
        let goods: Vec<&str> = cart.cargo.drain(..).map(|parcel| parcel.goods.name()).collect();
        cart.last_paid = paid;
        cart.total += paid;
        cart.weigh(&mut self.world);
        cart.pause = Some((Pause::Unloading, self.tick + UNLOADING));
        let (role, goods, dock) = (ROLES[seat], goods.join(", "), docks::name(dock));
        events.tell(Audience::Everyone, format!("{role} delivered {goods} to dock {dock} for {paid}."));
    }

    /// Drops the jobs that can no longer be done, and starts the next one.
    pub(super) fn review_queue(&mut self, seat: Seat, events: &mut Events) {
        let mut dropped = |job: Job, why: &str| events.tell(Audience::Seat(seat), format!("Dropped {job}: {why}."));
        let mut queue = std::mem::take(&mut self.carts[seat].queue);
        queue.retain(|&job| self.loss(seat, job).map(|why| dropped(job, why)).is_none());

        let (tick, cart) = (self.tick, &mut self.carts[seat]);
        cart.pause = cart.pause.filter(|&(_, until)| tick < until);
        let mut present = cart.job.take();
        while let Some(&job) = queue.front().filter(|_| cart.pause.is_none()) {
            let since = present.take().filter(|&(old, _)| old == job).map_or(tick, |(_, since)| since);
            match job {
                Job::Fetch(_) if cart.cargo.len() == CAPACITY => dropped(job, "your cart is full"),
                Job::Deliver(_) if cart.cargo.is_empty() => dropped(job, "your cart is empty"),
                _ if tick - since > PATIENCE => dropped(job, "it took too long"),
                _ => {
                    cart.job = Some((job, since));
                    break;
                }
            }
            queue.pop_front();
        }
        cart.queue = queue;
    }

    /// Why a job has lost its parcel or dock, if it has.
    fn loss(&self, seat: Seat, job: Job) -> Option<&'static str> {
        let rival_has = |tag| self.carts[1 - seat].cargo.iter().any(|parcel| parcel.tag == tag);
        match job {
            Job::Fetch(tag) if self.loose(tag).is_some() => None,
            Job::Fetch(tag) => Some(if rival_has(tag) { "the rival took it" } else { "it was swept away" }),
            Job::Deliver(dock) => self.shift_at(dock).is_none().then_some("the dock closed"),
            Job::Goto(_) => None,
        }
    }
}
