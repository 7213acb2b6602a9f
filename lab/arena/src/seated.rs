//! A player as it is named, before it is found.

use serde::Deserialize;
use std::fmt;

const FORMS: &str = "bot:good, an agent's FILE.toml, model:ID, version:HASH, person:NAME or a published Player's name";

/// A player as a file or a request names it, perhaps with another model for this occasion.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Form")]
pub struct Seated(String);

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a player is its name, or { player = \"NAME\", actor = \"MODEL\" }")]
enum Form {
    Name(String),
    Table {
        #[serde(rename = "kind")]
        _kind: Option<PlayerKind>,
        player: String,
        actor: Option<String>,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum PlayerKind {
    Player,
}

impl From<Form> for Seated {
    fn from(form: Form) -> Self {
        match form {
            Form::Name(player) | Form::Table { player, actor: None, .. } => Self(player),
            Form::Table { player, actor: Some(actor), .. } => Self(format!("{player}+actor={actor}")),
        }
    }
}

impl From<&str> for Seated {
    fn from(typed: &str) -> Self {
        Self(typed.into())
    }
}

impl Seated {
    /// As it would be typed.
    pub fn as_str(&self) -> &str {
        self.0.trim()
    }
}

/// The error of a name that fits no form of player, as against one whose player has a mistake in it.
#[derive(Debug)]
pub(crate) struct NoSuchPlayer(pub String);

impl fmt::Display for NoSuchPlayer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "there is no player {:?}. A player is {FORMS}", self.0)
    }
}
