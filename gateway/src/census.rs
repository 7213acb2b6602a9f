//! The metrics of the whole arena, which every gateway reads from the database.

use crate::Gateway;
use engine::{GameKind, Registry};
use protocol::Status;
use std::sync::LazyLock;
use std::time::Duration;
use store::{Census, Headcount, Worker};
use telemetry::{Reading, reading};

const EVERY: Duration = Duration::from_secs(5);

struct Readings {
    matches: Reading,
    exhibitions: Reading,
    queue: Reading,
    queue_oldest: Reading,
    workers: Reading,
    capacity: Reading,
    placed: Reading,
    unsettled: Reading,
    unsettled_oldest: Reading,
    corrections: Reading,
    results: Reading,
}

static READINGS: LazyLock<Readings> = LazyLock::new(|| Readings {
    matches: reading("arena_matches", "Matches that are not yet finished or cancelled.", &["game", "status"]),
    exhibitions: reading("arena_exhibitions", "Exhibitions that are live.", &["game"]),
    queue: reading("arena_queue", "Matches that have seats to fill.", &["game"]),
    queue_oldest: reading("arena_queue_oldest_seconds", "The age of the oldest match with seats to fill.", &["game"]),
    workers: reading("arena_workers", "Match workers that hold a lease and take new matches.", &[]),
    capacity: reading("arena_capacity", "The matches that those workers have room for in all.", &[]),
    placed: reading("arena_placed", "The matches that those workers hold.", &[]),
    unsettled: reading("arena_unsettled", "Ended matches, by what they wait for.", &["stage"]),
    unsettled_oldest: reading("arena_unsettled_oldest_seconds", "Time since the oldest of them ended.", &["stage"]),
    corrections: reading("arena_corrections", "Voids and rebuilds that are not yet carried out.", &[]),
    results: reading("arena_results", "Results that have been given a place in the ledger.", &[]),
});

pub async fn keep_counting(gateway: &Gateway) {
    loop {
        let census = async { gateway.db.read().await?.census().await }.await;
        publish(gateway.games, census.as_ref().ok());
        tokio::time::sleep(EVERY).await;
    }
}

/// Without a census every level is unknown, so that a gateway that has lost the database does not report the past.
pub fn publish(games: &Registry<GameKind>, census: Option<&Census>) {
    let readings = &*READINGS;
    let groups = |test: &dyn Fn(&Headcount) -> bool| {
        census.map(|census| census.matches.iter().filter(|group| test(group)).collect::<Vec<_>>())
    };
    let count = |groups: &Groups| Some(groups.as_ref()?.iter().map(|group| group.matches).sum::<i64>() as f64);
    let oldest = |groups: &Groups| {
        Some(groups.as_ref()?.iter().map(|group| group.oldest).max().unwrap_or_default().as_secs_f64())
    };

    for game in games.iter().map(|kind| kind.info.id) {
        for status in [Status::Waiting, Status::Live, Status::Paused, Status::Judging] {
            let matches = groups(&|group| group.game == game && group.status == status);
            readings.matches.set(&[game, status.name()], count(&matches));
        }
        let on_air = groups(&|group| group.game == game && group.exhibition && group.status == Status::Live);
        readings.exhibitions.set(&[game], count(&on_air));
        let open = groups(&|group| group.game == game && group.status == Status::Waiting && !group.paired);
        readings.queue.set(&[game], count(&open));
        readings.queue_oldest.set(&[game], oldest(&open));
    }
    for (stage, due) in [("judging", false), ("rating", true)] {
        let waiting = groups(&|group| group.status.is_over() && group.due == due);
        readings.unsettled.set(&[stage], count(&waiting));
        readings.unsettled_oldest.set(&[stage], oldest(&waiting));
    }
    let of_workers = |each: fn(&Worker) -> i64| {
        Some(census?.workers.iter().filter(|worker| !worker.card.draining).map(each).sum::<i64>() as f64)
    };
    readings.workers.set(&[], of_workers(|_| 1));
    readings.capacity.set(&[], of_workers(|worker| worker.card.capacity));
    readings.placed.set(&[], of_workers(|worker| worker.load));
    readings.corrections.set(&[], census.map(|census| census.corrections as f64));
    readings.results.set(&[], census.map(|census| census.results as f64));
}

type Groups<'a> = Option<Vec<&'a Headcount>>;
