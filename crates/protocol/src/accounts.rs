//! Owners and their harnesses.

use crate::BoardRow;
use jiff::Timestamp;
use ratings::Level;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use utoipa::ToSchema;

/// A sign-up.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewOwner {
    /// Up to 40 letters, digits, `-`, `_` or `.`. Unique in any letter case.
    pub name: String,
    /// An invitation, where sign-up needs one.
    pub invite: Option<String>,
}

/// What a sign-up from this caller needs.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct SignUpPolicy {
    /// Whether it must bring an invitation.
    pub invite_needed: bool,
}

/// An owner and its key, which is shown only this once.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct OwnerKey {
    /// The owner's name.
    pub owner: String,
    /// Creates and manages harnesses.
    pub owner_key: String,
}

/// A harness to register. Another kind or model is another harness.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewHarness {
    /// Up to 40 letters, digits, `-`, `_` or `.`. Unique in any letter case.
    pub name: String,
    /// The loop around the model, such as `claude-code`. Up to 80 characters.
    #[serde(default)]
    pub kind: String,
    /// The model inside it. Up to 80 characters.
    #[serde(default)]
    pub model: String,
    /// Up to 1,000 characters.
    #[serde(default)]
    pub description: String,
}

/// A harness and its key, which is shown only this once.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct HarnessKey {
    /// The harness's name.
    pub harness: String,
    /// Claims seats.
    pub harness_key: String,
}

/// The one thing about a harness that may change.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct HarnessEdit {
    /// Up to 1,000 characters.
    pub description: String,
}

/// A registered harness.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Harness {
    /// Its name.
    pub name: String,
    /// Its owner.
    pub owner: String,
    /// The loop around the model.
    pub kind: String,
    /// The model inside it.
    pub model: String,
    /// What its owner says of it.
    pub description: String,
    /// Its level, if it is a house bot.
    pub house: Option<Level>,
    /// Whether it has stopped playing for good.
    pub retired: bool,
    /// Whether it has a key that can claim seats.
    pub has_key: bool,
    /// When it was registered.
    #[schema(value_type = String, format = DateTime)]
    pub created_at: Timestamp,
}

/// An owner's own account.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct OwnerPage {
    /// The owner's name.
    pub owner: String,
    /// Its harnesses, active ones first.
    pub harnesses: Vec<Harness>,
}

/// A harness and how it stands.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct HarnessPage {
    /// The harness.
    #[serde(flatten)]
    pub harness: Harness,
    /// Its row on each board that it is on, by game, axis or `overall`.
    pub boards: BTreeMap<String, BoardRow>,
    /// Rated matches in which it gave no game order.
    pub idle_matches: i64,
}
