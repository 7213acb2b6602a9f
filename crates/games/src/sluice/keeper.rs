//! A keeper, who works through a queue of jobs, each as soon as it can be done.

use super::barge::{Barge, Manifest};
use super::flight::Flight;
use super::gate::{Gate, GateState};
use super::radio::Radio;
use super::role::Role;
use super::rules::*;
use engine::{Audience, Events, Tick, seconds, ticks};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A keeper is told when one job has been held up for this long.
const STALLED: Tick = ticks(25.0);

/// An order in a keeper's queue.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Job {
    Paddle { gate: Gate, to: f64, head: Option<f64> },
    Open { gate: Gate, at: Option<Tick> },
    Admit(Option<usize>),
    Shut(Gate),
}

impl Job {
    pub fn gate(self) -> Option<Gate> {
        match self {
            Self::Paddle { gate, .. } | Self::Open { gate, .. } | Self::Shut(gate) => Some(gate),
            Self::Admit(_) => None,
        }
    }

    pub fn describe(self, role: Role) -> String {
        match self {
            Self::Paddle { gate, to, head: None } => format!("paddle {gate} {to}"),
            Self::Paddle { gate, to, head: Some(head) } => format!("paddle {gate} {to} head {head}"),
            Self::Open { gate, at: None } => format!("open {gate}"),
            Self::Open { gate, at: Some(at) } => format!("open {gate} at {}", seconds(at)),
            Self::Admit(Some(number)) => format!("admit {}", role.barge_id(number)),
            Self::Admit(None) => "admit".into(),
            Self::Shut(gate) => format!("shut {gate}"),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Keeper {
    pub queue: VecDeque<Job>,
    /// How long the first job has been held up.
    pub held_for: Tick,
    pub own_paddle: f64,
    /// How far it allows the middle paddle to open.
    pub middle_paddle: f64,
    /// The barges outside its gate, longest there first.
    pub waiting: Vec<Manifest>,
    /// Its own calls.
    pub radio: Radio,
}

impl Keeper {
    /// Its present job in words, or `idle`.
    pub fn doing(&self, role: Role) -> String {
        self.queue.front().map_or_else(|| "idle".into(), |job| job.describe(role))
    }

    pub fn has_booked(&self, number: usize) -> bool {
        self.queue.contains(&Job::Admit(Some(number)))
    }

    fn set_paddle(&mut self, gate: Gate, to: f64) {
        *(if gate == Gate::Middle { &mut self.middle_paddle } else { &mut self.own_paddle }) = to;
    }
}

impl Flight {
    /// What a keeper is doing: its first job, or shutting its other gate before that. This interlock keeps the sea from
    /// draining the upper chamber, and spares the top paddle, which is the way to refloat a barge on the middle sill.
    fn task(&self, role: Role) -> Option<Job> {
        let keeper = self.keeper(role);
        let job = *keeper.queue.front()?;
        let (other, paddle) = match job {
            Job::Paddle { gate: Gate::Top, .. } | Job::Paddle { to: 0.0, .. } | Job::Admit(_) | Job::Shut(_) => {
                return Some(job);
            }
            _ if job.gate() == Some(Gate::Middle) => (role.gate(), keeper.own_paddle),
            _ => (Gate::Middle, keeper.middle_paddle),
        };
        let is_tight = self.state(other) == GateState::Shut && (paddle == 0.0 || other == Gate::Top);
        Some(if is_tight { job } else { Job::Shut(other) })
    }

    fn is_opening_middle(&self, role: Role, tick: Tick) -> bool {
        matches!(self.task(role), Some(Job::Open { gate: Gate::Middle, at }) if at.is_none_or(|at| at <= tick))
    }

    /// What holds up a keeper's first job, as a clause.
    pub fn hindrance(&self, role: Role, tick: Tick) -> Option<&'static str> {
        const SWINGING: &str = "the gate is swinging";
        let levelling = |gate| match gate {
            _ if self.paddle(gate) > 0.0 => "the water is still levelling",
            Gate::Middle if self.keeper(role).middle_paddle > 0.0 => "your partner has yet to open the middle paddle",
            _ => "your paddle is shut, so the water cannot level: send clear, then paddle first",
        };
        match self.task(role)? {
            Job::Paddle { gate, head, .. } => (self.water.head(gate).abs() > head?).then(|| levelling(gate)),
            Job::Open { gate, at } => match self.state(gate) {
                GateState::Open => None,
                GateState::Opening | GateState::Shutting => Some(SWINGING),
                GateState::Shut if self.water.head(gate).abs() > LEVEL => Some(levelling(gate)),
                GateState::Shut if at.is_some_and(|at| tick < at) => Some("its time has not come"),
                GateState::Shut => (gate == Gate::Middle && !self.is_opening_middle(role.partner(), tick))
                    .then_some("your partner has yet to open the middle gate"),
            },
            Job::Admit(_) if self.state(role.gate()) == GateState::Opening => Some(SWINGING),
            Job::Admit(_) => {
                let leaving = self.occupant(role, role.chamber()).filter(|barge| barge.basin != role.chamber());
                leaving.map(|_| "a barge is passing")
            }
            Job::Shut(gate) => match self.state(gate) {
                GateState::Shut => None,
                GateState::Opening | GateState::Shutting => Some(SWINGING),
                GateState::Open => self
                    .barges
                    .iter()
                    .find(|barge| barge.is_in_the_way(gate, &self.world))
                    .map(|barge| if barge.aground.is_some() { "a barge is aground" } else { "a barge is passing" }),
            },
        }
    }

    /// Both keepers work for a tick. They judge from the same moment, so neither acts first.
    pub fn work(&mut self, tick: Tick, events: &mut Events) {
        for (role, task, hindrance) in Role::BOTH.map(|role| (role, self.task(role), self.hindrance(role, tick))) {
            let Some((task, &job)) = task.zip(self.keeper(role).queue.front()) else { continue };
            let seat = Audience::Seat(role.seat(self.side));
            let is_done = hindrance.is_none() && self.perform(role, task, events) && task == job;
            let keeper = &mut self.keepers[role as usize];
            keeper.held_for += 1;
            if is_done {
                keeper.queue.pop_front();
                keeper.held_for = 0;
                if keeper.queue.is_empty() {
                    events.alert(seat, "Your queue is empty.");
                }
            } else if let Some(why) = hindrance.filter(|_| keeper.held_for == STALLED) {
                events.alert(seat, format!("Your {} is held up: {why}.", job.describe(role)));
            }
        }
    }

    /// Does a job that nothing holds up. Returns whether it is finished: a gate has yet to swing.
    fn perform(&mut self, role: Role, job: Job, events: &mut Events) -> bool {
        match job {
            Job::Paddle { gate, to, .. } => {
                let is_first = gate == Gate::Middle && to > 0.0 && self.keeper(role).middle_paddle == 0.0;
                if is_first && self.keeper(role.partner()).queue.is_empty() {
                    let partner = Audience::Seat(role.partner().seat(self.side));
                    events.alert(partner, "Your partner is ready at the middle paddle.");
                }
                self.keepers[role as usize].set_paddle(gate, to);
                true
            }
            Job::Open { gate, .. } if self.gates[gate as usize].swing == SWING => true,
            Job::Open { gate, .. } => {
                self.gates[gate as usize].to_open = true;
                false
            }
            Job::Admit(number) => {
                if let Err(why) = self.admit(role, number) {
                    let seat = Audience::Seat(role.seat(self.side));
                    events.alert(seat, format!("Dropped {}: {why}.", job.describe(role)));
                }
                true
            }
            Job::Shut(gate) => {
                self.keepers[role as usize].set_paddle(gate, 0.0);
                // Consent to the middle lasts for one passage.
                if gate == Gate::Middle && self.state(gate) == GateState::Open {
                    self.keepers[role.partner() as usize].middle_paddle = 0.0;
                }
                self.gates[gate as usize].to_open = false;
                self.state(gate) == GateState::Shut
            }
        }
    }

    fn admit(&mut self, role: Role, number: Option<usize>) -> Result<(), &'static str> {
        if self.state(role.gate()) != GateState::Open {
            return Err("your gate is not open");
        }
        if self.occupant(role, role.chamber()).is_some() {
            return Err("your last barge is still in your chamber");
        }
        let keeper = &mut self.keepers[role as usize];
        let is_meant = |barge: &Manifest| number.map_or(!keeper.has_booked(barge.number), |n| n == barge.number);
        let place = keeper.waiting.iter().position(is_meant).ok_or("no barge is waiting")?;
        self.barges.push(Barge::admit(keeper.waiting.remove(place), &mut self.world, &self.water));
        Ok(())
    }
}
