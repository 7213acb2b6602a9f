//! What a seat may ask, and why it may be refused.

use super::Sluice;
use super::flight::Flight;
use super::gate::{Gate, GateState};
use super::keeper::{Job, Keeper};
use super::radio::BargeCall;
use super::role::Role;
use super::rules::*;
use engine::{Audience, Dice, Events, Field, FieldKind, OrderSpec, Seat, Stale, round, ticks};
use serde::{Deserialize, Serialize};

/// A job for a keeper, or a radio call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    /// Set a paddle.
    Paddle {
        /// Whose paddle.
        gate: Gate,
        /// From 0, shut, to 1.
        to: f64,
        /// First wait until the head is no more than this.
        #[serde(skip_serializing_if = "Option::is_none")]
        head: Option<f64>,
    },
    /// Open a gate when it is level.
    Open {
        /// Which.
        gate: Gate,
        /// Not before this clock.
        #[serde(skip_serializing_if = "Option::is_none")]
        at: Option<f64>,
    },
    /// Call a waiting barge in.
    Admit {
        /// Its id, if not the first in line.
        #[serde(skip_serializing_if = "Option::is_none")]
        barge: Option<String>,
    },
    /// Shut a gate and its paddle when barges have passed.
    Shut {
        /// Which.
        gate: Gate,
    },
    /// Empty the queue.
    Clear,
    /// Tell the partner how deep the caller's sill will be.
    Depth {
        /// When, on the clock.
        at: f64,
        /// How deep.
        metres: f64,
    },
    /// Tell the partner of one of the caller's barges.
    Barge {
        /// Its id.
        barge: String,
        /// Its cargo.
        tonnes: f64,
        /// How deep it floats.
        draught: f64,
    },
}

const fn up_to(max: f64) -> FieldKind {
    FieldKind::Number { min: 0.0, max }
}

const GATE: Field = Field::required("gate", FieldKind::Choice(&["top", "middle", "bottom"]), "which");

pub(super) const SPECS: &[OrderSpec] = &[
    OrderSpec {
        name: "paddle",
        about: "Sets a gate's paddle. The middle one opens to the lesser of the two keepers' settings.",
        fields: &[
            GATE,
            Field::required("to", up_to(1.0), "0 is shut"),
            Field::optional("head", up_to(9.0), "first wait until the head is down to this"),
        ],
        example: r#"{"do":"paddle","gate":"middle","to":0.4}"#,
    },
    OrderSpec {
        name: "open",
        about: "Opens a gate when level; the middle, when both keepers have reached this job.",
        fields: &[GATE, Field::optional("at", up_to(300.0), "not before this clock, unless the gate is open already")],
        example: r#"{"do":"open","gate":"middle"}"#,
    },
    OrderSpec {
        name: "admit",
        about: "Calls a waiting barge in. Dropped if your gate is shut or your last barge is still in your chamber.",
        fields: &[Field::optional("barge", FieldKind::Label, "by default the first in waiting")],
        example: r#"{"do":"admit","barge":"d3"}"#,
    },
    OrderSpec {
        name: "shut",
        about: "Shuts a gate and its paddle once barges have passed. Either keeper can shut the middle.",
        fields: &[GATE],
        example: r#"{"do":"shut","gate":"middle"}"#,
    },
    OrderSpec {
        name: "clear",
        about: "Drops all your jobs at once. Paddles stay as they are.",
        fields: &[],
        example: r#"{"do":"clear"}"#,
    },
    OrderSpec {
        name: "depth",
        about: "Radio: the depth you expect at your own gate. Send one for each time.",
        fields: &[Field::required("at", up_to(420.0), "clock"), Field::required("metres", up_to(9.0), "depth")],
        example: r#"{"do":"depth","at":40,"metres":1.85}"#,
    },
    OrderSpec {
        name: "barge",
        about: "Radio: describes a barge that you admit.",
        fields: &[
            Field::required("barge", FieldKind::Label, "which"),
            Field::required("tonnes", up_to(300.0), "cargo"),
            Field::required("draught", up_to(9.0), "metres"),
        ],
        example: r#"{"do":"barge","barge":"d3","tonnes":120,"draught":1.9}"#,
    },
];

