//! What operators can watch of the house bots.

use std::sync::LazyLock;
use telemetry::{IntCounter, IntGauge, counter, gauge};

pub struct Metrics {
    pub seats: IntGauge,
    pub retries: IntCounter,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    seats: gauge("house_seats", "Seats that this process is playing."),
    retries: counter("house_retries_total", "Requests that a bot had to send again."),
});

/// Makes every series of the house bots, so that the first scrape finds them all.
pub fn start_metrics() {
    LazyLock::force(&METRICS);
}
