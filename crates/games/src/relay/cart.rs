//! The catcher's controller: the cart that carries the net and the bin along the rail.

use super::freight::{Crate, CrateId, TicketId};
use super::lane::{Lane, Moment, Role};
use super::rules::*;
use engine::{Audience, Events, Stale, TICKS_PER_SECOND, Tick};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// An order in the cart's queue.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Job {
    Catch { load: Option<CrateId>, x: f64, kg: f64 },
    Deliver(TicketId),
}

/// What the cart is busy with.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Stance {
    Idle,
    Driving,
    Setting {
        until: Tick,
    },
    Set {
        until: Tick,
    },
    /// A crate is in the air.
    Braced {
        kg: f64,
    },
    Stowing {
        until: Tick,
    },
    Unloading {
        until: Tick,
        bay: usize,
        goods: Goods,
        paid: u32,
    },
}

#[derive(Serialize, Deserialize)]
pub struct Cart {
    pub x: f64,
    pub stance: Stance,
    /// A catch leaves the queue when its crate is thrown, and a delivery when it is paid.
    pub jobs: VecDeque<Job>,
    /// The oldest first.
    pub bin: Vec<Crate>,
}

impl Cart {
    pub fn at(x: f64) -> Self {
        Self { x, stance: Stance::Idle, jobs: VecDeque::new(), bin: Vec::new() }
    }

    pub fn stand_by(&mut self) {
        self.stance = Stance::Idle;
    }

    /// The crate, if any was named, and the kg that the net stands set for.
    pub fn awaits(&self) -> Option<(Option<CrateId>, f64)> {
        match (self.stance, self.jobs.front()) {
            (Stance::Set { .. }, Some(&Job::Catch { load, kg, .. })) => Some((load, kg)),
            _ => None,
        }
    }

    pub fn forget(&mut self, id: CrateId) {
        self.drop_jobs(|job| job.catches(id));
    }

    /// A net that was set for a dropped job must be set again for the next.
    pub fn drop_jobs(&mut self, is_dropped: impl Fn(&Job) -> bool) {
        let is_at_net = matches!(self.stance, Stance::Setting { .. } | Stance::Set { .. });
        if is_at_net && self.jobs.front().is_some_and(&is_dropped) {
            self.stand_by();
        }
        self.jobs.retain(|job| !is_dropped(job));
    }

    fn queue(&mut self, job: Job) -> Result<(), Stale> {
        if self.jobs.len() == MAX_JOBS {
            return Err(format!("your queue is full at {MAX_JOBS} jobs: let some finish, or send clear first").into());
        }
        self.jobs.push_back(job);
        Ok(())
    }

    /// Drives for one tick, and says whether the cart is there.
    fn drive_to(&mut self, x: f64) -> bool {
        let stride = CART_SPEED / f64::from(TICKS_PER_SECOND);
        self.x = x.clamp(self.x - stride, self.x + stride);
        self.stance = Stance::Driving;
        self.x == x
    }
}

impl Job {
    fn catches(&self, id: CrateId) -> bool {
        matches!(self, Self::Catch { load, .. } if *load == Some(id))
    }
}

impl Lane {
    pub fn queue_catch(&mut self, label: Option<&str>, x: f64, kg: f64) -> Result<(), Stale> {
        let load = label.map(|label| self.coming_crate(label)).transpose()?;
        match load {
            Some(id) if self.cart.jobs.iter().any(|job| job.catches(id)) => {
                Err(format!("{id} is already in your queue: clear it first to change the catch").into())
            }
            None if !self.throws.is_empty() && self.throws.iter().all(|throw| throw.call.is_some()) => {
                Err("every waiting throw has been called: name a crate from coming".into())
            }
            _ => self.cart.queue(Job::Catch { load, x, kg }),
        }
    }

    pub fn queue_delivery(&mut self, label: &str) -> Result<(), Stale> {
        let id = self.open_ticket(label)?.id;
        self.cart.queue(Job::Deliver(id))
    }

    /// Drops one crate's catch, or every job.
    pub fn clear_jobs(&mut self, label: Option<&str>) -> Result<(), Stale> {
        let is_dropped =
            |job: &Job| label.is_none_or(|label| matches!(job, Job::Catch { load: Some(id), .. } if id.is(label)));
        if let Some(label) = label.filter(|_| !self.cart.jobs.iter().any(is_dropped)) {
            return Err(format!("{label} is not in your queue: name one that is, or none to clear all").into());
        }
        self.cart.drop_jobs(is_dropped);
        Ok(())
    }

    pub fn run_cart(&mut self, now: Moment, events: &mut Events) {
        match self.cart.stance {
            Stance::Braced { .. } => {}
            Stance::Setting { until }
            | Stance::Set { until }
            | Stance::Stowing { until }
            | Stance::Unloading { until, .. }
                if now.tick < until => {}
            Stance::Setting { .. } => self.cart.stance = Stance::Set { until: now.tick + PATIENCE },
            Stance::Set { .. } => self.give_up("the catch: nothing was thrown", events),
            _ => match self.cart.jobs.front() {
                None => self.cart.stand_by(),
                Some(&Job::Catch { x, .. }) => {
                    if self.cart.drive_to(x) {
                        self.cart.stance = Stance::Setting { until: now.tick + HANDLING };
                    }
                }
                Some(&Job::Deliver(id)) => self.deliver(id, now, events),
            },
        }
    }

    pub fn stow(&mut self, load: Crate, now: Moment, events: &mut Events) {
        if self.cart.bin.len() == BIN {
            let oldest = self.cart.bin.remove(0).id;
            self.release(oldest);
            events.tell(Audience::Side(self.side), format!("The bin was full, so {oldest} was tipped out."));
        }
        self.cart.bin.push(load);
        self.cart.stance = Stance::Stowing { until: now.tick + HANDLING };
    }

    fn deliver(&mut self, id: TicketId, now: Moment, events: &mut Events) {
        let Some(place) = self.board.iter().position(|ticket| ticket.id == id) else {
            return self.give_up(&format!("deliver {id}: it has closed"), events);
        };
        let ticket = self.board[place];
        let (goods, bay, bin) = (ticket.goods, ticket.bay, &self.cart.bin);
        let promised = bin.iter().position(|load| Some(load.id) == ticket.promised);
        let Some(slot) = promised.or_else(|| bin.iter().position(|load| load.goods == goods)) else {
            return self.give_up(&format!("deliver {id}: the bin has no {}", goods.name()), events);
        };
        if self.cart.drive_to(now.yard.bays[bay]) {
            let load = self.cart.bin.remove(slot);
            self.board.remove(place);
            self.release(load.id);
            self.total += ticket.pays;
            self.delivered[bay] += 1;
            self.cart.jobs.pop_front();
            self.cart.stance = Stance::Unloading { until: now.tick + HANDLING, bay, goods, paid: ticket.pays };
            events.tell(
                Audience::Everyone,
                format!("Side {} delivered {} for {}.", self.side, goods.name(), ticket.pays),
            );
        }
    }

    fn give_up(&mut self, what: &str, events: &mut Events) {
        self.cart.jobs.pop_front();
        self.cart.stand_by();
        events.tell(self.seat(Role::Catcher), format!("Dropped {what}."));
    }
}
