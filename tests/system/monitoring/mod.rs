//! Metrics, dashboards, alerts, traces and logs, against a real Prometheus and a collector that decodes OTLP.

mod alerts;
mod collector;
mod dashboards;
mod metrics;
mod prometheus;
mod secrets;
mod traces;

use crate::rig::{Arena, Process};

async fn stop_all(arena: &mut Arena) {
    for role in arena.roles.iter_mut().rev() {
        role.stop().await;
    }
}

async fn scrape(role: &Process) -> String {
    crate::rig::eventually("a role serves its metrics", async || role.ops("/metrics").await).await
}

fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}
