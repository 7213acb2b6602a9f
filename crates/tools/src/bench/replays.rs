//! How fast replays are verified: parsed, hashed and simulated, on one core.

use super::Row;
use anyhow::{Context, Result};
use bots::Driver;
use engine::{Clock, GameKind, Replay, Seed, Spec, seconds};
use protocol::keys::random;
use ratings::Level;
use std::time::Instant;

const MATCHES: usize = 8;

pub fn verification_speed() -> Result<Vec<Row>> {
    let row = |kind: &GameKind| {
        let files = (0..MATCHES).map(|_| Ok(serde_json::to_vec(&bot_match(kind)?)?)).collect::<Result<Vec<_>>>()?;
        let (began, mut played) = (Instant::now(), 0.0);
        for file in &files {
            played += seconds(judge::verify(&games::GAMES, &crate::verify::parse(file)?)?.tick());
        }
        let name = format!("replay verified, {}", kind.info.id);
        Ok(Row::plain(name, (played / began.elapsed().as_secs_f64()).round(), "x real time").at_least(500.0))
    };
    games::GAMES.iter().map(row).collect()
}

/// A fresh match of `great` against `good`.
pub fn bot_match(kind: &GameKind) -> Result<Replay> {
    let (seed, family) = (Seed(random()), bots::family(kind.info.id).context("a game has no bots")?);
    let levels: Vec<Level> =
        kind.info.seats.iter().map(|seat| if seat.side == 0 { Level::Great } else { Level::Good }).collect();
    let drivers =
        levels.iter().enumerate().map(|(seat, &level)| Driver::new(family, level, seat, Seed(random()).dice("noise")));
    let mut ended = judge::play_offline(*kind, &seed, &mut drivers.collect::<Vec<_>>(), |_| {});
    let seats = levels.iter().map(|level| level.harness()).collect();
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
