//! Making a metric. Each name is given the prefix `proving_ground_`, and is made once in a process. A label's values are
//! listed when it is made, so that every series is there before its first event, which `increase` would otherwise miss.

use prometheus::core::{Collector, MetricVec, MetricVecBuilder};
use prometheus::{
    Counter, GaugeVec, Histogram, HistogramOpts, HistogramVec, IntCounter, IntCounterVec, IntGauge, IntGaugeVec, Opts,
};

/// Each target is an edge: 25 ms for an order, 200 ms for a match's clock and 250 ms for a frame.
const QUICK: &[f64] =
    &[0.0005, 0.001, 0.0025, 0.005, 0.01, 0.015, 0.025, 0.05, 0.1, 0.15, 0.2, 0.25, 0.5, 1.0, 2.5, 10.0];
const SLOW: &[f64] = &[0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 20.0, 30.0, 45.0, 60.0, 120.0, 300.0, 600.0];

fn options(name: &str, help: &str) -> Opts {
    Opts::new(name, help).namespace("proving_ground")
}

fn spread(name: &str, help: &str, seconds: &[f64]) -> HistogramOpts {
    HistogramOpts::from(options(name, help)).buckets(seconds.into())
}

fn registered<M: Collector + Clone + 'static>(metric: prometheus::Result<M>) -> M {
    let metric = metric.expect("a metric has a valid name");
    prometheus::register(Box::new(metric.clone())).expect("a metric is made once");
    metric
}

fn with_series<'a, B: MetricVecBuilder>(
    metric: MetricVec<B>,
    values: impl IntoIterator<Item = &'a str>,
) -> MetricVec<B> {
    values.into_iter().for_each(|value| drop(metric.with_label_values(&[value])));
    metric
}

/// A count that only grows.
pub fn counter(name: &str, help: &str) -> IntCounter {
    registered(IntCounter::with_opts(options(name, help)))
}

/// A time that only grows.
pub fn seconds_counter(name: &str, help: &str) -> Counter {
    registered(Counter::with_opts(options(name, help)))
}

/// A count for each of the `values` of one label.
pub fn labelled_counter<'a>(
    name: &str,
    help: &str,
    label: &str,
    values: impl IntoIterator<Item = &'a str>,
) -> IntCounterVec {
    with_series(registered(IntCounterVec::new(options(name, help), &[label])), values)
}

/// A level.
pub fn gauge(name: &str, help: &str) -> IntGauge {
    registered(IntGauge::with_opts(options(name, help)))
}

pub(crate) fn levels(name: &str, help: &str, labels: &[&str]) -> IntGaugeVec {
    registered(IntGaugeVec::new(options(name, help), labels))
}

/// A spread of durations that should be well under a second.
pub fn timer(name: &str, help: &str) -> Histogram {
    registered(Histogram::with_opts(spread(name, help, QUICK)))
}

/// A spread of durations of up to minutes.
pub fn slow_timer(name: &str, help: &str) -> Histogram {
    registered(Histogram::with_opts(spread(name, help, SLOW)))
}

/// A [`slow_timer`] for each of the `values` of one label.
pub fn labelled_slow_timer<'a>(
    name: &str,
    help: &str,
    label: &str,
    values: impl IntoIterator<Item = &'a str>,
) -> HistogramVec {
    with_series(registered(HistogramVec::new(spread(name, help, SLOW), &[label])), values)
}

/// A level of the whole arena, which many processes report alike. Queries take the `max` over them, never the sum.
pub struct Reading(GaugeVec);

/// A [`Reading`]. Its series are there once they have been set.
pub fn reading(name: &str, help: &str, labels: &[&str]) -> Reading {
    Reading(registered(GaugeVec::new(options(name, help), labels)))
}

impl Reading {
    /// A level that is not known is NaN, which `max` passes over and no threshold matches.
    pub fn set(&self, labels: &[&str], level: Option<f64>) {
        self.0.with_label_values(labels).set(level.unwrap_or(f64::NAN));
    }
}
