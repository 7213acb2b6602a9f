//! Logs, metrics and health probes.
//!
//! Invariant: no key, secret or player URL is ever put in a log line or a label.

mod logs;
mod metrics;
mod ops;

pub use logs::{LogFormat, start_logs};
pub use metrics::{counter, gauge, labelled_counter, timer};
pub use ops::{Readiness, serve_ops};
pub use prometheus::{Histogram, IntCounter, IntCounterVec, IntGauge};
