//! Games that are broken on purpose: a check that cannot fail proves nothing.

use crate::trumps::{LEAKY, RESCORED, TELLTALE, Trumps, UNSTABLE};
use engine::conformance::*;

#[test]
#[should_panic(expected = "differ")]
fn a_game_that_is_not_deterministic_is_caught() {
    is_deterministic::<Trumps<UNSTABLE>>();
}

#[test]
#[should_panic(expected = "is shown a secret")]
fn a_scene_that_shows_a_hidden_hand_is_caught() {
    keeps_secrets::<Trumps<LEAKY>>();
}

#[test]
#[should_panic(expected = "is shown a secret order")]
fn an_event_that_betrays_a_secret_order_is_caught() {
    keeps_secrets::<Trumps<TELLTALE>>();
}

#[test]
#[should_panic(expected = "bump the game's version")]
fn a_change_of_rules_without_a_new_version_is_caught() {
    matches_its_recording::<Trumps<RESCORED>>(Some(
        &std::fs::read_to_string("tests/playthroughs/trumps_game.json").unwrap(),
    ));
}
