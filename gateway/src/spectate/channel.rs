//! One match through one lens, shared by all of its spectators on this gateway.

use super::feed;
use crate::Shared;
use crate::metrics::METRICS;
use bus::Frame;
use bytestring::ByteString;
use engine::Viewer;
use parking_lot::Mutex;
use protocol::{Broadcast, BroadcastKind};
use serde_json::Value;
use std::collections::{HashMap, VecDeque};
use std::sync::OnceLock;
use std::time::SystemTime;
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
    /// Each with when it was made.
    changes: VecDeque<(ByteString, SystemTime)>,
}

impl Recent {
    pub fn reset(&mut self, seq: u64, frame: Value) {
        *self = Self { seq: Some(seq), frame, ..Self::default() };
    }

    /// Takes in the change that follows the latest frame.
    pub fn change(&mut self, patch: &Value, change: Frame) {
        json_patch::merge(&mut self.frame, patch);
        self.seq = self.seq.map(|seq| seq + 1);
        self.keyframe = OnceLock::new();
        if self.changes.len() == KEPT {
            self.changes.pop_front();
        }
        self.changes.push_back((change.message.into(), change.made));
    }

    /// The next message for a spectator who has frame `have`, and the frame that it brings them to.
    fn after(&self, have: Option<u64>, joined: SystemTime) -> Option<(u64, ByteString)> {
        let seq = self.seq.filter(|_| self.seq != have)?;
        let behind = have.and_then(|have| seq.checked_sub(have)).filter(|&behind| behind <= self.changes.len() as u64);
        Some(match behind {
            Some(behind) => {
                let (message, made) = &self.changes[self.changes.len() - behind as usize];
                // What a returning spectator missed is old through no delay of ours.
                if *made >= joined {
                    METRICS.frame_age.observe(made.elapsed().unwrap_or_default().as_secs_f64());
                }
                (seq - behind + 1, message.clone())
            }
            None => {
                if have.is_some() && self.changes.len() == KEPT && self.changes[0].1 >= joined {
                    METRICS.spectators_skipped.inc();
                }
                let encode = || Broadcast::encode(BroadcastKind::Keyframe, seq, &self.frame).into();
                (seq, self.keyframe.get_or_init(encode).clone())
            }
        })
    }
}

/// One spectator's place in a channel.
pub struct Viewing {
    recent: watch::Receiver<Recent>,
    have: Option<u64>,
    joined: SystemTime,
}

impl Viewing {
    /// The next message, or None after the last.
    pub async fn next(&mut self) -> Option<ByteString> {
        loop {
            if let Some((seq, message)) = self.recent.borrow_and_update().after(self.have, self.joined) {
                METRICS.frames.inc();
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
        METRICS.channels.inc();
        gateway.runtime.spawn(feed::run(gateway.clone(), match_id.into(), lens, recent.clone()));
        recent
    });
    Viewing { recent: recent.subscribe(), have, joined: SystemTime::now() }
}

impl Channels {
    /// Ends a channel if `is_done` says so while nobody can join it.
    pub fn close_if(&self, topic: &str, is_done: impl FnOnce() -> bool) -> bool {
        let mut channels = self.0.lock();
        is_done() && channels.remove(topic).inspect(|_| METRICS.channels.dec()).is_some()
    }
}
