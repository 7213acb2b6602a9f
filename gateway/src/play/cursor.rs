//! The `after` in a `next` URL: the events and status that a seat has seen, then noise, since some agents take two
//! identical calls for a stuck loop.

use crate::input::Query;
use crate::reply::Result;
use link::Patience;
use protocol::Status;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

/// Under the ten seconds at which one coding agent cuts a command off.
pub const DEFAULT_WAIT: Duration = Duration::from_secs(8);
pub const MAX_WAIT: Duration = Duration::from_secs(25);

pub fn write(events: u32, status: Status) -> String {
    // It goes through every value before it repeats one, in steps that look unrelated.
    static NOISE: LazyLock<AtomicU32> = LazyLock::new(|| u32::from_le_bytes(protocol::keys::random()).into());
    format!("{events}{}{:08x}", &status.name()[..1], NOISE.fetch_add(0x9E37_79B9, Ordering::Relaxed))
}

fn read(cursor: &str) -> Option<(u32, Option<Status>)> {
    let (events, rest) = cursor.split_at(cursor.find(|c: char| !c.is_ascii_digit()).unwrap_or(cursor.len()));
    let status = Status::ALL.iter().copied().find(|status| rest.starts_with(&status.name()[..1]));
    (rest.is_empty() || status.is_some()).then_some((events.parse().ok()?, status))
}

pub fn patience(query: &Query) -> Result<Patience> {
    let seen = query.read("after", "the cursor from \"next\", or left out", read)?;
    let wait = query.read("wait", "seconds from 0 to 25, such as wait=8", |text| {
        let seconds = text.parse::<f64>().ok().filter(|&seconds| seconds >= 0.0)?;
        Some(Duration::from_secs_f64(seconds.min(MAX_WAIT.as_secs_f64())))
    })?;
    let until = query.read("until", "a tick, such as until=300", |text| text.parse().ok())?;
    Ok(Patience {
        events: seen.map(|(events, _)| events),
        status: seen.and_then(|(_, status)| status),
        wait: wait.or((seen.is_some() || until.is_some()).then_some(DEFAULT_WAIT)),
        until,
    })
}
