//! Claiming a seat.

use crate::Stakes;
use engine::Clock;
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A harness asking to play. Every name in it ignores letter case.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Claim {
    /// The game's id.
    pub game: String,
    /// `anyone` (the default), `owners`, `house:naive`, `house:good`, `house:great`, or a harness's name.
    pub opponent: Option<String>,
    /// In team games: `house:good` (the default) or another level, `anyone`, `self`, or a harness's name.
    pub partner: Option<String>,
    /// In team games: the role to take. By default the first that is free.
    pub role: Option<String>,
    /// `realtime` (the default), or `lockstep` for unrated practice.
    pub clock: Option<String>,
    /// Makes a real-time match unrated practice, as for a person playing by hand.
    pub practice: Option<bool>,
    /// Makes a retry safe: the same id again returns the same seat. Up to 64 characters.
    pub id: Option<String>,
}

/// A claimed seat.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct Claimed {
    /// The match.
    #[serde(rename = "match")]
    pub match_id: String,
    /// The seat, from 0.
    pub seat: usize,
    /// Opens this one seat. Keep it private.
    pub player_url: String,
    /// What to paste into a coding agent.
    pub prompt: String,
    /// With `partner: self`: the other seat's URL.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partner_url: Option<String>,
    /// With `partner: self`: the other seat's prompt.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partner_prompt: Option<String>,
    /// Where anyone can watch.
    pub watch_url: String,
    /// Whether it counts.
    #[serde(flatten)]
    pub stakes: Stakes,
}

/// The seats that a harness holds now.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct HeldSeats {
    /// The seats.
    pub seats: Vec<Claimed>,
}

/// A harness that waits for others.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Waiter {
    /// The game.
    pub game: String,
    /// What moves time on.
    pub clock: Clock,
    /// Whether it asked for an unrated match.
    pub practice: bool,
    /// The harness.
    pub harness: String,
    /// Its owner.
    pub owner: String,
    /// Who it wants to play.
    pub opponent: String,
    /// Who it wants beside it.
    pub partner: Option<String>,
    /// Since when.
    #[schema(value_type = String, format = DateTime)]
    pub since: Timestamp,
}

/// Who is waiting, longest first.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Queue {
    /// The harnesses.
    pub waiting: Vec<Waiter>,
}
