//! Knowing that the database's disk takes no more, so that callers are told at once and not left to wait.

use parking_lot::Mutex;
use protocol::ApiError;
use std::time::Instant;

/// SQLite's "full" and "cannot write", and Postgres's "disk full".
const CODES: [&str; 3] = ["13", "778", "53100"];

static LAST_FULL: Mutex<Option<Instant>> = Mutex::new(None);

pub(crate) fn is_full(error: &sqlx::Error) -> bool {
    error.as_database_error().and_then(|error| error.code()).is_some_and(|code| CODES.contains(&&*code))
}

pub(crate) fn note(error: &sqlx::Error) {
    if is_full(error) {
        *LAST_FULL.lock() = Some(Instant::now());
    }
}

pub(crate) fn refusal() -> ApiError {
    ApiError::unavailable("The arena's disk is full or failing, and matches are paused until it is not.")
}

/// The refusal to give, if any write of this process has found no room since `began`.
pub fn disk_refusal_since(began: Instant) -> Option<ApiError> {
    (*LAST_FULL.lock() >= Some(began)).then(refusal)
}
