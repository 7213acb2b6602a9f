//! A stored match as the frames that the arena's pages draw.

use anyhow::Result;
use engine::{TICKS_PER_SECOND, Tick, Viewer};
use judge::{Reel, frame_of};
use lab_games::LabGame;
use lab_match::{Archive, Played, Table};
use protocol::Status;
use serde_json::{Value, value::RawValue};

/// Five frames a second, as in an arena's replays.
const TICKS_PER_FRAME: Tick = TICKS_PER_SECOND / 5;

/// Where a position lies on the reel. Many moves can share a tick, so a game of turns is shown at a step a second.
pub fn moment(game: LabGame, step: usize, tick: Tick) -> Tick {
    if game.is_turn_based { step as Tick * TICKS_PER_SECOND } else { tick }
}

/// A keyframe and its changes: of the whole match, or of all that follows the position `after`.
pub fn frames(archive: &Archive, played: &Played, lens: Viewer, after: Option<usize>) -> Result<Vec<Box<RawValue>>> {
    if after.is_some_and(|after| after >= played.end()) {
        return Ok(Vec::new());
    }
    let game = played.record.spec.code()?;
    let (mut reel, mut messages) = (None::<Reel>, Vec::new());
    let film = |table: &Table| {
        if after.is_some_and(|after| table.step() <= after) {
            return;
        }
        let runner = table.runner();
        let mut frame =
            frame_of(runner, lens, if runner.outcome().is_some() { Status::Finished } else { Status::Live });
        if game.is_turn_based {
            let mut retimed: Value = serde_json::from_str(&frame).expect("a frame is JSON");
            retimed["tick"] = moment(game, table.step(), runner.tick()).into();
            frame = retimed.to_string();
        }
        messages.extend(match &mut reel {
            Some(reel) => reel.push(frame),
            None => Some(reel.insert(Reel::new(0, frame)).keyframe()),
        });
    };
    archive.retrace(played, if game.is_turn_based { Tick::MAX } else { TICKS_PER_FRAME }, film)?;
    Ok(messages.into_iter().map(RawValue::from_string).collect::<Result<_, _>>()?)
}
