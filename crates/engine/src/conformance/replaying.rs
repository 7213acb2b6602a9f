//! The same seed and log give the same match, however they are played.

use super::playout::{Playout, SEEDS};
use crate::{Clock, Game, GameKind, MatchRunner, Replay, Seed, Spec};

/// Two plays of one seed agree in every byte shown, whether ticks come singly or in batches; another seed differs.
pub fn is_deterministic<G: Game>() {
    let mut endings = Vec::new();
    for (n, clock) in SEEDS.zip([Clock::Realtime, Clock::Lockstep].into_iter().cycle()) {
        let mut first = Playout::new::<G>(n, clock);
        let log = first.finish();
        assert_eq!(log, Playout::new::<G>(n, clock).finish(), "two plays of seed {n} differ");

        let mut second = Playout::new::<G>(n, clock);
        for entry in &log {
            (second.runner.tick()..entry.tick()).for_each(|tick| second.runner.retrace_to(tick + 1));
            second.runner.retrace(entry).expect("the log plays the same again");
        }
        assert_eq!(first.runner.outcome(), second.runner.outcome());
        assert_eq!(first.shown_to_anyone(), second.shown_to_anyone());
        assert!(!endings.contains(&log.last().cloned()), "two seeds ended in the same state");
        endings.push(log.last().cloned());
    }
}

/// A snapshot taken at any point, with the rest of the log, reaches the same end.
pub fn rewinds_and_resimulates<G: Game>() {
    for n in SEEDS.take(2) {
        let mut play = Playout::new::<G>(n, Clock::Realtime);
        let mut snapshots = Vec::new();
        while play.is_on() {
            snapshots.push(play.runner.snapshot());
            play.round();
        }
        let log = play.finish();
        for snapshot in snapshots.iter().step_by(snapshots.len().div_ceil(5)) {
            let (mut again, rest) =
                MatchRunner::restore(GameKind::of::<G>(), snapshot, &log).expect("a snapshot opens");
            rest.iter().try_for_each(|entry| again.retrace(entry)).expect("a snapshot plays on the same way");
            assert_eq!(again.outcome(), play.runner.outcome());
            assert_eq!(again.view(0).get(), play.runner.view(0).get());
        }
    }
}

/// The recorded replay still plays the same. Returns a new recording if there is none of this version.
pub fn matches_its_recording<G: Game>(recorded: Option<&str>) -> Option<String> {
    let recorded = recorded.map(|json| serde_json::from_str::<Replay>(json).expect("the recording is a replay"));
    let Some(replay) = recorded.filter(|replay| replay.spec.game == G::INFO.reference()) else {
        return Some(record::<G>());
    };
    assert_eq!(replay.hash, replay.content_hash(), "the recording was edited");
    let mut runner = MatchRunner::new(GameKind::of::<G>(), replay.spec.clock, &replay.seed);
    let retraced = replay.log.iter().try_for_each(|entry| runner.retrace(entry));
    assert_eq!(retraced, Ok(()), "this change alters replays: bump the game's version");
    assert_eq!(runner.outcome(), Some(&replay.result), "this change alters results: bump the game's version");
    None
}

fn record<G: Game>() -> String {
    let (clock, seed) = (Clock::Realtime, Seed::numbered(0));
    let mut play = Playout::new::<G>(0, clock);
    let log = play.finish();
    let seats = play.seats().map(|_| "random".into()).collect();
    let spec = Spec { id: "recording".into(), game: G::INFO.reference(), clock, seats, seed_hash: seed.commitment() };
    let result = play.runner.outcome().expect("the playout has finished").clone();
    serde_json::to_string(&Replay::seal(spec, seed, log, result)).expect("a replay is JSON") + "\n"
}
