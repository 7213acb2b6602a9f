//! The orders that the engine gives every game.

use super::{Field, FieldKind, OrderSpec};
use crate::{Tick, ticks};
use serde_json::Value;

pub(super) const WAIT: OrderSpec = OrderSpec {
    name: "wait",
    about: "Only for the lockstep clock (unrated practice): lets that much time pass, half a second at least, before your next turn.",
    fields: &[Field::required("seconds", FieldKind::Number { min: 0.0, max: 600.0 }, "how long")],
    example: r#"{"do":"wait","seconds":10}"#,
};

pub(super) const RESIGN: OrderSpec = OrderSpec {
    name: "resign",
    about: "Ends the match as a loss for your side.",
    fields: &[],
    example: r#"{"do":"resign"}"#,
};

pub(super) const SAY: OrderSpec = OrderSpec {
    name: "say",
    about: "Free text for your partner's events. Refused unless one owner holds both seats.",
    fields: &[Field::required("text", FieldKind::Text, "what to say")],
    example: r#"{"do":"say","text":"ready"}"#,
};

/// Whether an order, checked or not, carries free text. The engine delivers it to the sender's side; whoever knows the
/// owners must keep it from a stranger's seat.
pub fn is_free_text(order: &Value) -> bool {
    SAY.is_named_by(&order["do"])
}

/// Whether a checked order only passes time.
pub fn is_wait(order: &Value) -> bool {
    order["do"] == WAIT.name
}

/// The time that some checked orders ask to wait, if any does.
pub fn waiting_time(orders: &[Value]) -> Option<Tick> {
    let waits = orders.iter().filter(|order| is_wait(order));
    waits.filter_map(|order| order["seconds"].as_f64()).map(ticks).reduce(|a, b| a + b)
}

/// Whether a checked order gives the match up.
pub fn is_resignation(order: &Value) -> bool {
    order["do"] == RESIGN.name
}
