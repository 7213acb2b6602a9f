//! What a seat may ask, and why it may be refused.

use super::floor::Point;
use super::parcel::Tag;
use super::rules::*;
use super::{Rush, docks};
use engine::{Dice, Field, FieldKind, OrderSpec, Seat, Stale, round};
use serde::{Deserialize, Serialize};
use std::fmt;

/// An order to a cart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    /// Drive to a parcel and take it.
    Fetch {
        /// Its id.
        parcel: String,
    },
    /// Drive to a dock and unload.
    Deliver {
        /// Its id.
        dock: String,
    },
    /// Drive to a place, through the rival if need be.
    Goto {
        /// Metres east of the middle.
        x: f64,
        /// Metres north of the middle.
        y: f64,
    },
    /// Empty the queue.
    Clear,
}

const fn within(half: f32) -> FieldKind {
    FieldKind::Number { min: -half as f64, max: half as f64 }
}

pub(super) const SPECS: &[OrderSpec] = &[
    OrderSpec {
        name: "fetch",
        about: "Drives to a parcel and takes it. One on the belt is waited for.",
        fields: &[Field::required("parcel", FieldKind::Label, "which parcel")],
        example: r#"{"do":"fetch","parcel":"p4821"}"#,
    },
    OrderSpec {
        name: "deliver",
        about: "Drives to a dock and unloads the whole cart. A dock that is about to open is waited for.",
        fields: &[Field::required("dock", FieldKind::Label, "which dock")],
        example: r#"{"do":"deliver","dock":"b"}"#,
    },
    OrderSpec {
        name: "goto",
        about: "Drives to a place, or as near as the cart fits. Unlike fetch and deliver, it does not swerve round the \
                rival.",
        fields: &[
            Field::required("x", within(HALF_WIDTH), "metres east"),
            Field::required("y", within(HALF_DEPTH), "metres north"),
        ],
        example: r#"{"do":"goto","x":-2,"y":0.5}"#,
    },
    OrderSpec {
        name: "clear",
        about: "Drops every job, the present one too. Put it first in a call to replace your plan.",
        fields: &[],
        example: r#"{"do":"clear"}"#,
    },
];

/// An order in a cart's queue.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Job {
    Fetch(Tag),
    Deliver(usize),
    Goto(Point),
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fetch(tag) => write!(f, "fetch {tag}"),
            Self::Deliver(dock) => write!(f, "deliver {}", docks::name(*dock)),
            Self::Goto(to) => write!(f, "goto {},{}", round(to.x, 1), round(to.y, 1)),
        }
    }
}

impl Rush {
    pub(super) fn take_order(&mut self, seat: Seat, order: Order) -> Result<(), Stale> {
        let job = match order {
            Order::Fetch { parcel } => self.fetch_job(seat, &parcel)?,
            Order::Deliver { dock } => self.deliver_job(&dock)?,
            Order::Goto { x, y } => Job::Goto(self.floor.standing_room(Point::new(x as f32, y as f32))),
            Order::Clear => {
                self.carts[seat].queue.clear();
                return Ok(());
            }
        };
        let queue = &mut self.carts[seat].queue;
        if queue.len() == MAX_QUEUE {
            return Err(format!("your queue is full at {MAX_QUEUE} jobs: let some finish, or send clear first").into());
        }
        queue.push_back(job);
        Ok(())
    }

    fn fetch_job(&self, seat: Seat, id: &str) -> Result<Job, Stale> {
        let tag = id.strip_prefix('p').and_then(|number| number.parse().ok()).map(Tag);
        let carrier = self.carts.iter().position(|cart| cart.cargo.iter().any(|parcel| Some(parcel.tag) == tag));
        let fault = match (tag.filter(|&tag| self.loose(tag).is_some()), carrier) {
            (Some(tag), _) if !self.carts[seat].queue.contains(&Job::Fetch(tag)) => return Ok(Job::Fetch(tag)),
            (Some(_), _) => "is already in your queue: send clear first to change the order of jobs",
            (None, Some(carrier)) if carrier == seat => "is already on your cart: deliver it",
            (None, Some(_)) => "is on the rival's cart: pick another from parcels",
            (None, None) => "is not in the depot: pick an id from parcels",
        };
        Err(format!("{id} {fault}").into())
    }

    fn deliver_job(&self, id: &str) -> Result<Job, Stale> {
        let known = || self.known_shifts().map(|shift| shift.dock);
        known().find(|&dock| docks::name(dock) == id).map(Job::Deliver).ok_or_else(|| {
            let names: Vec<&str> = known().map(docks::name).collect();
            format!("dock {id} is not open: deliver to {}", names.join(" or ")).into()
        })
    }

    /// A fetch half of the time, else mostly a delivery, with no regard to whether it helps.
    pub(super) fn random_order(&self, seat: Seat, dice: &mut Dice) -> Order {
        let queue = &self.carts[seat].queue;
        if queue.len() == MAX_QUEUE {
            return Order::Clear;
        }
        let tags = self.parcels.iter().map(|parcel| parcel.tag);
        let unclaimed: Vec<Tag> = tags.filter(|&tag| !queue.contains(&Job::Fetch(tag))).collect();
        let docks: Vec<usize> = self.known_shifts().map(|shift| shift.dock).collect();
        match (dice.below(6), dice.pick(&unclaimed), dice.pick(&docks)) {
            (0..3, Some(tag), _) => Order::Fetch { parcel: tag.to_string() },
            (3..5, _, Some(&dock)) => Order::Deliver { dock: docks::name(dock).into() },
            _ => {
                let [x, y] = [HALF_WIDTH, HALF_DEPTH].map(|half| round(dice.between(-1.0, 1.0) * f64::from(half), 0));
                Order::Goto { x, y }
            }
        }
    }
}
