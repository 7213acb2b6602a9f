//! What is asked of whoever fills a seat, and what they answer.

use crate::Trace;
use anyhow::Result;
use engine::{Event, Ref, Score, Tick, waiting_time};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};

/// One order, as the game's rulebook describes it.
pub type Action = Value;

/// Anything that fills a seat: a person's browser, a bot, an agent.
pub trait Seat: Send {
    /// Answers one turn. An error is never the player's fault: the match stops, and can be resumed.
    fn decide(&mut self, turn: &Turn) -> Result<Decision>;
}

/// One seat's turn.
pub struct Turn<'a> {
    /// The address of the decision: `match:…/step/41/seat/1`.
    pub at: Ref,
    /// What the seat is shown.
    pub request: &'a Request,
    /// Who says whether an answer will do.
    pub referee: &'a dyn Referee,
}

/// All that a seat may know when it is asked.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    /// The moment.
    pub tick: Tick,
    /// Seconds of play left.
    pub time_left: f64,
    /// The totals, as far as it may know them.
    pub score: Score,
    /// The game's view.
    pub view: Box<RawValue>,
    /// What it has been told since it was last asked.
    pub events: Vec<Event>,
    /// Why some of its last orders were skipped.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub skipped: Vec<String>,
}

/// What the table will tell a seat before it commits itself. None of it is secret from that seat.
pub trait Referee: Sync {
    /// A legal order, drawn at random.
    fn example(&self) -> Action;

    /// The orders in their written form, or why they are of no use: one is malformed, or none would be taken.
    fn check(&self, orders: &[Action]) -> Result<Vec<Action>, String>;
}

/// A seat's answer.
#[derive(Default)]
pub struct Decision {
    /// Its orders. None if it had no usable answer.
    pub orders: Vec<Action>,
    /// A bot's reaction time, which passes under either clock.
    pub reaction: Option<Tick>,
    /// How an agent came to it.
    pub trace: Option<Trace>,
}

impl Decision {
    /// The answer of a seat that gives no more orders: the longest wait.
    pub fn sitting_out(trace: Option<Trace>) -> Self {
        Self { orders: vec![wait(600.0)], reaction: None, trace }
    }
}

/// The order that lets so many seconds pass.
pub fn wait(seconds: f64) -> Action {
    json!({"do": "wait", "seconds": seconds})
}

/// The time that some orders ask to wait.
pub fn rest(orders: &[Action]) -> Tick {
    waiting_time(orders).unwrap_or(0)
}
