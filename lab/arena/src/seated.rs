//! A player as it is named, before it is found.

use serde::Deserialize;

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
