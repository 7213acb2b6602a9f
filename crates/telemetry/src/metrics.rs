//! Making a metric. Each name is given the prefix `proving_ground_`, and is made once in a process.

use prometheus::core::Collector;
use prometheus::{Histogram, HistogramOpts, IntCounter, IntCounterVec, IntGauge, Opts};

const SECONDS: [f64; 14] = [0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.2, 0.5, 1.0, 2.5, 10.0, 60.0];

fn options(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace("proving_ground")
}

fn registered<M: Collector + Clone + 'static>(metric: prometheus::Result<M>) -> M {
    let metric = metric.expect("a metric has a valid name");
    prometheus::register(Box::new(metric.clone())).expect("a metric is made once");
    metric
}

/// A count that only grows.
pub fn counter(name: &str, help: &str) -> IntCounter {
    registered(IntCounter::with_opts(options(name, help)))
}

/// A count for each value of one label, which must have few values.
pub fn labelled_counter(name: &str, help: &str, label: &str) -> IntCounterVec {
    registered(IntCounterVec::new(options(name, help), &[label]))
}

/// A level.
pub fn gauge(name: &str, help: &str) -> IntGauge {
    registered(IntGauge::with_opts(options(name, help)))
}

/// A spread of durations, in seconds.
pub fn timer(name: &str, help: &str) -> Histogram {
    registered(Histogram::with_opts(HistogramOpts::from(options(name, help)).buckets(SECONDS.into())))
}
