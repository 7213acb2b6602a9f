//! One measurement, and whether it meets its target.

use anyhow::{Result, ensure};
use serde::Serialize;
use std::time::Duration;

/// With a peer, every row is a cost: `ratio` is the peer's over ours, and `target` is the least that it may be.
#[derive(Serialize)]
pub struct Row {
    name: String,
    ours: f64,
    peer: Option<f64>,
    unit: &'static str,
    ratio: Option<f64>,
    target: Option<f64>,
    pub ok: bool,
}

impl Row {
    pub fn plain(name: impl Into<String>, ours: f64, unit: &'static str) -> Self {
        Self { name: name.into(), ours: engine::round(ours, 3), peer: None, unit, ratio: None, target: None, ok: true }
    }

    pub fn beside(self, peer: f64) -> Self {
        Self { peer: Some(engine::round(peer, 3)), ratio: Some(engine::round(peer / self.ours, 2)), ..self }
    }

    pub fn under(self, target: f64) -> Self {
        Self { target: Some(target), ok: self.ours < target, ..self }
    }

    /// Of the ratio, if there is a peer.
    pub fn at_least(self, target: f64) -> Self {
        Self { target: Some(target), ok: self.ratio.unwrap_or(self.ours) >= target, ..self }
    }

    /// In milliseconds: the time that `percent` of `times` are within.
    pub fn percentile(what: &str, percent: usize, times: &mut [Duration]) -> Result<Self> {
        ensure!(!times.is_empty(), "nothing was timed for: {what}");
        let (_, time, _) = times.select_nth_unstable(times.len() * percent / 100);
        Ok(Self::plain(format!("{what}, p{percent}"), time.as_secs_f64() * 1e3, "ms"))
    }
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { name, ours, unit, .. } = self;
        let peer = self.peer.zip(self.ratio).map(|(peer, ratio)| format!("peer {peer:.2}, {ratio}x"));
        let verdict = self.target.map(|target| format!("target {target}: {}", if self.ok { "met" } else { "MISSED" }));
        write!(f, "{name:78} {ours:>9.2} {unit:11} {:22} {}", peer.unwrap_or_default(), verdict.unwrap_or_default())
    }
}
