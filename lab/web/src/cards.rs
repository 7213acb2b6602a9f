//! Matches in brief: who plays, and how they stand.

use crate::veil;
use crate::visit::Lab;
use anyhow::Result;
use engine::{Ref, SeatInfo};
use lab_analysis::Grader;
use lab_match::{Match, SeatSpec};
use lab_store::Among;
use serde::Deserialize;
use serde_json::{Value, json};

const MATCHES_LISTED: usize = 50;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MatchesQuery {
    run: Option<Ref>,
    last: Option<usize>,
}

/// What anyone may know of a match.
pub fn card(lab: &Lab, record: &Match) -> Result<Value> {
    let Match { spec, started, is_finished, outcome, spend, .. } = record;
    let game = spec.code()?;
    let seat = |(number, (seat, info)): (usize, (&SeatSpec, &SeatInfo))| json!({"seat": number, "side": info.side, "role": info.role, "name": seat.name, "plays": seat.plays});
    let seats: Vec<Value> = spec.seats.iter().zip(game.kind.info.seats).enumerate().map(seat).collect();
    Ok(json!({
        "ref": spec.reference, "game": spec.game.name, "seats": seats, "clock": spec.clock, "pool": spec.pool,
        "run": spec.run, "parent": spec.parent, "started": started, "outcome": outcome, "spend": spend,
        "is_finished": is_finished, "is_live": is_live(lab, record), "is_veiled": veil::is_veiled(record),
        "is_turn_based": game.is_turn_based, "has_oracle": veil::has_oracle(record)?, "grader": Grader::usual(&spec.game),
    }))
}

pub fn is_live(lab: &Lab, record: &Match) -> bool {
    !record.is_finished && record.spec.run.as_ref().is_some_and(|run| lab.bench.store().is_claimed(run))
}

/// The newest matches that this build can play, of one run or of all.
pub fn matches(lab: &Lab, MatchesQuery { run, last }: MatchesQuery) -> Result<Vec<Value>> {
    let newest = lab.bench.store().newest::<Match>(run.as_ref().map_or(Among::Shelved, Among::Owner));
    let playable = newest.filter(|record| record.as_ref().map_or(true, |record| record.spec.code().is_ok()));
    playable.take(last.unwrap_or(MATCHES_LISTED)).map(|record| card(lab, &record?)).collect()
}
