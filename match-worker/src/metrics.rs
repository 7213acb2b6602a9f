//! What operators can watch of a worker.

use std::sync::LazyLock;
use telemetry::{Histogram, IntCounter, IntCounterVec, IntGauge, counter, gauge, labelled_counter, timer};

pub struct Metrics {
    pub matches: IntGauge,
    pub clock_lag: Histogram,
    pub commit: Histogram,
    pub orders: IntCounter,
    pub takeovers: IntCounter,
    pub lease_lapses: IntCounter,
    pub faults: IntCounterVec,
    pub judging: Histogram,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    matches: gauge("worker_matches", "Matches that have an actor on this worker."),
    clock_lag: timer("worker_clock_lag_seconds", "How far a match was behind its clock when it next moved."),
    commit: timer("worker_commit_seconds", "Time taken by one group commit of the log."),
    orders: counter("worker_calls_total", "Calls to act that were stored."),
    takeovers: counter("worker_takeovers_total", "Matches that this worker moved away from a dead one."),
    lease_lapses: counter("worker_lease_lapses_total", "Times that this worker's lease ran out."),
    faults: labelled_counter("worker_faults_total", "Matches that ended unrated by the arena's fault.", "reason"),
    judging: timer("worker_judging_seconds", "Time taken to judge one match."),
});
