//! Why a seat scored what it did: whether it was slow, or wrong.

use crate::{Code, Verdict};
use engine::Tick;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use utoipa::ToSchema;

/// The reports of every seat of a finished match.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct MatchReport {
    /// The seats, in order.
    pub seats: Vec<SeatReport>,
}

/// One seat's match. Times are seconds of play. No text in it was written by a player.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct SeatReport {
    /// The seat, from 0.
    pub seat: usize,
    /// Win, draw or loss.
    pub outcome: Verdict,
    /// Its side's total, in the game's unit.
    pub total: f64,
    /// What stands out, a sentence each, the most telling first.
    pub summary: Vec<String>,
    /// How long the match lasted.
    pub seconds: f64,
    /// The time from each state that the seat was sent to the next, or to the end.
    pub between_looks: Option<Spread>,
    /// For each call with orders: the age of the last state that the seat had been sent.
    pub state_age: Option<Spread>,
    /// The time with nothing queued. Null in a game without a queue, or one that the arena no longer runs.
    pub idle_seconds: Option<f64>,
    /// Its orders that were stored, without `wait`.
    pub orders: usize,
    /// Those of them that had gone stale. Null for a game that the arena no longer runs.
    pub skipped: Option<usize>,
    /// The calls that were refused whole, counted by their `error`.
    pub refused: BTreeMap<String, u32>,
    /// Null for a house bot, a match that was resigned, or a game that the arena no longer runs.
    pub estimates: Option<Estimates>,
}

/// A set of times, in seconds of play.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Spread {
    /// How many were measured.
    pub count: u32,
    /// The middle one.
    pub median: f64,
    /// Nine in ten are no longer than this.
    pub p90: f64,
    /// The longest.
    pub longest: f64,
}

/// Estimates, each from one simulation of the same arena in which the other side repeats its logged orders and does
/// not react. Totals are in the game's unit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Estimates {
    /// What cost the most.
    pub finding: Finding,
    /// The total had each call come within two seconds of the state that it was based on. Null in a team game, where
    /// the partner's orders would have changed too, and if over a tenth of the orders would no longer have fitted.
    pub same_orders_sooner: Option<f64>,
    /// The seat's median time between calls with orders, in seconds, and at least two.
    pub pace: f64,
    /// The total of `house:great`'s plan in this seat, at that pace.
    pub house_plan_at_pace: f64,
    /// The total of the same plan, calling every two seconds; or at the seat's pace, if that makes more.
    pub house_plan_quick: f64,
    /// What the quick plan makes beyond both the seat and the plan at its pace; or, if more, what its own orders gain sooner.
    pub lost_to_pace: f64,
    /// What the plan at the seat's pace makes beyond the seat.
    pub lost_to_choices: f64,
}

crate::named! {
    /// What cost a seat more than a tenth of the best total that was made or estimated.
    pub enum Finding {
        /// Its pace.
        Slow = "slow",
        /// Its choices.
        Wrong = "wrong",
        /// Each of them, and neither twice as much as the other.
        SlowAndWrong = "slow_and_wrong",
        /// Nothing that the house's plan can show.
        Neither = "neither",
    }
}

/// What a seat did that the log does not hold. A worker keeps it beside the match's snapshot, so a crash loses the
/// latest few samples and falsifies none.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Trail {
    /// How many times each gap between two looks occurred.
    pub gaps: BTreeMap<Tick, u32>,
    /// By the tick of a call: the age of the seat's last state.
    pub ages: BTreeMap<Tick, Tick>,
    /// Refused calls, by the name of their code.
    pub refused: BTreeMap<String, u32>,
    #[serde(skip)]
    last_look: Option<Tick>,
}

impl Trail {
    /// The seat was sent its state, or the match ended.
    pub fn looked(&mut self, tick: Tick) {
        if let Some(last) = self.last_look.replace(tick).filter(|&last| last < tick) {
            *self.gaps.entry(tick - last).or_default() += 1;
        }
    }

    /// A new call of the seat's was taken.
    pub fn called(&mut self, tick: Tick) {
        if let Some(last) = self.last_look {
            self.ages.entry(tick).or_insert(tick - last);
        }
    }

    /// A call of the seat's was refused whole.
    pub fn refused(&mut self, code: Code) {
        let count = self.refused.entry(code.name().into()).or_default();
        *count = count.saturating_add(1);
    }
}
