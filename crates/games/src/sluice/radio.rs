//! What a keeper has told its partner. The game passes calls on as they are, true or not.

use super::rules::*;
use serde::{Deserialize, Serialize};

/// One keeper's latest calls.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Radio {
    /// `(clock, depth)` at the caller's gate, earliest first.
    pub depths: Vec<(u32, f64)>,
    /// The caller's barges, the latest call last.
    pub barges: Vec<BargeCall>,
}

/// A barge as its keeper described it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BargeCall {
    /// Its id.
    pub id: String,
    /// Its cargo.
    pub tonnes: u32,
    /// How deep it floats.
    pub draught: f64,
}

impl Radio {
    /// Replaces any call about the same moment. When there are too many, past ones go first, then the furthest off.
    pub(super) fn call_depth(&mut self, now: u32, at: u32, depth: f64) {
        self.depths.retain(|&(other, _)| other != at);
        self.depths.insert(self.depths.partition_point(|&(other, _)| other < at), (at, depth));
        if self.depths.len() > DEPTHS_KEPT {
            self.depths.remove(if self.depths[0].0 < now { 0 } else { DEPTHS_KEPT });
        }
    }

    /// When there are too many, the call goes whose barge matters least, and of those the oldest.
    pub(super) fn call_barge<K: Ord>(&mut self, call: BargeCall, matters: impl Fn(&str) -> K) {
        self.barges.retain(|other| other.id != call.id);
        if self.barges.len() == BARGES_KEPT
            && let Some(least) = (0..BARGES_KEPT).min_by_key(|&place| matters(&self.barges[place].id))
        {
            self.barges.remove(least);
        }
        self.barges.push(call);
    }

    /// The calls without those about moments that have passed.
    pub(super) fn current(&self, now: u32) -> Self {
        Self { depths: self.depths.iter().copied().filter(|&(at, _)| at >= now).collect(), barges: self.barges.clone() }
    }
}
