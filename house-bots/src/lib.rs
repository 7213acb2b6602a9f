//! Seats the house bots and keeps exhibitions on.
//!
//! Invariant: a bot plays through its player URL like anyone, and keeps nothing that another process could not take over.

mod metrics;
mod seat;

pub use metrics::start_metrics;

use client::Client;
use metrics::METRICS;
use protocol::HouseReport;
use protocol::keys::{Secret, new_id};
use std::collections::HashMap;
use std::time::{Duration, Instant};
use telemetry::Readiness;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

const REPORT_EVERY: Duration = Duration::from_millis(150);
/// A gateway that takes longer is given up on, well within the lease.
const REPORT_TIMEOUT: Duration = Duration::from_millis(1500);
/// After this long without a gateway, a process that is stopping takes it that the whole arena is.
const GATEWAY_SILENCE: Duration = Duration::from_secs(3);

/// How a house-bot process is set up.
pub struct Settings {
    /// How many exhibitions of each game to keep on.
    pub exhibitions: usize,
    /// Whether this is the arena's only process, whose matches all stop with it.
    pub alone: bool,
}

/// Plays until `stop`, and then offers its seats to its peers. It plays out those that none takes, as when an upgrade
/// has changed their game's version, unless no gateway is left either.
pub async fn run(arena: Client, secret: &Secret, settings: Settings, ready: Readiness, stop: CancellationToken) {
    let house = arena.with_key(&secret.house_key());
    let games = bots::FAMILIES.iter().map(|family| family.game.reference().to_string()).collect();
    let mut report = HouseReport { host: new_id(), games, exhibitions: settings.exhibitions, leaving: false };
    let (mut tasks, mut playing) = (JoinSet::new(), HashMap::new());
    let (mut complaint, mut heard) = (String::new(), Instant::now());
    loop {
        report.leaving = stop.is_cancelled();
        let duty = timeout(REPORT_TIMEOUT, house.house_duty(&report)).await;
        ready.set(matches!(duty, Ok(Ok(_))) && !report.leaving);
        match duty {
            Ok(Ok(duty)) => {
                (complaint, heard) = (String::new(), Instant::now());
                let mut lost = std::mem::take(&mut playing);
                for seat in duty.seats {
                    let begin = || (!report.leaving).then(|| tasks.spawn(seat::play(arena.clone(), seat.clone())));
                    if let Some(task) = lost.remove(&seat.token).or_else(begin) {
                        playing.insert(seat.token, task);
                    }
                }
                lost.values().for_each(tokio::task::AbortHandle::abort);
                while tasks.try_join_next().is_some() {}
                METRICS.seats.set(playing.len() as i64);
            }
            // Its seats play on meanwhile: a peer that can reach the arena will take them.
            Ok(Err(error)) if complaint != error.to_string() => {
                complaint = error.to_string();
                tracing::warn!(%error, "cannot report for duty");
            }
            _ => {}
        }
        if report.leaving && (settings.alone || playing.is_empty() || heard.elapsed() > GATEWAY_SILENCE) {
            return;
        }
        tokio::time::sleep(REPORT_EVERY).await;
    }
}
