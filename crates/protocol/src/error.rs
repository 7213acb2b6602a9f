//! Every refusal. Plain curl hides the status line, so the body says it all.

use engine::Refusal;
use serde::{Deserialize, Serialize};
use std::time::Duration;
use utoipa::ToSchema;

crate::named! {
    /// A stable name for what went wrong.
    pub enum Code {
        /// The body or query is not what the route takes.
        BadRequest = "bad_request",
        /// An order is malformed. The whole call was refused.
        BadOrder = "bad_order",
        /// The key is missing, unknown or revoked.
        BadKey = "bad_key",
        /// The key is good, but not for this.
        Forbidden = "forbidden",
        /// Sign-up needs an unused invitation.
        InviteNeeded = "invite_needed",
        /// There is no such thing.
        NotFound = "not_found",
        /// The route does not take this method.
        WrongMethod = "wrong_method",
        /// The body did not arrive in time.
        TooSlow = "too_slow",
        /// The name belongs to someone else.
        NameTaken = "name_taken",
        /// The id was used for a different request.
        IdReused = "id_reused",
        /// The match has not reached the stage for this.
        TooEarly = "too_early",
        /// The match is past the stage for this.
        TooLate = "too_late",
        /// A lockstep seat has made too many calls between its turns.
        OutOfTurn = "out_of_turn",
        /// The owner holds as many seats or harnesses as it may.
        LimitReached = "limit_reached",
        /// The body is over the size limit.
        TooLarge = "too_large",
        /// Too many requests; see `retry_after`.
        TooFast = "too_fast",
        /// The owner idled or did not show, and its rated claims wait; see `retry_after`.
        CoolingDown = "cooling_down",
        /// The arena has no room now.
        ArenaFull = "arena_full",
        /// A part of the arena is away. The same request may be sent again.
        Unavailable = "unavailable",
    }
}

impl Code {
    /// The HTTP status that goes with it.
    pub fn status(self) -> u16 {
        match self {
            Self::BadRequest | Self::BadOrder => 400,
            Self::BadKey => 401,
            Self::Forbidden | Self::InviteNeeded => 403,
            Self::NotFound => 404,
            Self::WrongMethod => 405,
            Self::TooSlow => 408,
            Self::NameTaken | Self::IdReused | Self::TooEarly | Self::TooLate | Self::OutOfTurn => 409,
            Self::TooLarge => 413,
            Self::TooFast | Self::CoolingDown | Self::LimitReached => 429,
            Self::ArenaFull | Self::Unavailable => 503,
        }
    }

    /// An error with this code.
    pub fn because(self, message: impl Into<String>) -> ApiError {
        ApiError { error: self, message: message.into(), retry_after: None }
    }
}

/// The body of every error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema, thiserror::Error)]
#[error("{message}")]
pub struct ApiError {
    /// What went wrong.
    pub error: Code,
    /// The field at fault and a valid example, or what to do instead.
    pub message: String,
    /// For a limit: whole seconds after which the same request is within it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry_after: Option<u64>,
}

impl ApiError {
    /// Adds the wait, rounded up so that it stays true.
    pub fn retry_in(self, wait: Duration) -> Self {
        Self { retry_after: Some((wait.as_secs_f64().ceil() as u64).max(1)), ..self }
    }

    /// A passing fault on the arena's side.
    pub fn unavailable(what: &str) -> Self {
        Code::Unavailable.because(format!("{what} Retry the same request shortly.")).retry_in(Duration::from_secs(2))
    }

    /// An id that names no match.
    pub fn no_such_match() -> Self {
        Code::NotFound.because("There is no such match.")
    }

    /// Orders that came before kickoff.
    pub fn before_kickoff() -> Self {
        Code::TooEarly.because("The match has not kicked off, and nothing was done. Fetch the state until it is live.")
    }

    /// The engine's refusal of a call, in a match whose ticks last `tick` each.
    pub fn refused(refusal: Refusal, tick: Duration) -> Self {
        match refusal {
            Refusal::Malformed(fault) => Code::BadOrder.because(fault.0),
            Refusal::IdReused => Code::IdReused.because(
                "\"id\" was already used for other orders, and nothing was done. Give each call a new id, or leave it out.",
            ),
            Refusal::TooFast { wait } => Code::TooFast
                .because("A seat may call act about twice a second. Nothing was done. One call may hold many orders.")
                .retry_in(tick * wait),
            Refusal::OutOfTurn => Code::OutOfTurn
                .because("Too many calls between your turns. Nothing was done. Fetch the state until your_turn is true."),
            Refusal::Over => Code::TooLate.because("The match is over, and nothing was done. Fetch the state for the result."),
        }
    }
}
