//! What operators can watch of the bus.

use std::sync::LazyLock;
use telemetry::{IntCounter, counter};

pub struct Metrics {
    pub published: IntCounter,
    pub overflowed: IntCounter,
    pub redis_failures: IntCounter,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    published: counter("bus_frames_total", "Frames that this process made."),
    overflowed: counter("bus_frames_dropped_total", "Frames that found a queue full."),
    redis_failures: counter("bus_redis_failures_total", "Reads and writes of Redis that failed."),
});
