//! Simulating a match again from its seed.

use crate::{Allowance, Reel, frame_of};
use engine::{Divergence, GameKind, MatchRunner, Registry, Replay, Tick, UnknownRef, Viewer, seconds, ticks};
use protocol::Status;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// The viewer interpolates between recorded frames.
const RECORD_EVERY: Tick = ticks(0.2);

/// Why a replay is not accepted.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    /// It has a layout that this build does not know.
    #[error("it is in format {0}, and this build reads format {known}", known = Replay::FORMAT)]
    Format(u32),
    /// It is not what its hash says.
    #[error("its contents do not match its hash, so it was changed after it was judged")]
    Hash,
    /// Its seed is not the one that was promised.
    #[error("its seed does not match the seed hash published at kickoff")]
    Commitment,
    /// Its hash holds, but this build cannot simulate it.
    #[error(
        "its hash holds, but {unknown}. Release {release} can simulate it, with `lab import` if it is a game of the lab's"
    )]
    Retired {
        /// The missing game.
        unknown: UnknownRef,
        /// The release that judged it.
        release: String,
    },
    /// It plays differently.
    #[error(transparent)]
    Diverged(#[from] Divergence),
    /// It ends differently.
    #[error("its log does not lead to its result")]
    Result,
    /// The game's code failed.
    #[error("the game failed while simulating it")]
    Panicked,
}

/// Runs game code, turning a panic into a fault so that it ends one match and not its neighbours.
pub fn guarded<T>(simulate: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    catch_unwind(AssertUnwindSafe(simulate)).unwrap_or(Err(Fault::Panicked))
}

/// Checks a replay's hash and seed commitment, and simulates it again. Returns the match as it ended.
pub fn verify(games: &Registry<GameKind>, replay: &Replay) -> Result<MatchRunner, Fault> {
    simulate(games, replay, Tick::MAX, |_| {})
}

/// Verifies a replay and returns its frames, with nothing hidden, as a JSON list of messages.
pub fn record(games: &Registry<GameKind>, replay: &Replay) -> Result<String, Fault> {
    let (mut reel, mut messages) = (None::<Reel>, Vec::new());
    let (mut allowance, step) = (Allowance::RECORDED, Duration::from_secs_f64(seconds(RECORD_EVERY)));
    simulate(games, replay, RECORD_EVERY, |runner| {
        let is_over = runner.outcome().is_some();
        let frame = || frame_of(runner, Viewer::All, if is_over { Status::Finished } else { Status::Live });
        match &mut reel {
            Some(reel) if is_over => messages.extend(reel.push(frame())),
            Some(reel) => messages.extend(allowance.spend(step, || reel.push(frame()))),
            None => messages.push(reel.insert(Reel::new(1, frame())).keyframe()),
        }
    })?;
    Ok(format!("[{}]", messages.join(",")))
}

pub(crate) fn simulate(
    games: &Registry<GameKind>,
    replay: &Replay,
    every: Tick,
    mut watch: impl FnMut(&MatchRunner),
) -> Result<MatchRunner, Fault> {
    if replay.format != Replay::FORMAT {
        return Err(Fault::Format(replay.format));
    }
    if replay.hash != replay.content_hash() {
        return Err(Fault::Hash);
    }
    if replay.spec.seed_hash != replay.seed.commitment() {
        return Err(Fault::Commitment);
    }
    let kind = games
        .resolve(&replay.spec.game)
        .map_err(|unknown| Fault::Retired { unknown, release: replay.release.clone() })?;
    guarded(|| {
        let mut runner = MatchRunner::new(*kind, replay.spec.clock, &replay.seed);
        let mut next_frame: Tick = 0;
        for entry in &replay.log {
            while next_frame < entry.tick() && runner.outcome().is_none() {
                runner.retrace_to(next_frame);
                watch(&runner);
                next_frame = next_frame.saturating_add(every);
            }
            runner.retrace(entry)?;
        }
        watch(&runner);
        if runner.outcome() == Some(&replay.result) { Ok(runner) } else { Err(Fault::Result) }
    })
}
