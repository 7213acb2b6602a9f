//! What a seat may ask, and why it may be refused.

use super::rules::{DEEPEST, HEAVIEST_TEST, MAX_SIZE, TOP, WIDTHS};
use super::{Material, Member, Point, Span};
use engine::{Audience, Events, Field, FieldKind, OrderSpec, Seat, Stale};
use serde::{Deserialize, Serialize};

const X: FieldKind = FieldKind::Number { min: 0.0, max: WIDTHS[1] as f64 };
const Y: FieldKind = FieldKind::Number { min: -DEEPEST as f64, max: TOP as f64 };

pub(super) const SPECS: &[OrderSpec] = &[
    OrderSpec {
        name: "add",
        about: "Adds a member at once, in place of any between the same two points.",
        fields: &[
            Field::required("material", FieldKind::Choice(&["deck", "timber", "steel", "cable"]), "what it is"),
            Field::required("x1", X, "one end"),
            Field::required("y1", Y, "one end"),
            Field::required("x2", X, "the other"),
            Field::required("y2", Y, "the other"),
            Field::optional("size", FieldKind::Number { min: 1.0, max: MAX_SIZE as f64 }, "whole, default 1"),
        ],
        example: r#"{"do":"add","material":"deck","x1":0,"y1":0,"x2":4,"y2":0,"size":2}"#,
    },
    OrderSpec {
        name: "remove",
        about: "Removes a member, for a full refund.",
        fields: &[
            Field::required("x1", X, "one end"),
            Field::required("y1", Y, "one end"),
            Field::required("x2", X, "the other"),
            Field::required("y2", Y, "the other"),
        ],
        example: r#"{"do":"remove","x1":0,"y1":0,"x2":4,"y2":0}"#,
    },
    OrderSpec {
        name: "clear",
        about: "Removes every member, for a full refund.",
        fields: &[],
        example: r#"{"do":"clear"}"#,
    },
    OrderSpec {
        name: "test",
        about: "Starts a test run of your bridge as it is now. The deck must be complete.",
        fields: &[Field::required("tonnes", FieldKind::Number { min: 1.0, max: HEAVIEST_TEST }, "the truck's mass")],
        example: r#"{"do":"test","tonnes":20}"#,
    },
    OrderSpec {
        name: "done",
        about: "Building ends once both sides are done. A later change or test takes it back.",
        fields: &[],
        example: r#"{"do":"done"}"#,
    },
];

/// An order in SPAN.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    /// Adds a member, or replaces the one between the same points.
    Add {
        /// What it is made of.
        material: Material,
        /// Where it goes.
        #[serde(flatten)]
        line: Line,
        /// Its size, if not 1.
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<f64>,
    },
    /// Removes the member on this line.
    Remove(Line),
    /// Removes every member.
    Clear,
    /// Starts a test run.
    Test {
        /// The truck's mass.
        tonnes: f64,
    },
    /// Offers to end building.
    Done,
}

/// Two points, as an order gives them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    x1: f64,
    y1: f64,
    x2: f64,
    y2: f64,
}

impl Line {
    fn between([[x1, y1], [x2, y2]]: [Point; 2]) -> Self {
        Self { x1: x1.into(), y1: y1.into(), x2: x2.into(), y2: y2.into() }
    }

    fn ends(self) -> Result<[Point; 2], Stale> {
        let (from, to) = ([whole(self.x1)?, whole(self.y1)?], [whole(self.x2)?, whole(self.y2)?]);
        Ok([from.min(to), from.max(to)])
    }
}

fn whole(number: f64) -> Result<i32, Stale> {
    if number.fract() == 0.0 { Ok(number as i32) } else { Err("points and sizes are whole numbers; round them".into()) }
}

impl Order {
    /// The order that adds `member`.
    pub fn add(member: &Member) -> Self {
        Self::Add { material: member.material, line: Line::between(member.ends), size: Some(member.size.into()) }
    }

    /// The order that removes `member`.
    pub fn remove(member: &Member) -> Self {
        Self::Remove(Line::between(member.ends))
    }
}

impl Span {
    pub(super) fn take_order(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        if !self.is_building() {
            return Err("building is over; wait for the trucks".into());
        }
        let side = &mut self.sides[seat];
        match order {
            Order::Add { material, line, size } => {
                let member = Member { ends: line.ends()?, material, size: whole(size.unwrap_or(1.0))? as u32 };
                side.design.admits(&member, &self.site)?;
                side.design.put(member);
            }
            Order::Remove(line) => {
                let found = side.design.find(line.ends()?);
                side.design.members.remove(found.ok_or("no member joins those two points; see members")?);
            }
            Order::Clear => side.design.members.clear(),
            Order::Test { tonnes } => side.start_test(engine::round(tonnes, 1), &self.site)?,
            Order::Done if side.done => {}
            Order::Done => events.tell(Audience::Everyone, format!("{} is done.", side.name())),
        }
        side.done = order == Order::Done;
        Ok(())
    }
}
