//! What operators can watch of a worker.

use protocol::UnratedReason;
use std::sync::LazyLock;
use telemetry::{
    Counter, Histogram, IntCounter, IntCounterVec, IntGauge, counter, gauge, labelled_counter, seconds_counter,
    slow_timer, timer,
};

pub struct Metrics {
    pub matches: IntGauge,
    pub clock_lag: Histogram,
    pub commit: Histogram,
    pub commit_rows: IntCounter,
    pub commit_failures: IntCounter,
    pub calls: IntCounter,
    pub takeovers: IntCounter,
    pub lease_lapses: IntCounter,
    pub faults: IntCounterVec,
    pub judging: Histogram,
    pub judging_cpu: Counter,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    matches: gauge("worker_matches", "Matches that have an actor on this worker."),
    clock_lag: timer("worker_clock_lag_seconds", "How far a match was behind its clock when it next moved."),
    commit: timer("worker_commit_seconds", "Time taken by one group commit of the log."),
    commit_rows: counter("worker_commit_rows_total", "Log rows that group commits stored."),
    commit_failures: counter("worker_commit_failures_total", "Group commits that failed, or whose fate is unknown."),
    calls: counter("worker_calls_total", "Calls to act that were stored. A repeat is not stored again."),
    takeovers: counter("worker_takeovers_total", "Matches that this worker moved away from a dead one."),
    lease_lapses: counter("worker_lease_lapses_total", "Times that this worker's lease ran out."),
    faults: labelled_counter(
        "worker_faults_total",
        "Matches that ended unrated by the arena's fault.",
        "reason",
        [UnratedReason::ServerFault, UnratedReason::HouseFault].map(UnratedReason::name),
    ),
    judging: slow_timer("worker_judging_seconds", "Time taken to judge one match."),
    judging_cpu: seconds_counter(
        "worker_judging_cpu_seconds_total",
        "CPU time spent simulating matches again to judge them.",
    ),
});

/// Makes every series of a worker, so that the first scrape finds them all.
pub fn start_metrics() {
    LazyLock::force(&METRICS);
}
