//! The fold from results to ledger rows.

use crate::standing::{PROVISIONAL_MATCHES, is_provisional};
use crate::{Level, Rating, Standing};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use utoipa::ToSchema;

const LEAST_WEIGHT: f64 = 0.25;
const ABOVE_ANCHOR: f64 = 100.0;

/// The standings of one game, by harness.
pub type Standings = HashMap<String, Standing>;

/// A rated match: everything that its ledger rows are computed from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct RatedResult {
    /// Its place in the ledger. A voided match leaves a gap.
    pub seq: i64,
    /// The match.
    #[serde(rename = "match")]
    pub match_id: String,
    /// The game.
    pub game: String,
    /// When it was rated. Never earlier than the result before.
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    /// Who played, by seat.
    pub seats: Vec<ResultSeat>,
}

/// One seat of a rated match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct ResultSeat {
    /// The harness.
    pub harness: String,
    /// Its owner.
    pub owner: String,
    /// Its level, if it is a house bot.
    pub house: Option<Level>,
    /// The side that it played for.
    pub side: usize,
    /// 1 for a win, 0.5 for a draw, 0 for a loss.
    pub score: f64,
    /// Whether it gave no game order. It then gets no row, but counts in its side's composite.
    pub idle: bool,
}

/// One harness's update from one match, with every input, so that it can be checked by hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct LedgerRow {
    /// The result's place in the ledger.
    pub seq: i64,
    /// The match.
    #[serde(rename = "match")]
    pub match_id: String,
    /// The harness.
    pub harness: String,
    /// The game.
    pub game: String,
    /// When it was rated.
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    /// The rating before.
    pub r_before: f64,
    /// The deviation before, inflated for the days since the last match.
    pub rd_before: f64,
    /// Earlier rated matches in this game.
    pub matches_before: u32,
    /// The opposing side's composite rating.
    pub opponent_r: f64,
    /// The opposing side's composite deviation.
    pub opponent_rd: f64,
    /// The opposing owner, or null against the house.
    pub rival_owner: Option<String>,
    /// Which meeting with that owner in 24 hours this was, from 1.
    pub meeting: Option<u32>,
    /// The expected score.
    pub expected: f64,
    /// The score made.
    pub score: f64,
    /// The factor on the change in rating.
    pub weight: f64,
    /// The limit that cut the gain, or null.
    pub cap: Option<f64>,
    /// The rating after.
    pub r_after: f64,
    /// The deviation after.
    pub rd_after: f64,
}

/// Rates one result from the standings before it, and moves them on. One row for each owner's harness that played.
pub fn rate(standings: &mut Standings, result: &RatedResult) -> Vec<LedgerRow> {
    let mut rows: Vec<LedgerRow> = Vec::new();
    for seat in result.seats.iter().filter(|seat| seat.house.is_none() && !seat.idle) {
        if rows.iter().all(|row| row.harness != seat.harness) {
            rows.push(row_for(seat, standings, result));
        }
    }
    for row in &rows {
        standings.entry(row.harness.clone()).or_default().record(row);
    }
    rows
}

fn row_for(seat: &ResultSeat, standings: &Standings, result: &RatedResult) -> LedgerRow {
    let newcomer = Standing::default();
    let standing_of = |seat: &ResultSeat| standings.get(&seat.harness).unwrap_or(&newcomer);
    let rating_of = |seat: &ResultSeat| {
        let standing = standing_of(seat);
        seat.house.map_or_else(|| standing.rating.after_idle(standing.idle_days(result.at)), Level::rating)
    };
    let rivals = || result.seats.iter().filter(|other| other.side != seat.side);
    let (standing, before) = (standing_of(seat), rating_of(seat));
    let opponent = Rating::composite(&rivals().map(rating_of).collect::<Vec<_>>());
    let expected = before.expected(opponent);
    let gains = seat.score > expected;

    let owners = rivals().filter(|rival| rival.house.is_none());
    let most_met = owners.map(|rival| (standing.meeting(&rival.owner, result.at), &rival.owner)).max();
    let weight = match most_met {
        Some((meeting, _)) => LEAST_WEIGHT.max(1.0 / f64::from(meeting)),
        None if gains && !is_provisional(before.rd, standing.matches) => LEAST_WEIGHT,
        None => 1.0,
    };
    let after = before.updated(opponent, seat.score, weight);
    let anchor = if standing.matches < PROVISIONAL_MATCHES { Level::Great.anchor() } else { opponent.r };
    let cap = Some(anchor + ABOVE_ANCHOR).filter(|&cap| most_met.is_none() && gains && after.r > cap);

    LedgerRow {
        seq: result.seq,
        match_id: result.match_id.clone(),
        harness: seat.harness.clone(),
        game: result.game.clone(),
        at: result.at,
        r_before: before.r,
        rd_before: before.rd,
        matches_before: standing.matches,
        opponent_r: opponent.r,
        opponent_rd: opponent.rd,
        rival_owner: most_met.map(|(_, owner)| owner.clone()),
        meeting: most_met.map(|(meeting, _)| meeting),
        expected,
        score: seat.score,
        weight,
        cap,
        r_after: cap.map_or(after.r, |cap| cap.max(before.r)),
        rd_after: after.rd,
    }
}

impl LedgerRow {
    /// Why this weight, and why this cap, in a sentence.
    pub fn explain(&self) -> String {
        let weight = match self.meeting {
            Some(1) => "Full weight, as the first match against this owner in 24 hours".into(),
            Some(nth) => format!("Weight {:.2}, as match {nth} against this owner in 24 hours", self.weight),
            None if is_provisional(self.rd_before, self.matches_before) => {
                "Full weight, as a house match while the rating is provisional".into()
            }
            None if self.weight < 1.0 => "Quarter weight, as an established rating's gain against the house".into(),
            None => "Full weight, as an established rating's loss of points to the house".into(),
        };
        let Some(cap) = self.cap else { return format!("{weight}.") };
        let limit = if self.matches_before < PROVISIONAL_MATCHES {
            "the most that the house gives in a harness's first five matches"
        } else {
            "100 above this house opponent's anchor"
        };
        let effect =
            if self.r_before >= cap { "no gain, since the rating was already at or past" } else { "the gain stops at" };
        format!("{weight}; {effect} {cap:.0}, {limit}.")
    }
}
