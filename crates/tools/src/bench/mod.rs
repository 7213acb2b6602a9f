//! `bench`: this build against its speed targets, with the real games, the real durable log and real sockets.

mod arena;
mod load;
mod memory;
mod replays;

use anyhow::{Context, Result, ensure};
use arena::Arena;
use serde::Serialize;
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

/// How much to measure.
#[derive(clap::Args)]
pub struct BenchFlags {
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
    /// Live matches while latency is measured
    #[arg(long, default_value_t = 200, value_parser = clap::value_parser!(u16).range(1..=2000))]
    matches: u16,
    /// How long latency is measured for
    #[arg(long, default_value_t = 30, value_parser = clap::value_parser!(u8).range(1..=120))]
    seconds: u8,
}

/// One measurement. `peer` and `ratio` are for workloads that another stack runs too.
#[derive(Serialize)]
struct Row {
    name: String,
    ours: f64,
    peer: Option<f64>,
    unit: &'static str,
    ratio: Option<f64>,
    target: Option<f64>,
    ok: bool,
}

impl Row {
    fn plain(name: impl Into<String>, ours: f64, unit: &'static str) -> Self {
        Self { name: name.into(), ours: engine::round(ours, 3), peer: None, unit, ratio: None, target: None, ok: true }
    }

    fn under(self, target: f64) -> Self {
        Self { target: Some(target), ok: self.ours < target, ..self }
    }

    fn at_least(self, target: f64) -> Self {
        Self { target: Some(target), ok: self.ours >= target, ..self }
    }
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

/// The median and the 99th percentile.
fn percentiles(what: &str, mut times: Vec<Duration>) -> Result<[Row; 2]> {
    ensure!(!times.is_empty(), "no {what} was timed; measure for longer");
    times.sort();
    Ok([50, 99]
        .map(|share| Row::plain(format!("{what}, p{share}"), milliseconds(times[times.len() * share / 100]), "ms")))
}

/// The floor under every order: one small write to this folder, synced.
fn disk_syncs() -> Result<[Row; 2]> {
    let mut file = tempfile::tempfile_in(".").context("cannot write to this folder")?;
    let mut sync = || {
        std::thread::sleep(Duration::from_millis(2));
        let began = Instant::now();
        file.write_all(&[0; 4096]).and_then(|()| file.sync_all()).map(|()| began.elapsed())
    };
    percentiles("a bare write synced to disk", (0..500).map(|_| sync()).collect::<Result<_, _>>()?)
}

/// Runs `binary` as an arena on loopback, measures it and prints the rows. Fails if a target is missed.
pub async fn bench(binary: &Path, flags: &BenchFlags) -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build: its figures are not the product's.");
    }
    let mut rows = memory::match_sizes()?;
    rows.extend(replays::verification_speed()?);
    rows.extend(disk_syncs()?);
    let (arena, ready) = Arena::start(binary).await?;
    rows.push(Row::plain("ready after start", milliseconds(ready), "ms").under(1000.0));
    rows.extend(load::latencies(&arena.client, flags.matches.into(), Duration::from_secs(flags.seconds.into())).await?);

    if flags.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
    } else {
        for Row { name, ours, unit, target, ok, .. } in &rows {
            let verdict = target.map(|target| format!("target {target}: {}", if *ok { "met" } else { "MISSED" }));
            println!("{name:48} {ours:>10.2} {unit:12} {}", verdict.unwrap_or_default());
        }
    }
    ensure!(rows.iter().all(|row| row.ok), "a target was missed");
    Ok(())
}
