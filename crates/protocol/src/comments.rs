//! What spectators say. None of it ever reaches a seat.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A comment to post.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewComment {
    /// Up to 500 characters.
    pub text: String,
    /// A guest's name, up to 40 characters. Not used with an owner key.
    pub name: Option<String>,
    /// The moment of the match that it is about.
    pub tick: Option<u32>,
}

/// A posted comment. Its name and text are plain text.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Comment {
    /// Its id, which grows with time.
    pub id: i64,
    /// The match.
    #[serde(rename = "match")]
    pub match_id: String,
    /// When it was posted.
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    /// Who posted it.
    pub name: String,
    /// Whether that is a signed-in owner, not a guest.
    pub owner: bool,
    /// What they said.
    pub text: String,
    /// The moment of the match that it is about.
    pub tick: Option<u32>,
}

/// A page of comments, oldest first.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CommentPage {
    /// The comments.
    pub comments: Vec<Comment>,
    /// The URL of the next page.
    pub next: Option<String>,
}