impl Sluice {
    pub(super) fn take_order(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        let (side, role, now) = (seat / 2, Role::of(seat), self.second());
        let own = |gate: Gate| {
            let refusal = || format!("the {gate} gate is your partner's: you work {} and middle", role.gate());
            (gate != role.partner().gate()).then_some(gate).ok_or_else(refusal)
        };
        let mut broadcast =
            |call: String| events.tell(Audience::Seat(role.partner().seat(side)), format!("Radio: {call}."));
        let job = match order {
            Order::Paddle { gate, to, head } => {
                Job::Paddle { gate: own(gate)?, to: round(to, 2), head: head.map(|head| round(head, 2).max(LEVEL)) }
            }
            Order::Open { gate, at } => Job::Open { gate: own(gate)?, at: at.map(ticks) },
            Order::Admit { barge } => self.booking(seat, barge)?,
            Order::Shut { gate } => Job::Shut(own(gate)?),
            Order::Clear => {
                let keeper = self.keeper_mut(seat);
                keeper.queue.clear();
                keeper.held_for = 0;
                return Ok(());
            }
            Order::Depth { at, metres } => {
                let (at, depth) = (at.round() as u32, round(metres, 2));
                if at < now {
                    return Err(format!("the clock is past {at}: call a time after {now}").into());
                }
                broadcast(format!("depth {depth} at {at}"));
                self.keeper_mut(seat).radio.call_depth(now, at, depth);
                return Ok(());
            }
            Order::Barge { barge: id, tonnes, draught } => {
                let Flight { barges, keepers, .. } = &mut self.flights[side];
                let Keeper { waiting, queue, radio, .. } = &mut keepers[role as usize];
                // `None` for a barge that has gone, and otherwise whether it is admitted or about to be.
                let is_taken = |id: &str| {
                    let is_admitted =
                        barges.iter().any(|barge| barge.manifest.role == role && barge.manifest.id() == id);
                    let outside = waiting.iter().find(|barge| barge.id() == id);
                    let is_booked = outside.map(|barge| queue.contains(&Job::Admit(Some(barge.number))));
                    is_admitted.then_some(true).or(is_booked)
                };
                if is_taken(&id).is_none() {
                    return Err(format!("{id} has left or is not yours: name a barge from waiting or in_flight").into());
                }
                let (tonnes, draught) = (tonnes.round() as u32, round(draught, 2));
                broadcast(format!("{id} has {tonnes} t, draught {draught}"));
                radio.call_barge(BargeCall { id, tonnes, draught }, is_taken);
                return Ok(());
            }
        };
        let queue = &mut self.keeper_mut(seat).queue;
        if queue.len() == MAX_QUEUE {
            return Err(format!("your queue is full at {MAX_QUEUE} jobs: let some finish, or send clear first").into());
        }
        queue.push_back(job);
        Ok(())
    }

    fn bookings(&self, seat: Seat) -> usize {
        self.keeper(seat).queue.iter().filter(|job| matches!(job, Job::Admit(_))).count()
    }

    fn booking(&self, seat: Seat, id: Option<String>) -> Result<Job, Stale> {
        if self.bookings(seat) == MAX_BOOKED {
            return Err(
                format!("your queue already admits {MAX_BOOKED} barges: let one in, or send clear first").into()
            );
        }
        let Some(id) = id else { return Ok(Job::Admit(None)) };
        let keeper = self.keeper(seat);
        match keeper.waiting.iter().find(|barge| barge.id() == id) {
            None => Err(format!("{id} is not waiting at your gate: pick an id from waiting").into()),
            Some(barge) if keeper.has_booked(barge.number) => {
                Err(format!("{id} is in your queue: pick another").into())
            }
            Some(barge) => Ok(Job::Admit(Some(barge.number))),
        }
    }

    /// The next kind of job in a keeper's round, with a random barge or setting; a radio call if no job would fit.
    pub(super) fn random_order(&self, seat: Seat, dice: &mut Dice) -> Order {
        let (role, keeper) = (Role::of(seat), self.keeper(seat));
        if keeper.queue.len() == MAX_QUEUE || self.bookings(seat) == MAX_BOOKED {
            let (at, metres) = self.forecast(seat)[dice.below(FORECAST_POINTS)];
            return Order::Depth { at: at.into(), metres };
        }
        let mut paddle = |gate| Order::Paddle { gate, to: round(dice.between(0.3, 1.0), 1), head: None };
        match keeper.queue.back().copied().unwrap_or_else(|| self.last_step(seat)) {
            Job::Paddle { gate, .. } => Order::Open { gate, at: None },
            Job::Open { gate: Gate::Middle, .. } => Order::Shut { gate: Gate::Middle },
            Job::Open { .. } => {
                let free: Vec<_> = keeper.waiting.iter().filter(|barge| !keeper.has_booked(barge.number)).collect();
                Order::Admit { barge: dice.pick(&free).map(|barge| barge.id()) }
            }
            Job::Admit(_) => Order::Shut { gate: role.gate() },
            Job::Shut(Gate::Middle) => paddle(role.gate()),
            Job::Shut(_) => paddle(Gate::Middle),
        }
    }

    /// The step of the round that an idle keeper seems to have done last.
    fn last_step(&self, seat: Seat) -> Job {
        let (flight, role, keeper) = (&self.flights[seat / 2], Role::of(seat), self.keeper(seat));
        let (gate, is_loaded) = (role.gate(), flight.occupant(role, role.chamber()).is_some());
        match (flight.state(gate), flight.state(Gate::Middle)) {
            (_, GateState::Open) => Job::Open { gate: Gate::Middle, at: None },
            (GateState::Open, _) if is_loaded => Job::Admit(None),
            (GateState::Open, _) => Job::Open { gate, at: None },
            _ if keeper.own_paddle > 0.0 => Job::Paddle { gate, to: keeper.own_paddle, head: None },
            _ if keeper.middle_paddle > 0.0 => Job::Paddle { gate: Gate::Middle, to: keeper.middle_paddle, head: None },
            _ if is_loaded => Job::Shut(gate),
            _ => Job::Shut(Gate::Middle),
        }
    }
}
