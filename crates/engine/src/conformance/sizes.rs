//! What a game shows fits through a coding agent's shell.

use super::playout::{Playout, SEEDS};
use crate::{Clock, Game, GameKind};
use serde_json::Value;

/// A rulebook's share of 8 KB; the rest says how to call the arena.
const MAX_RULEBOOK: usize = 5400;
/// A view's share of a state's 4 KB.
const MAX_VIEW: usize = 2300;
const MAX_EVENT: usize = 140;
const MAX_DECIMALS: usize = 3;

/// Rulebook, views and events are short, numbers are rounded, and scenes can be sent as merge patches.
pub fn fits_the_size_limits<G: Game>() {
    let rulebook = GameKind::of::<G>().rulebook().to_string();
    assert!(rulebook.len() <= MAX_RULEBOOK, "the rulebook is {} bytes", rulebook.len());
    for n in SEEDS {
        let mut play = Playout::new::<G>(300 + n, Clock::Realtime);
        while play.is_on() {
            check_moment(&play);
            play.round();
        }
        check_moment(&play);
    }
}

pub(super) fn check_moment(play: &Playout) {
    for seat in play.seats() {
        let view = play.runner.view(seat);
        assert!(view.get().len() <= MAX_VIEW, "a view is {} bytes: {view}", view.get().len());
        for event in play.runner.news(seat, 0).events {
            assert!(event.text.len() <= MAX_EVENT, "this event is too long: {}", event.text);
        }
        for_each_leaf(&view.get().parse().expect("a view is JSON"), &check_rounded);
    }
    for viewer in play.viewers() {
        let frame = play.runner.frame(viewer);
        for_each_leaf(&frame.score.into(), &check_rounded);
        for_each_leaf(&frame.scene, &|leaf| {
            assert!(!leaf.is_null(), "a scene holds a null or a NaN: {}", frame.scene);
            check_rounded(leaf);
        });
    }
}

fn check_rounded(leaf: &Value) {
    let decimals = leaf.as_f64().and_then(|number| number.to_string().split_once('.').map(|(_, digits)| digits.len()));
    assert!(decimals.unwrap_or(0) <= MAX_DECIMALS, "{leaf} is not rounded");
}

fn for_each_leaf(value: &Value, check: &impl Fn(&Value)) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| for_each_leaf(item, check)),
        Value::Object(fields) => fields.values().for_each(|field| for_each_leaf(field, check)),
        leaf => check(leaf),
    }
}
