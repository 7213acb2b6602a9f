//! How fast replays are verified: parsed, hashed and simulated, on one core.

use super::Row;
use anyhow::{Context, Result};
use bots::Driver;
use engine::{Clock, GameKind, MatchRunner, Replay, Seed, Spec, seconds};
use protocol::keys::random;
use ratings::Level;

const MATCHES: usize = 8;

pub fn verification_speed() -> Result<Vec<Row>> {
    let speed = |kind: &GameKind| {
        let files = (0..MATCHES).map(|_| Ok(serde_json::to_vec(&bot_match(kind)?)?)).collect::<Result<Vec<_>>>()?;
        let (began, mut played) = (judge::thread_cpu(), 0.0);
        for file in &files {
            played += seconds(judge::verify(&games::GAMES, &crate::parse_replay(file)?)?.tick());
        }
        Ok((kind.info.id, played / (judge::thread_cpu() - began).as_secs_f64()))
    };
    let speeds = games::GAMES.iter().map(speed).collect::<Result<Vec<_>>>()?;
    let row = |what: &str, speed: f64| Row::plain(format!("replay verified, {what}"), speed.round(), "x real time");
    // The harmonic mean is the speed through an equal time of each.
    let mean = speeds.len() as f64 / speeds.iter().map(|(_, speed)| speed.recip()).sum::<f64>();
    let games = speeds.iter().map(|&(game, speed)| row(game, speed).at_least(500.0));
    Ok(games.chain([row("all games", mean).at_least(2000.0)]).collect())
}

/// A fresh match of `great` against `good`, as it ended.
pub fn great_against_good(kind: &GameKind) -> Result<(Seed, MatchRunner)> {
    let (seed, family) = (Seed(random()), bots::family(kind.info.id).context("a game has no bots")?);
    let drivers =
        levels(kind).enumerate().map(|(seat, level)| Driver::new(family, level, seat, Seed(random()).dice("noise")));
    Ok((seed, judge::play_offline(*kind, &seed, &mut drivers.collect::<Vec<_>>(), |_| {})))
}

fn levels(kind: &GameKind) -> impl Iterator<Item = Level> {
    kind.info.seats.iter().map(|seat| if seat.side == 0 { Level::Great } else { Level::Good })
}

/// The same, as a replay.
pub fn bot_match(kind: &GameKind) -> Result<Replay> {
    let ((seed, mut ended), seats) = (great_against_good(kind)?, levels(kind).map(Level::harness).collect());
    let spec = Spec {
        id: "bench".into(),
        game: kind.info.reference(),
        clock: Clock::Realtime,
        seats,
        seed_hash: seed.commitment(),
    };
    let result = ended.outcome().context("an offline match did not end")?.clone();
    Ok(Replay::seal(spec, seed, ended.take_log(), result))
}
