//! What operators can watch of rating.

use protocol::UnratedReason;
use std::sync::LazyLock;
use telemetry::{Histogram, IntCounter, IntCounterVec, counter, labelled_counter, slow_timer};

pub struct Metrics {
    pub lag: Histogram,
    pub settled: IntCounterVec,
    pub corrections: IntCounter,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    lag: slow_timer("rating_lag_seconds", "Time from the end of play to the ledger."),
    settled: labelled_counter(
        "rating_matches_total",
        "Matches settled: rated, or why not.",
        "outcome",
        UnratedReason::ALL.iter().copied().map(Some).chain([None]).map(outcome),
    ),
    corrections: counter("rating_corrections_total", "Voids and rebuilds that were carried out."),
});

pub fn outcome(unrated: Option<UnratedReason>) -> &'static str {
    unrated.map_or("rated", UnratedReason::name)
}

/// Makes every series of a rating worker, so that the first scrape finds them all.
pub fn start_metrics() {
    LazyLock::force(&METRICS);
}
