//! The record of a match.

use crate::{Outcome, Ref, Seat, Seed, Tick, hash_json};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// What moves time on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clock {
    /// The world moves while seats think.
    #[default]
    Realtime,
    /// The world stands still while a seat thinks.
    Lockstep,
}

/// All that is settled about a match by kickoff.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Spec {
    /// The match's id.
    #[serde(rename = "match")]
    pub id: String,
    /// The game, with its version.
    #[schema(value_type = String)]
    pub game: Ref,
    /// What moves time on.
    pub clock: Clock,
    /// Who has each seat.
    pub seats: Vec<String>,
    /// The [`Seed::commitment`] published at kickoff.
    pub seed_hash: String,
}

/// One accepted call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Act {
    /// When its orders took effect.
    #[schema(value_type = u32)]
    pub tick: Tick,
    /// Who made it.
    #[schema(value_type = u32)]
    pub seat: Seat,
    /// Its name, unique for that seat.
    pub id: String,
    /// Its orders, skipped ones too.
    pub orders: Vec<Value>,
}

/// One entry of a match's log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(untagged, deny_unknown_fields, expecting = "a log entry with tick, seat, id and orders, or tick and checksum")]
pub enum LogEntry {
    /// A seat's call.
    Act(Act),
    /// The state's checksum, after every earlier entry.
    Checksum {
        /// When it was taken.
        #[schema(value_type = u32)]
        tick: Tick,
        /// The hash of the game's fingerprint.
        checksum: String,
    },
}

impl LogEntry {
    /// The call, if this is one.
    pub fn as_act(&self) -> Option<&Act> {
        if let Self::Act(act) = self { Some(act) } else { None }
    }

    /// When the entry was made.
    pub fn tick(&self) -> Tick {
        match self {
            Self::Act(Act { tick, .. }) | Self::Checksum { tick, .. } => *tick,
        }
    }
}

/// A finished match, whole: enough to simulate it again.
#[derive(Clone, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    /// The version of this layout: [`Replay::FORMAT`].
    pub format: u32,
    /// The release that wrote it, which can always simulate it.
    pub release: String,
    /// What was settled by kickoff.
    pub spec: Spec,
    /// The seed, now revealed.
    #[schema(value_type = String)]
    pub seed: Seed,
    /// Every accepted call, and checksums.
    pub log: Vec<LogEntry>,
    /// How it ended.
    pub result: Outcome,
    /// [`Replay::content_hash`].
    pub hash: String,
}

impl Replay {
    /// The layout that this build writes.
    pub const FORMAT: u32 = 1;

    /// Puts the parts together under their hash.
    pub fn seal(spec: Spec, seed: Seed, log: Vec<LogEntry>, result: Outcome) -> Self {
        let release = env!("CARGO_PKG_VERSION").into();
        let mut replay = Self { format: Self::FORMAT, release, spec, seed, log, result, hash: String::new() };
        replay.hash = replay.content_hash();
        replay
    }

    /// SHA-256 over the canonical JSON of every field but `hash`.
    pub fn content_hash(&self) -> String {
        #[derive(Serialize)]
        struct Content<'a> {
            format: u32,
            release: &'a str,
            spec: &'a Spec,
            seed: &'a Seed,
            log: &'a [LogEntry],
            result: &'a Outcome,
        }
        let Self { format, release, spec, seed, log, result, hash: _ } = self;
        hash_json(&Content { format: *format, release, spec, seed, log, result })
    }
}
