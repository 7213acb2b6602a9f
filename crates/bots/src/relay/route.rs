//! A forecast of where the cart will be, and when and with what, after a list of jobs.

use engine::seconds;
use games::relay::Order;
use games::relay::rules::*;
use games::relay::view::{CatcherView, ComingView, TicketView};

/// A usual flight, in seconds.
const FLIGHT: f64 = 2.7;

/// A job that the cart could take on.
#[derive(Clone, Copy)]
pub enum Stop {
    /// Catch this entry of `coming`.
    Catch(usize),
    /// Fill this entry of `tickets`.
    Deliver(usize),
}

/// The cart after some jobs, supposing that every catch succeeds.
#[derive(Clone, Copy)]
pub struct Route<'a> {
    pub view: &'a CatcherView,
    time_left: f64,
    pub x: f64,
    /// Seconds from the look.
    pub time: f64,
    pub earned: f64,
    /// How many crates of each kind of goods are in the bin.
    bin: [usize; Goods::ALL.len()],
    /// One bit for each entry of `coming`, and of `tickets`, that is dealt with.
    caught: u32,
    filled: u32,
}

impl<'a> Route<'a> {
    /// The cart once its queue is done and orders given `lag` seconds from now have reached it.
    pub fn after_queue(view: &'a CatcherView, time_left: f64, lag: f64) -> Self {
        let mut route =
            Self { view, time_left, x: view.yard.net_x, time: 0.0, earned: 0.0, bin: [0; _], caught: 0, filled: 0 };
        view.bin.iter().for_each(|&goods| route.bin[goods as usize] += 1);
        // Nothing says what is in a crate that is in the air, so its delivery is taken on trust.
        let is_unsure = view.yard.flying.is_some();
        if is_unsure {
            route.time += FLIGHT;
        }
        for job in &view.queue {
            match job {
                Order::Catch { load, x, .. } => {
                    match view.coming.iter().position(|call| Some(&call.label.id) == load.as_ref()) {
                        Some(call) => route.make(Stop::Catch(call)),
                        None => route.drive(*x, FLIGHT + 2.0 * seconds(HANDLING)),
                    }
                }
                Order::Deliver { ticket } => {
                    if let Some(ticket) = view.tickets.iter().position(|open| open.id == *ticket)
                        && (route.holds(view.tickets[ticket].goods) || is_unsure)
                    {
                        route.make(Stop::Deliver(ticket));
                    }
                }
                _ => {}
            }
        }
        Self { time: route.time.max(lag), earned: 0.0, ..route }
    }

    pub fn place(&self, stop: Stop) -> f64 {
        match stop {
            Stop::Catch(call) => self.view.coming[call].x,
            Stop::Deliver(ticket) => self.view.yard.bays[&self.view.tickets[ticket].bay],
        }
    }

    /// Seconds from the look until the cart is at `stop`.
    pub fn reaches(&self, stop: Stop) -> f64 {
        self.time + (self.place(stop) - self.x).abs() / CART_SPEED
    }

    pub fn make(&mut self, stop: Stop) {
        match stop {
            Stop::Catch(call) => {
                self.drive(self.place(stop), FLIGHT + 2.0 * seconds(HANDLING));
                self.bin[self.view.coming[call].label.goods as usize] += 1;
                self.caught |= 1 << call;
            }
            Stop::Deliver(ticket) => {
                self.drive(self.place(stop), seconds(HANDLING));
                let held = &mut self.bin[self.view.tickets[ticket].goods as usize];
                *held = held.saturating_sub(1);
                self.earned += f64::from(self.view.tickets[ticket].pays);
                self.filled |= 1 << ticket;
            }
        }
    }

    pub fn then(mut self, stop: Stop) -> Self {
        self.make(stop);
        self
    }

    /// The called crates that the cart could still be set for in time.
    pub fn catches(&self) -> impl Iterator<Item = (Stop, &'a ComingView)> {
        let calls = self.view.coming.iter().enumerate().filter(|(call, _)| self.caught & 1 << call == 0);
        let stops = calls.map(|(call, coming)| (Stop::Catch(call), coming));
        stops.filter(|&(stop, call)| self.reaches(stop) + seconds(HANDLING) < f64::from(call.label.leaves_in))
    }

    /// The tickets that the cart could fill from its bin in time.
    pub fn deliveries(&self) -> impl Iterator<Item = Stop> {
        let is_open = |&(index, ticket): &(usize, &TicketView)| {
            let deadline = f64::from(ticket.closes_in).min(self.time_left.floor());
            self.filled & 1 << index == 0 && self.holds(ticket.goods) && self.reaches(Stop::Deliver(index)) < deadline
        };
        self.view.tickets.iter().enumerate().filter(is_open).map(|(index, _)| Stop::Deliver(index))
    }

    pub fn holds(&self, goods: Goods) -> bool {
        self.bin[goods as usize] > 0
    }

    /// Every next delivery, alone or after the catch that it needs, with the route that it leads to.
    pub fn errands(&self) -> Vec<(Option<Stop>, Stop, Self)> {
        let mut errands: Vec<_> = self.deliveries().map(|stop| (None, stop, self.then(stop))).collect();
        for (catch, call) in self.catches().filter(|(_, call)| !self.holds(call.label.goods)) {
            let laden = self.then(catch);
            let fits =
                |stop: &Stop| matches!(*stop, Stop::Deliver(t) if self.view.tickets[t].goods == call.label.goods);
            errands.extend(laden.deliveries().filter(fits).map(|stop| (Some(catch), stop, laden.then(stop))));
        }
        errands
    }

    fn drive(&mut self, x: f64, stay: f64) {
        self.time += (x - self.x).abs() / CART_SPEED + stay;
        self.x = x;
    }
}
