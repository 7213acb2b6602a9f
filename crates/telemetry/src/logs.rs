//! Log lines, on standard error.

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

/// How a line is written.
#[derive(Clone, Copy, Debug)]
pub enum LogFormat {
    /// For a person at a terminal.
    Text,
    /// One JSON object a line, for a collector.
    Json,
}

/// Starts logging at `level`. The HTTP libraries log only errors, since their other lines can hold player URLs.
pub fn start_logs(level: LevelFilter, format: LogFormat) {
    let quiet = ["actix", "hyper", "reqwest", "sqlx"].map(|library| (library, LevelFilter::ERROR.min(level)));
    let logs = tracing_subscriber::registry().with(Targets::new().with_default(level).with_targets(quiet));
    let lines = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    match format {
        LogFormat::Text => logs.with(lines.with_target(false)).init(),
        LogFormat::Json => logs.with(lines.json().flatten_event(true)).init(),
    }
}
