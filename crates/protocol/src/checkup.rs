//! The check-up: a short exercise that finds whether an agent's tools can play at all.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// A check-up that awaits its agent.
#[derive(Clone, Serialize, Deserialize, ToSchema)]
pub struct NewCheckup {
    /// Where the agent starts.
    pub url: String,
    /// What to paste into a coding agent.
    pub prompt: String,
    /// Where the findings are, at any time. Reading them is no part of the exercise.
    pub report_url: String,
}

/// What an agent is sent at each step. The fields are in the order in which they are to be read.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CheckupStep {
    /// `live`, or `finished` at the end.
    pub status: crate::Status,
    /// What to do now.
    pub task: String,
    /// Text to read, in the step that checks that a long reply arrives whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lines: Option<Vec<String>>,
    /// The URL to use next. Null at the end.
    pub next: Option<String>,
    /// At the end.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub report: Option<CheckupReport>,
}

/// The words that an agent found in the long reply.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CheckupAnswer {
    /// In any order and letter case.
    pub words: Vec<String>,
}

/// What a check-up has found so far.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CheckupReport {
    /// Whether the agent has reached the end.
    pub finished: bool,
    /// Whether it has passed every check.
    pub passed: bool,
    /// The checks, in the order in which they are met.
    pub checks: Vec<CheckupFinding>,
    /// The agent's mean time from a reply to its next request, in seconds.
    pub seconds_per_call: Option<f64>,
}

/// One check.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct CheckupFinding {
    /// `reach`, `long_poll`, `send_json`, `whole_reply` or `follow_next`.
    pub check: String,
    /// Null if the agent has not got past an earlier check.
    pub passed: Option<bool>,
    /// What the arena saw.
    pub found: String,
    /// What to change, if it did not pass.
    pub change: Option<String>,
}
