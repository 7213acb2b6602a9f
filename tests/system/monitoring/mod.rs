//! Metrics, dashboards, alerts, traces and logs, against a real Prometheus and a collector that decodes OTLP.

mod alerts;
mod collector;
mod dashboards;
mod metrics;
mod prometheus;
mod secrets;
mod traces;

use crate::rig::{Arena, Process, list, read};

async fn stop_all(arena: &mut Arena) {
    for role in arena.roles.iter_mut().rev() {
        role.stop().await;
    }
}

async fn scrape(role: &Process) -> String {
    crate::rig::eventually("a role serves its metrics", async || role.ops("/metrics").await).await
}
