//! What operators can watch of rating.

use std::sync::LazyLock;
use telemetry::{Histogram, IntCounterVec, labelled_counter, timer};

pub struct Metrics {
    pub lag: Histogram,
    pub settled: IntCounterVec,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    lag: timer("rating_lag_seconds", "Time from the end of play to the ledger."),
    settled: labelled_counter("rating_matches_total", "Matches settled: rated, or why not.", "outcome"),
});
