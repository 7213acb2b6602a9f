//! What a seat may ask, and which role may ask it.

use super::lane::{Lane, Moment, Role};
use super::radio::Coming;
use super::rules::*;
use engine::{Events, Field, FieldKind, OrderSpec, Stale};
use serde::{Deserialize, Serialize};

/// An order to the launcher or the cart, or a call to the partner.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    /// The thrower queues a throw.
    Throw {
        /// A crate on the dock.
        #[serde(rename = "crate")]
        load: String,
        /// Degrees above level.
        angle: f64,
        /// Metres a second.
        power: f64,
    },
    /// The thrower calls a queued throw.
    Coming {
        /// Its crate.
        #[serde(rename = "crate")]
        load: String,
        /// Where it will come down.
        x: f64,
        /// The wind that `x` allows for.
        wind: f64,
        /// The called ticket that it is meant for.
        #[serde(skip_serializing_if = "Option::is_none")]
        ticket: Option<String>,
    },
    /// The catcher queues a catch.
    Catch {
        /// A called crate; without one, the first throw that was not called.
        #[serde(rename = "crate", skip_serializing_if = "Option::is_none")]
        load: Option<String>,
        /// Where to stand.
        x: f64,
        /// What to set the net for.
        kg: f64,
    },
    /// The catcher queues a delivery.
    Deliver {
        /// The ticket to fill.
        ticket: String,
    },
    /// The catcher calls a ticket.
    Want {
        /// Its id.
        ticket: String,
        /// Where its crate should come down, if not at its bay.
        #[serde(skip_serializing_if = "Option::is_none")]
        x: Option<f64>,
    },
    /// The catcher turns a called crate down.
    Pass {
        /// Its id.
        #[serde(rename = "crate")]
        load: String,
    },
    /// The catcher calls the wind.
    Wind {
        /// Metres a second, away from the launcher.
        speed: f64,
    },
    /// Either role empties its queue.
    Clear {
        /// The only crate whose throw or catch is to go.
        #[serde(rename = "crate", skip_serializing_if = "Option::is_none")]
        load: Option<String>,
    },
}

const fn within((min, max): (f64, f64)) -> FieldKind {
    FieldKind::Number { min, max }
}

const WINDS: (f64, f64) = (-MAX_WIND, MAX_WIND);

pub(super) const SPECS: &[OrderSpec] = &[
    OrderSpec {
        name: "throw",
        about: "Thrower. Queues a throw, which fires once the net is set for it.",
        fields: &[
            Field::required("crate", FieldKind::Label, "from dock"),
            Field::required("angle", within(ANGLE), "degrees above level"),
            Field::required("power", within(POWER), "launch speed, m/s"),
        ],
        example: r#"{"do":"throw","crate":"c3","angle":55,"power":15}"#,
    },
    OrderSpec {
        name: "coming",
        about: "Thrower's call. Shows the catcher a queued throw with its label, power and drift. It may follow that throw in one call.",
        fields: &[
            Field::required("crate", FieldKind::Label, "from queue"),
            Field::required("x", within(RAIL), "where it will come down"),
            Field::required("wind", within(WINDS), "the wind that x allows for"),
            Field::optional("ticket", FieldKind::Label, "from wants: promises it this crate"),
        ],
        example: r#"{"do":"coming","crate":"c3","x":22,"wind":2,"ticket":"t4"}"#,
    },
    OrderSpec {
        name: "catch",
        about: "Catcher. Queues a job: drive to x, set the net and so fire the throw.",
        fields: &[
            Field::optional("crate", FieldKind::Label, "from coming; else the first uncalled throw"),
            Field::required("x", within(RAIL), "the hoop's centre"),
            Field::required("kg", within(NET_KG), "net kg"),
        ],
        example: r#"{"do":"catch","crate":"c3","x":22,"kg":20}"#,
    },
    OrderSpec {
        name: "deliver",
        about: "Catcher. Queues a job: take a crate from the bin to a ticket's bay. It may follow that crate's catch.",
        fields: &[Field::required("ticket", FieldKind::Label, "from tickets")],
        example: r#"{"do":"deliver","ticket":"t4"}"#,
    },
    OrderSpec {
        name: "want",
        about: "Catcher's call. Shows the thrower a ticket, until it is filled or closes.",
        fields: &[
            Field::required("ticket", FieldKind::Label, "from tickets"),
            Field::optional("x", within(RAIL), "where to aim; else its bay"),
        ],
        example: r#"{"do":"want","ticket":"t4"}"#,
    },
    OrderSpec {
        name: "pass",
        about: "Catcher's call. Turns a crate down, and takes back the want that it was promised for.",
        fields: &[Field::required("crate", FieldKind::Label, "from coming")],
        example: r#"{"do":"pass","crate":"c3"}"#,
    },
    OrderSpec {
        name: "wind",
        about: "Catcher's call. Tells the thrower what wind to allow for.",
        fields: &[Field::required("speed", within(WINDS), "m/s")],
        example: r#"{"do":"wind","speed":2}"#,
    },
    OrderSpec {
        name: "clear",
        about: "Either role. Empties your queue.",
        fields: &[Field::optional("crate", FieldKind::Label, "drop only its throw or catch")],
        example: r#"{"do":"clear"}"#,
    },
];

impl Lane {
    pub(super) fn take_order(
        &mut self,
        role: Role,
        order: Order,
        now: Moment,
        events: &mut Events,
    ) -> Result<(), Stale> {
        match (role, order) {
            (Role::Thrower, Order::Throw { load, angle, power }) => self.queue_throw(&load, angle, power),
            (Role::Thrower, Order::Coming { load, x, wind, ticket }) => {
                self.call_coming(&load, Coming { x, wind, passed: false }, ticket.as_deref(), events)
            }
            (Role::Thrower, Order::Clear { load }) => self.clear_throws(load.as_deref()),
            (Role::Thrower, _) => Err("that is the catcher's order: yours are throw, coming and clear".into()),
            (Role::Catcher, Order::Catch { load, x, kg }) => self.queue_catch(load.as_deref(), x, kg),
            (Role::Catcher, Order::Deliver { ticket }) => self.queue_delivery(&ticket),
            (Role::Catcher, Order::Want { ticket, x }) => self.call_want(&ticket, x, now, events),
            (Role::Catcher, Order::Pass { load }) => self.call_pass(&load, events),
            (Role::Catcher, Order::Wind { speed }) => {
                self.call_wind(speed, now, events);
                Ok(())
            }
            (Role::Catcher, Order::Clear { load }) => self.clear_jobs(load.as_deref()),
            (Role::Catcher, _) => {
                Err("that is the thrower's order: yours are catch, deliver, want, pass, wind and clear".into())
            }
        }
    }
}
