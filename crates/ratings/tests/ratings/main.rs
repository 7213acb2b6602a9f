//! The rating rules.

mod boards;
mod fold;
mod season;
mod vectors;

use jiff::{SignedDuration, Timestamp};
use ratings::{Level, RatedResult, Rating, ResultSeat, Standing};

fn day(days: f64) -> Timestamp {
    Timestamp::from_second(1_800_000_000).unwrap() + SignedDuration::from_millis((days * 86_400_000.0) as i64)
}

/// `owner/harness`, a bare name that is both, or `house:LEVEL`.
fn seat(name: &str, side: usize, score: f64) -> ResultSeat {
    let house = Level::of_harness(name);
    let (owner, harness) = name.split_once('/').unwrap_or((if house.is_some() { "house" } else { name }, name));
    ResultSeat { harness: harness.into(), owner: owner.into(), house, side, score, idle: false }
}

/// A match in which the first side makes `score`.
fn result(days: f64, first: &[&str], second: &[&str], score: f64) -> RatedResult {
    let seats =
        first.iter().map(|name| seat(name, 0, score)).chain(second.iter().map(|name| seat(name, 1, 1.0 - score)));
    RatedResult { seq: 1, match_id: "m".into(), game: "heft".into(), at: day(days), seats: seats.collect() }
}

fn standing(r: f64, rd: f64, matches: u32, last_day: f64) -> Standing {
    let mut standing = Standing::default();
    (standing.rating, standing.matches, standing.last_at) = (Rating { r, rd }, matches, Some(day(last_day)));
    standing
}
