//! Two spectators' messages, a line each: a frame, and then a change to it or another frame.

use engine::{Clock, GameKind, MatchRunner, Seed, Viewer};
use games::GAMES;
use judge::{Reel, difference, frame_of, merge};
use protocol::{Broadcast, Status};
use serde_json::Value;

pub fn samples() -> Vec<String> {
    let of_game = |kind: &GameKind| {
        let mut runner = MatchRunner::new(*kind, Clock::Realtime, &Seed::numbered(1));
        let mut reel = Reel::new(1, frame_of(&runner, Viewer::All, Status::Live));
        let keyframe = reel.keyframe();
        runner.advance_to(30);
        format!("{keyframe}\n{}", reel.push(frame_of(&runner, Viewer::All, Status::Live)).expect("time has passed"))
    };
    let small = "{\"type\":\"keyframe\",\"seq\":1,\"frame\":{\"a\":{\"b\":1,\"\\n\":[]}}}\n\
                 {\"type\":\"change\",\"seq\":2,\"patch\":{\"a\":{\"b\":null},\"c\":{}}}";
    GAMES.iter().map(of_game).chain([small.into()]).collect()
}

fn body(message: &[u8]) -> Option<(String, Value)> {
    let Broadcast { frame, patch, .. } = serde_json::from_slice(message).ok()?;
    let text = frame.or(patch)?.get().to_owned();
    let tree = text.parse().ok()?;
    Some((text, tree))
}

fn merged_by_a_library(mut old: Value, patch: &Value) -> Value {
    json_patch::merge(&mut old, patch);
    old
}

/// Patches on text do what a library does on trees.
pub fn check(input: &[u8]) -> bool {
    let mut bodies = input.split(|&byte| byte == b'\n').map_while(body);
    let (Some((old_text, old)), Some((patch_text, patch))) = (bodies.next(), bodies.next()) else { return false };
    let new_text = merge(&old_text, &patch_text);
    let new = merged_by_a_library(old.clone(), &patch);
    assert_eq!(new_text.parse::<Value>().expect("a merged frame is JSON"), new);

    // No patch can set a null, so both sides are compared without theirs.
    let without_nulls = |frame: &Value| merged_by_a_library(Value::Null, frame);
    let change = difference(&old_text, &new_text).map(|change| change.parse().expect("a patch is JSON"));
    let reached = change.map_or(old.clone(), |change| merged_by_a_library(old, &change));
    assert_eq!(without_nulls(&reached), without_nulls(&new));
    true
}
