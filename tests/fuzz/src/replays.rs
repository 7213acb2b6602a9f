//! A replay's file.

use engine::{Clock, GameKind, MatchRunner, Replay, Seed, Spec};
use games::GAMES;
use judge::Fault;
use serde_json::json;

/// A short match, so that simulating it is quick.
fn resigned(kind: &GameKind) -> String {
    let (seed, info) = (Seed::numbered(1), kind.info);
    let (mut runner, mut dice) = (MatchRunner::new(*kind, Clock::Realtime, &seed), seed.dice("examples"));
    for seat in 0..info.seats.len() {
        runner.propose(seat, "first", &[runner.example(seat, &mut dice)]).expect("an example is legal");
        runner.commit();
        runner.advance_to(runner.tick() + 5);
    }
    runner.propose(0, "last", &[json!({"do": "resign"})]).expect("any seat may resign");
    runner.commit();
    let seats = info.seats.iter().map(|seat| seat.role.into()).collect();
    let spec = Spec {
        id: "sample".into(),
        game: info.reference(),
        clock: Clock::Realtime,
        seats,
        seed_hash: seed.commitment(),
    };
    let result = runner.outcome().expect("a seat has resigned").clone();
    json!(Replay::seal(spec, seed, runner.take_log(), result)).to_string()
}

pub fn samples() -> Vec<String> {
    GAMES.iter().map(resigned).collect()
}

/// Whatever is read can be verified or rejected without a fault of the game.
pub fn check(input: &[u8]) -> bool {
    let Ok(mut replay) = tools::parse_replay(input) else { return false };
    // A forger can make the hashes fit, and the fuzzer could not.
    replay.spec.seed_hash = replay.seed.commitment();
    replay.hash = replay.content_hash();
    let verdict = judge::verify(&GAMES, &replay).map(drop);
    assert_ne!(verdict, Err(Fault::Panicked));
    verdict.is_ok()
}
