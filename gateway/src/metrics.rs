//! What operators can watch of a gateway.

use engine::{GameKind, Registry};
use protocol::Code;
use std::sync::LazyLock;
use telemetry::{Histogram, IntCounter, IntCounterVec, IntGauge, counter, gauge, labelled_counter, timer};

pub struct Metrics {
    pub reads: IntCounter,
    pub calls: IntCounter,
    pub order: Histogram,
    pub refusals: IntCounterVec,
    pub spectators: IntGauge,
    pub spectators_dropped: IntCounter,
    pub spectators_skipped: IntCounter,
    pub channels: IntGauge,
    pub frames: IntCounter,
    pub frame_gaps: IntCounter,
    pub frame_age: Histogram,
}

pub static METRICS: LazyLock<Metrics> = LazyLock::new(|| Metrics {
    reads: counter("gateway_reads_total", "Requests for a seat's state."),
    calls: counter("gateway_calls_total", "Well-formed calls to act, whatever became of them."),
    order: timer("gateway_order_seconds", "Time to acknowledge a real-time order."),
    refusals: labelled_counter(
        "gateway_refusals_total",
        "Error replies, by their code.",
        "error",
        Code::ALL.iter().map(|code| code.name()),
    ),
    spectators: gauge("gateway_spectators", "Open spectator sockets."),
    spectators_dropped: counter("gateway_spectators_dropped_total", "Spectators that were dropped for not reading."),
    spectators_skipped: counter("gateway_spectators_skipped_total", "Times that a slow spectator was skipped ahead."),
    channels: gauge("gateway_channels", "Streams of frames being read: one for each watched match and lens."),
    frames: counter("gateway_frames_total", "Frames sent to spectators."),
    frame_gaps: counter("gateway_frame_gaps_total", "Times that lost frames had to be made good with a keyframe."),
    frame_age: timer("gateway_frame_age_seconds", "Time from a change's making to its turn on a spectator's socket."),
});

/// Makes every series of a gateway, so that the first scrape finds them all.
pub fn start_metrics(games: &Registry<GameKind>) {
    LazyLock::force(&METRICS);
    crate::census::publish(games, None);
    lobby::start_metrics();
}
