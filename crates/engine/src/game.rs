//! What a game must define.

use crate::{Dice, Events, OrderSpec, Ref, Seed, Tick, Viewer};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

/// A place at the table, counted from 0.
pub type Seat = usize;

/// A seat's side and job.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct SeatInfo {
    /// The side it plays for, counted from 0.
    pub side: usize,
    /// Its name in the rulebook and in events.
    pub role: &'static str,
}

/// The fixed facts of a game.
#[derive(Debug)]
pub struct GameInfo {
    /// Its name in URLs and records, in lower case.
    pub id: &'static str,
    /// Bumped by any change that alters a replay.
    pub version: &'static str,
    /// One sentence for a newcomer.
    pub summary: &'static str,
    /// What the score counts, such as `kg`.
    pub unit: &'static str,
    /// The seats, in order.
    pub seats: &'static [SeatInfo],
    /// The rating axes that it measures, with its weight on each.
    pub axes: &'static [(&'static str, f64)],
    /// The tick at which play stops; `time_left` counts down to it.
    pub play_ticks: Tick,
    /// The tick by which there must be an outcome, settling included.
    pub max_ticks: Tick,
    /// The orders that a seat may give, besides `wait`, `resign` and, in teams, `say`.
    pub orders: &'static [OrderSpec],
}

impl GameInfo {
    /// This version's address.
    pub fn reference(&self) -> Ref {
        Ref::pinned("game", self.id, self.version)
    }

    /// Whether a side has more than one seat.
    pub fn has_teams(&self) -> bool {
        self.seats.len() > self.sides()
    }

    /// How many sides play.
    pub fn sides(&self) -> usize {
        self.seats.iter().map(|seat| seat.side + 1).max().unwrap_or(0)
    }
}

/// Why a well-formed order no longer fits the world. It is skipped, and the rest of its call goes ahead.
#[derive(Debug, PartialEq)]
pub struct Stale(pub String);

impl<T: Into<String>> From<T> for Stale {
    fn from(reason: T) -> Self {
        Self(reason.into())
    }
}

/// How a match ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// Each seat's score: 1 for a win, 0.5 for a draw, 0 for a loss.
    pub scores: Vec<f64>,
    /// Each side's total, in the game's unit.
    pub totals: Vec<f64>,
    /// What decided it, in a few words.
    pub reason: String,
}

impl Outcome {
    /// The side with the highest total wins; sides within `margin` of it draw with it.
    pub fn highest(info: &GameInfo, totals: Vec<f64>, margin: f64, reason: impl Into<String>) -> Self {
        let best = totals.iter().copied().fold(f64::MIN, f64::max);
        let leads = |side: usize| best - totals[side] <= margin;
        let prize = if (0..totals.len()).filter(|&side| leads(side)).count() == 1 { 1.0 } else { 0.5 };
        let scores = info.seats.iter().map(|seat| if leads(seat.side) { prize } else { 0.0 }).collect();
        Self { scores, totals, reason: reason.into() }
    }
}

/// A deterministic state machine with a clock. Only the [`MatchRunner`](crate::MatchRunner) calls what changes it.
///
/// The state is snapshotted with `postcard`, so it holds no tagged enums and skips no fields.
pub trait Game: Serialize + DeserializeOwned + Send + 'static {
    /// The fixed facts.
    const INFO: &'static GameInfo;

    /// One of `INFO.orders`, tagged by `do`. Its fields are within their stated ranges by the time the game sees it.
    type Order: Serialize + DeserializeOwned;

    /// What a seat reads: short, rounded and meant for a language model.
    type View: Serialize + DeserializeOwned;

    /// Draws the arena.
    fn setup(seed: &Seed) -> Self;

    /// The goal, the world, the view's fields and the scoring, made from the simulation's constants. No strategy.
    fn rules() -> String;

    /// Whether `seat` may decide anything now. The world never waits for one that may not.
    fn requests(&self, seat: Seat) -> bool;

    /// Whether `seat`'s controller has an order to carry out. `None` if it has no queue now, or nothing left to do with
    /// one. Asked after every tick, so it is cheap.
    fn has_work(&self, _seat: Seat) -> Option<bool> {
        None
    }

    /// Takes an order, or changes nothing and says why not. Rivalry is settled in `step`, never by arrival order.
    fn apply(&mut self, seat: Seat, order: Self::Order, events: &mut Events) -> Result<(), Stale>;

    /// Plays one tick. A turn-based game only counts it.
    fn step(&mut self, events: &mut Events);

    /// What `seat` may know.
    fn view(&self, seat: Seat) -> Self::View;

    /// What a renderer draws for `viewer`. It is sent as merge patches, so it holds no nulls and keys what moves by id.
    fn scene(&self, viewer: Viewer) -> impl Serialize;

    /// Each side's total so far, rounded, as far as `viewer` may know it.
    fn totals(&self, viewer: Viewer) -> Vec<f64>;

    /// A random order that `apply` would take now, made only from what `seat` may know. `None` if there is none.
    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Self::Order>;

    /// Whether anyone may know that this order was given.
    fn is_public(order: &Self::Order) -> bool;

    /// Whether the mere moment of this order would give it away. Spectators are told when a seat gave any other.
    fn is_sealed(_order: &Self::Order) -> bool {
        false
    }

    /// Whether the order is play, as opposed to talk. A seat that gives none is idle.
    fn is_play(_order: &Self::Order) -> bool {
        true
    }

    /// The exact values that a checksum covers: enough that any divergence soon shows in it.
    fn fingerprint(&self) -> impl Serialize;

    /// The result, once there is one. Asked after every tick, so it is cheap until then.
    fn outcome(&self) -> Option<Outcome>;
}
