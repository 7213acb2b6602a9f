//! Frames as a keyframe and numbered changes. Live spectators and recordings get the same messages.

use engine::{MatchRunner, Viewer};
use protocol::{Broadcast, BroadcastKind, Status};
use serde_json::{Map, Value, json};

/// What a spectator is shown of this moment: the engine's frame, the status and, at the end, the result.
pub fn frame_of(runner: &MatchRunner, lens: Viewer, status: Status) -> Value {
    let mut frame = runner.frame(lens);
    let scene = frame.scene.take();
    let mut frame = json!(frame);
    frame["scene"] = scene;
    frame["status"] = status.name().into();
    if let Some(outcome) = runner.outcome() {
        frame["result"] = json!(outcome);
    }
    frame
}

/// The latest frame of a series, and its number.
pub struct Reel {
    seq: u64,
    frame: Value,
}

impl Reel {
    /// Starts a series.
    pub fn new(seq: u64, frame: Value) -> Self {
        Self { seq, frame }
    }

    /// The latest frame's number.
    pub fn seq(&self) -> u64 {
        self.seq
    }

    /// The message that holds the latest frame whole.
    pub fn keyframe(&self) -> String {
        Broadcast::encode(BroadcastKind::Keyframe, self.seq, &self.frame)
    }

    /// Moves on to `frame` and returns the message that holds the change. None if nothing changed.
    pub fn push(&mut self, frame: Value) -> Option<String> {
        let patch = difference(&self.frame, &frame)?;
        *self = Self { seq: self.seq + 1, frame };
        Some(Broadcast::encode(BroadcastKind::Change, self.seq, &patch))
    }
}

/// The merge patch (RFC 7386) from `old` to `new`.
fn difference(old: &Value, new: &Value) -> Option<Value> {
    let (Value::Object(old), Value::Object(new)) = (old, new) else {
        return (old != new).then(|| new.clone());
    };
    let gone = old.keys().filter(|key| !new.contains_key(*key)).map(|key| (key.clone(), Value::Null));
    let changed = new.iter().filter_map(|(key, value)| {
        difference(old.get(key).unwrap_or(&Value::Null), value).map(|change| (key.clone(), change))
    });
    let patch: Map<String, Value> = gone.chain(changed).collect();
    (!patch.is_empty()).then_some(Value::Object(patch))
}
