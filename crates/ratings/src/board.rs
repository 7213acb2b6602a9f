//! Where a harness stands on a board. Computed on every read, never stored.

use crate::standing::{OWNERS_TO_MEET, PROVISIONAL_MATCHES, PROVISIONAL_RD, is_provisional};
use crate::{Rating, Standing};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

/// What the games measure.
pub const AXES: [&str; 3] = ["speed", "smart", "teamwork"];

const INACTIVE_DAYS: f64 = 90.0;
const AXES_FOR_A_NUMBER: usize = 2;

/// Whether a row has a number, and if not, why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = BoardStatus)]
pub enum Status {
    /// Numbered.
    Listed,
    /// Too few matches, or too unsure; on an axis or overall, too few numbered games.
    Provisional,
    /// Established, but mostly or only against the house.
    HouseOnly,
    /// No rated match for 90 days.
    Inactive,
    /// A house bot: a fixed point of the scale.
    Anchor,
}

/// One harness on one board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placing {
    /// What it is sorted by. None on an axis where it has no numbered game.
    pub rating: Option<f64>,
    /// Whether it has a number.
    pub status: Status,
}

/// A harness on one game's board.
pub fn game_placing(standing: &Standing, now: Timestamp) -> Placing {
    let status = if standing.idle_days(now) > INACTIVE_DAYS {
        Status::Inactive
    } else if is_provisional(standing.rating.rd, standing.matches) {
        Status::Provisional
    } else if standing.owners_to_meet() > 0 || standing.owner_matches_to_play() > 0 {
        Status::HouseOnly
    } else {
        Status::Listed
    };
    Placing { rating: Some(standing.rating.r), status }
}

/// A harness on one axis, from its placing in each game and that game's weight on the axis.
pub fn axis_placing(games: impl IntoIterator<Item = (Placing, f64)>) -> Placing {
    let listed = games.into_iter().filter(|(placing, weight)| placing.status == Status::Listed && *weight > 0.0);
    let (sum, weights) = listed.fold((0.0, 0.0), |(sum, weights), (placing, weight)| {
        (sum + weight * placing.rating.unwrap_or_default(), weights + weight)
    });
    let rating = (weights > 0.0).then(|| sum / weights);
    Placing { rating, status: if rating.is_some() { Status::Listed } else { Status::Provisional } }
}

/// A harness overall, from its rating on each axis.
pub fn overall_placing(axes: [Option<f64>; AXES.len()]) -> Placing {
    let rating = axes.iter().map(|axis| axis.unwrap_or(Rating::NEW.r)).sum::<f64>() / AXES.len() as f64;
    let listed = axes.iter().flatten().count() >= AXES_FOR_A_NUMBER;
    Placing { rating: Some(rating), status: if listed { Status::Listed } else { Status::Provisional } }
}

impl Standing {
    /// What it still needs for a number in its game, in a sentence. None if it has one.
    pub fn needs(&self, now: Timestamp) -> Option<String> {
        let more = |count: u32, one: &str, many: &str| {
            (count > 0).then(|| format!("{count} more {}", if count == 1 { one } else { many }))
        };
        let needs: Vec<String> = [
            (self.idle_days(now) > INACTIVE_DAYS).then(|| format!("a rated match within {INACTIVE_DAYS} days")),
            more(PROVISIONAL_MATCHES.saturating_sub(self.matches), "rated match", "rated matches"),
            (self.rating.rd > PROVISIONAL_RD)
                .then(|| format!("a deviation of {PROVISIONAL_RD} or less (now {:.0})", self.rating.rd.ceil())),
            more(self.owners_to_meet(), "rival owner", "rival owners"),
            more(self.owner_matches_to_play(), "match against an owner", "matches against owners"),
        ]
        .into_iter()
        .flatten()
        .collect();
        (!needs.is_empty()).then(|| format!("Needs {}.", needs.join(", ")))
    }

    fn owners_to_meet(&self) -> u32 {
        (OWNERS_TO_MEET - self.owners_met.len()) as u32
    }

    fn owner_matches_to_play(&self) -> u32 {
        (self.matches - self.owner_matches).saturating_sub(self.owner_matches)
    }
}
