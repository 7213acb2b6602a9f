//! Frames for spectators: made only while some gateway asks for them, and encoded once.

use super::MatchActor;
use super::pace::GRID;
use engine::Viewer;
use judge::{Allowance, FRAME_EVERY, Reel, on_the_grid};
use link::Answer;
use serde_json::json;
use std::time::{Duration, Instant};

/// A gateway repeats its interest every second.
const INTEREST: Duration = Duration::from_secs(4);
/// A frame that has not reached a gateway in this many frames' time is lost.
const FRAMES_IN_TRANSIT: u32 = 4;
/// Each epoch numbers its frames above the last one's, so that a stale worker's are known as such.
const FRAMES_PER_EPOCH: u64 = 1_000_000_000;

pub struct Watches {
    lenses: Vec<Watch>,
    /// Above every number used so far.
    next_seq: u64,
    last_frame: Instant,
}

struct Watch {
    lens: Viewer,
    topic: String,
    reel: Reel,
    allowance: Allowance,
    changed: Instant,
    asked: Instant,
}

impl Watches {
    pub fn new(epoch: i64) -> Self {
        Self { lenses: Vec::new(), next_seq: (epoch as u64 - 1) * FRAMES_PER_EPOCH + 1, last_frame: Instant::now() }
    }

    pub fn next_frame(&self) -> Option<Instant> {
        (!self.lenses.is_empty()).then(|| on_the_grid(self.last_frame + FRAME_EVERY, GRID))
    }
}

impl MatchActor {
    fn frame(&self, lens: Viewer) -> String {
        self.runner.as_ref().map_or_else(
            || json!({"status": self.status()}).to_string(),
            |runner| judge::frame_of(runner, lens, self.status()),
        )
    }

    pub(super) fn watch(&mut self, lens: Viewer, have: Option<u64>) -> Answer {
        let now = Instant::now();
        if self.is_closing() {
            return Answer::Elsewhere;
        }
        let Some(watch) = self.watches.lenses.iter_mut().find(|watch| watch.lens == lens) else {
            let reel = Reel::new(self.watches.next_seq, self.frame(lens));
            let (keyframe, topic) = (reel.keyframe(), bus::topic(&self.fence.match_id, lens));
            self.watches.lenses.push(Watch { lens, topic, reel, allowance: Allowance::LIVE, changed: now, asked: now });
            return Answer::Watching(Some(keyframe));
        };
        watch.asked = now;
        let in_transit =
            if now - watch.changed < FRAME_EVERY * FRAMES_IN_TRANSIT { FRAMES_IN_TRANSIT.into() } else { 0 };
        let keeps_up = have.is_some_and(|have| have.abs_diff(watch.reel.seq()) <= in_transit);
        Answer::Watching((!keeps_up).then(|| watch.reel.keyframe()))
    }

    pub(super) fn broadcast(&mut self, now: Instant) {
        if self.watches.next_frame().is_none_or(|due| now < due) {
            return;
        }
        let elapsed = now - std::mem::replace(&mut self.watches.last_frame, now);
        let mut lenses = std::mem::take(&mut self.watches.lenses);
        for watch in &mut lenses {
            if let Some(change) = watch.allowance.spend(elapsed, || watch.reel.push(self.frame(watch.lens))) {
                watch.changed = now;
                self.hall.bus.publish(&watch.topic, watch.reel.seq(), change);
            }
            // A later series starts well clear of this one, so that nobody takes it for a continuation.
            self.watches.next_seq = self.watches.next_seq.max(watch.reel.seq() + 2 * u64::from(FRAMES_IN_TRANSIT));
        }
        lenses.retain(|watch| now - watch.asked < INTEREST);
        self.watches.lenses = lenses;
    }
}
