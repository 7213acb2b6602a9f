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
use std::time::Duration;
use telemetry::Readiness;
use tokio::task::JoinSet;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

const REPORT_EVERY: Duration = Duration::from_millis(150);
/// A gateway that takes longer is given up on, well within the lease.
const REPORT_TIMEOUT: Duration = Duration::from_millis(1500);

/// Plays until `stop`, keeping `exhibitions` of each game on, and then gives its seats to its peers.
pub async fn run(arena: Client, secret: &Secret, exhibitions: usize, ready: Readiness, stop: CancellationToken) {
    let house = arena.with_key(&secret.house_key());
    let games = bots::FAMILIES.iter().map(|family| family.game.reference().to_string()).collect();
    let mut report = HouseReport { host: new_id(), games, exhibitions, leaving: false };
    stop.run_until_cancelled(keep_reporting(&house, &arena, &report, &ready)).await;
    report.leaving = true;
    drop(timeout(REPORT_TIMEOUT, house.house_duty(&report)).await);
}

async fn keep_reporting(house: &Client, arena: &Client, report: &HouseReport, ready: &Readiness) {
    let (mut tasks, mut playing) = (JoinSet::new(), HashMap::new());
    let mut complaint = String::new();
    loop {
        let duty = timeout(REPORT_TIMEOUT, house.house_duty(report)).await;
        ready.set(matches!(duty, Ok(Ok(_))));
        match duty {
            Ok(Ok(duty)) => {
                complaint.clear();
                let mut lost = std::mem::take(&mut playing);
                for seat in duty.seats {
                    let task = lost
                        .remove(&seat.token)
                        .unwrap_or_else(|| tasks.spawn(seat::play(arena.clone(), seat.clone())));
                    playing.insert(seat.token, task);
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
        tokio::time::sleep(REPORT_EVERY).await;
    }
}
