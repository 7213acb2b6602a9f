//! Knowing that the database's disk takes no more, so that callers are told at once and not left to wait.

use parking_lot::Mutex;
use protocol::ApiError;
use std::time::{Duration, Instant};

/// SQLite's "full" and "cannot write", and Postgres's "disk full".
const CODES: [&str; 3] = ["13", "778", "53100"];
/// A worker writes its lease more often than this, so a disk that stays full is known to.
const REMEMBERED: Duration = Duration::from_millis(600);

static LAST_REFUSED: Mutex<Option<Instant>> = Mutex::new(None);

pub(crate) fn note(error: &sqlx::Error) {
    if error.as_database_error().and_then(|error| error.code()).is_some_and(|code| CODES.contains(&&*code)) {
        *LAST_REFUSED.lock() = Some(Instant::now());
    }
}

/// The refusal to give, if one of this process's writes has just found no room.
pub fn disk_refusal() -> Option<ApiError> {
    let is_full = LAST_REFUSED.lock().is_some_and(|refused| refused.elapsed() < REMEMBERED);
    is_full
        .then(|| ApiError::unavailable("The arena's disk is full or failing, and matches are paused until it is not."))
}
