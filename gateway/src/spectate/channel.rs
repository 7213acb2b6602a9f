//! One match through one lens, shared by all of its spectators on this gateway.

use super::feed;
use crate::Shared;
use bytestring::ByteString;
use engine::Viewer;
use parking_lot::Mutex;
use protocol::{Broadcast, BroadcastKind};
use serde_json::Value;
use std::collections::{HashMap, VecDeque};
use std::sync::OnceLock;
use tokio::sync::watch;

/// A spectator further behind than this many changes gets a keyframe instead.
const KEPT: usize = 100;

#[derive(Default)]
pub struct Channels(Mutex<HashMap<String, watch::Sender<Recent>>>);

/// The latest frame, and the changes that led to it.
#[derive(Default)]
pub struct Recent {
    pub seq: Option<u64>,
    frame: Value,
    /// Encoded when first needed.
    keyframe: OnceLock<ByteString>,
    changes: VecDeque<ByteString>,
}

impl Recent {
    pub fn reset(&mut self, seq: u64, frame: Value) {
        *self = Self { seq: Some(seq), frame, ..Self::default() };
    }

    /// Takes in the change that follows the latest frame.
    pub fn change(&mut self, patch: &Value, message: String) {
        json_patch::merge(&mut self.frame, patch);
        self.seq = self.seq.map(|seq| seq + 1);
        self.keyframe = OnceLock::new();
        if self.changes.len() == KEPT {
            self.changes.pop_front();
        }
        self.changes.push_back(message.into());
    }

    /// The next message for a spectator who has frame `have`, and the frame that it brings them to.
    fn after(&self, have: Option<u64>) -> Option<(u64, ByteString)> {
        let seq = self.seq.filter(|_| self.seq != have)?;
        let behind = have.and_then(|have| seq.checked_sub(have)).filter(|&behind| behind <= self.changes.len() as u64);
        Some(match behind {
            Some(behind) => (seq - behind + 1, self.changes[self.changes.len() - behind as usize].clone()),
            None => (
                seq,
                self.keyframe
                    .get_or_init(|| Broadcast::encode(BroadcastKind::Keyframe, seq, &self.frame).into())
                    .clone(),
            ),
        })
    }
}

/// One spectator's place in a channel.
pub struct Viewing {
    recent: watch::Receiver<Recent>,
    have: Option<u64>,
}

impl Viewing {
    /// The next message, or None after the last.
    pub async fn next(&mut self) -> Option<ByteString> {
        loop {
            if let Some((seq, message)) = self.recent.borrow_and_update().after(self.have) {
                self.have = Some(seq);
                return Some(message);
            }
            self.recent.changed().await.ok()?;
        }
    }
}

/// Joins a channel, starting its feed if this is the first spectator.
pub fn join(gateway: &Shared, match_id: &str, lens: Viewer, have: Option<u64>) -> Viewing {
    let topic = bus::topic(match_id, lens);
    let mut channels = gateway.channels.0.lock();
    let recent = channels.entry(topic.clone()).or_insert_with(|| {
        let recent = watch::Sender::new(Recent::default());
        gateway.runtime.spawn(feed::run(gateway.clone(), match_id.into(), lens, recent.clone()));
        recent
    });
    Viewing { recent: recent.subscribe(), have }
}

impl Channels {
    /// Ends a channel if `is_done` says so while nobody can join it.
    pub fn close_if(&self, topic: &str, is_done: impl FnOnce() -> bool) -> bool {
        let mut channels = self.0.lock();
        is_done() && channels.remove(topic).is_some()
    }
}
