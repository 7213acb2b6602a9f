//! The three hold'em bots: one that plays its pairs, one that plays the odds, and one that plays its rival and the score.

mod odds;

use super::cards::{holding, named};
use super::rules::{BIG_BLIND, SMALL_BLIND};
use super::{Holdem, Order, Street, Verb, View};
use bots::Brain;
use engine::{Dice, Seat};
use ratings::Level;
use rs_poker::core::{Card, Value};

/// The bots of hold'em.
pub struct HoldemBrain;

impl Brain for HoldemBrain {
    type Game = Holdem;

    const REACTION_SECONDS: [f64; 3] = [0.0; 3];

    const MOTIFS: &'static [&'static str] = &[
        "What is the best hand that my cards make with the board, and which hands beat it?",
        "How many cards would complete a straight or a flush, for me or for my rival?",
        "What share of the pot must I win for a call to pay?",
        "What do my rival's bets in this hand, and its habits so far, say of its cards?",
        "If I raise, will a worse hand call or a better one fold?",
        "Who acts last on the streets to come?",
        "Given my net chips and the hands left, do I need to take a risk or to avoid one?",
    ];

    fn decide(level: Level, view: &View, _: f64, dice: &mut Dice) -> Vec<Order> {
        let cards = named(&view.cards).zip(named(&view.board)).filter(|_| !view.legal.is_empty());
        let Some((hole, board)) = cards else { return Vec::new() };
        vec![match level {
            Level::Naive => by_pairs(view, &hole, &board, dice),
            Level::Good => by_odds(view, odds::equity(&hole, &board, 0, 100, dice)),
            Level::Great => by_rival_and_score(view, &hole, &board, dice),
        }]
    }

    /// Calls everything down: one of the two is always legal.
    fn blind(_: Seat, _: usize) -> Vec<Order> {
        vec![Order::Check, Order::Call]
    }
}

/// Stays in at any price with a pair, or before the flop with a picture card. It cannot tell a good pair from a bad one.
fn by_pairs(view: &View, hole: &[u8], board: &[u8], dice: &mut Dice) -> Order {
    let is_made = holding(hole.iter().chain(board)).rank().category() > odds::kind_of(board);
    let has_picture = hole.iter().any(|&card| Card::from(card).value >= Value::Jack);
    if is_made && view.to_call == 0 && dice.chance(0.3) {
        raise(view, 0.0)
    } else if is_made || (has_picture && board.is_empty()) {
        stay(view)
    } else {
        give_up(view)
    }
}

/// Bets when it is well ahead of a random hand, and calls when the pot pays for it. It never bluffs.
fn by_odds(view: &View, equity: f64) -> Order {
    if equity > if view.to_call > SMALL_BLIND { 0.88 } else { 0.56 } {
        raise(view, if equity > 0.8 { 1.0 } else { 0.5 })
    } else if equity > price(view) + 0.15 {
        stay(view)
    } else {
        give_up(view)
    }
}

fn by_rival_and_score(view: &View, hole: &[u8], board: &[u8], dice: &mut Dice) -> Order {
    let paid = (view.pot - view.to_call) / 2;
    let (blinds, rival_blinds) = (blinds_to_come(view, view.button), blinds_to_come(view, !view.button));
    if view.net - paid as i32 > blinds {
        return give_up(view);
    }
    // After a fold the rival could sit on its lead, so there is nothing left to save.
    let must_win = paid as i32 - view.net > rival_blinds;

    let habits = &view.rival_so_far;
    let is_wild = habits.raises > 3 + habits.checks + habits.calls;
    let rivals = || view.actions.iter().filter(|action| action.by != view.you);
    let raises = rivals().filter(|action| action.did == Verb::Raise).count();
    let calls = rivals().filter(|action| action.did == Verb::Call && action.street != Street::Preflop).count();
    let equity = odds::equity(hole, board, if is_wild { 0 } else { 3 * raises + calls }, 200, dice);

    let gives_way = 4 * habits.folds + 4 > habits.calls;
    let size = dice.between(0.4, 0.9);
    if equity > if view.to_call > SMALL_BLIND { 0.78 } else { 0.6 } {
        raise(view, if equity > 0.8 { 2.0 * size } else { size })
    } else if gives_way && raises + calls == 0 && dice.chance(0.9) {
        raise(view, size)
    } else if must_win || equity > price(view) {
        stay(view)
    } else {
        give_up(view)
    }
}

/// What a seat would lose by folding every hand after this one.
fn blinds_to_come(view: &View, has_button: bool) -> i32 {
    let blind = |ahead: usize| if has_button == ahead.is_multiple_of(2) { SMALL_BLIND } else { BIG_BLIND };
    (1..=view.hands_left).map(blind).sum::<u32>() as i32
}

/// The share of the pot that a call must win to pay.
fn price(view: &View) -> f64 {
    f64::from(view.to_call) / f64::from(view.pot + view.to_call)
}

/// Raises by this share of the pot, as nearly as the rules allow.
fn raise(view: &View, share: f64) -> Order {
    let wanted = view.rival_bet + (share * f64::from(view.pot + view.to_call)).round() as u32;
    view.raise_to.map_or(Order::Call, |range| Order::raise(wanted.clamp(range.min, range.max)))
}

fn stay(view: &View) -> Order {
    if view.to_call == 0 { Order::Check } else { Order::Call }
}

fn give_up(view: &View) -> Order {
    if view.to_call == 0 { Order::Check } else { Order::Fold }
}
