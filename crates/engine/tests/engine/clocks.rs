//! Real time and lockstep.

use crate::{act, play_card, start};
use engine::{CALL_BURST, Clock, Refusal, Tick};
use serde_json::json;

#[test]
fn real_time_waits_for_nobody() {
    let mut runner = start(Clock::Realtime);
    runner.advance_to(Tick::MAX);
    assert_eq!((runner.tick(), runner.outcome().unwrap().scores[0]), (3000, 0.5));
}

#[test]
fn lockstep_stands_still_until_the_seat_acts_and_then_runs_five_seconds() {
    let mut runner = start(Clock::Lockstep);
    runner.advance_to(Tick::MAX);
    assert_eq!((runner.tick(), runner.awaits(0), runner.awaits(1)), (0, true, false));
    act(&mut runner, 0, "a", json!({"do": "signal", "hand": "weak"}));
    runner.advance_to(Tick::MAX);
    assert_eq!((runner.tick(), runner.awaits(0)), (150, true));
}

#[test]
fn wait_passes_exactly_its_time_whatever_happens() {
    let mut runner = start(Clock::Lockstep);
    act(&mut runner, 1, "a", json!({"do": "wait", "seconds": 20}));
    play_card(&mut runner, 0, "a");
    runner.advance_to(Tick::MAX);
    assert_eq!((runner.tick(), runner.awaits(1)), (600, true));
}

#[test]
fn a_turn_that_the_game_hands_on_takes_no_time() {
    let mut runner = start(Clock::Lockstep);
    act(&mut runner, 1, "a", json!({"do": "signal", "hand": "weak"}));
    play_card(&mut runner, 0, "a");
    runner.advance_to(Tick::MAX);
    assert_eq!((runner.tick(), runner.awaits(1)), (0, true));
}

#[test]
fn a_turn_is_never_refused_for_pace_but_calls_between_turns_are() {
    let mut runner = start(Clock::Lockstep);
    for call in 0..5 * CALL_BURST {
        act(&mut runner, 0, &call.to_string(), json!({"do": "wait", "seconds": 0}));
        runner.advance_to(Tick::MAX);
    }
    for call in 0..CALL_BURST {
        act(&mut runner, 1, &call.to_string(), json!({"do": "signal", "hand": "weak"}));
    }
    assert_eq!(runner.propose(1, "more", &[]), Err(Refusal::OutOfTurn));
}

#[test]
fn talk_cannot_win_a_seat_turn_after_turn_at_one_tick() {
    let mut runner = start(Clock::Lockstep);
    for (call, order) in
        [json!({"do": "say", "text": "again"}), json!({"do": "wait", "seconds": 0})].into_iter().enumerate()
    {
        act(&mut runner, 0, &call.to_string(), order);
        runner.advance_to(Tick::MAX);
        assert_eq!((runner.tick(), runner.awaits(0)), (15 * (call as Tick + 1), true));
    }
}
