//! What an operator may do.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

crate::named! {
    /// An admin's act.
    pub enum AdminVerb {
        /// Makes an invitation for one sign-up. The subject says who it is for.
        Invite = "invite",
        /// Shuts an owner's keys out and takes its harnesses off the boards.
        Ban = "ban",
        /// Undoes a ban.
        Unban = "unban",
        /// Takes a rated match out of the ledger.
        Void = "void",
        /// Computes a game's ledger again from its results. The subject is a game or `all`.
        Rebuild = "rebuild",
        /// Hides a comment.
        Hide = "hide",
    }
}

/// One act, as asked for and as kept in the audit log.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct AdminAction {
    /// What to do.
    pub action: AdminVerb,
    /// The owner, match, game or comment that it is done to.
    #[serde(default)]
    pub subject: String,
    /// Why, for the audit log.
    #[serde(default)]
    pub reason: String,
}

/// What came of an act.
#[derive(Serialize, Deserialize, ToSchema)]
pub struct AdminDone {
    /// What happened, in a sentence.
    pub message: String,
    /// The invitation, shown only this once.
    pub invite: Option<String>,
}

/// One line of the audit log.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AdminEntry {
    /// Its place in the log.
    pub seq: i64,
    /// When it was done.
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    /// What was done.
    pub action: AdminVerb,
    /// To what.
    pub subject: String,
    /// Why.
    pub reason: String,
}

/// A page of the audit log, oldest first.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct AdminLog {
    /// The entries.
    pub rows: Vec<AdminEntry>,
    /// The URL of the next page.
    pub next: Option<String>,
}
