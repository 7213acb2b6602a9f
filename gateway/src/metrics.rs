//! What operators can watch of a gateway.

use std::sync::LazyLock;
use telemetry::{Histogram, IntCounter, IntCounterVec, IntGauge, counter, gauge, labelled_counter, timer};

pub struct Metrics {
    pub order: Histogram,
    pub refusals: IntCounterVec,
    pub spectators: IntGauge,
    pub spectators_dropped: IntCounter,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    order: timer("gateway_order_seconds", "Time to acknowledge a real-time order."),
    refusals: labelled_counter("gateway_refusals_total", "Error replies, by their code.", "error"),
    spectators: gauge("gateway_spectators", "Open spectator sockets."),
    spectators_dropped: counter("gateway_spectators_dropped_total", "Spectators that were dropped for not reading."),
});
