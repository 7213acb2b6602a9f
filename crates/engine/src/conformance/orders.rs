//! Legal orders are taken, and no order harms the match.

use super::Conform;
use super::playout::{Playout, SEEDS};
use crate::{Clock, Dice, FieldKind, Game, GameInfo, MAX_ORDERS_PER_CALL, Refusal, Tick, ticks};
use serde_json::{Value, json};

/// The rulebook's examples are well-formed, and a state's example is taken, under both clocks.
pub fn examples_are_legal<G: Game>() {
    for spec in G::INFO.orders {
        let example: Value = spec.example.parse().expect("the rulebook's example is JSON");
        assert_eq!(example["do"], spec.name);
        let read = G::INFO.read_orders(&[example]).expect("the rulebook's example is well-formed");
        assert!(serde_json::from_value::<G::Order>(read[0].clone()).is_ok(), "{} does not fit its type", spec.name);
        assert!(spec.fields.iter().all(|field| !["do", "id", "orders"].contains(&field.name())));
    }
    for (n, clock) in SEEDS.zip([Clock::Realtime, Clock::Lockstep].into_iter().cycle()) {
        let mut play = Playout::new::<G>(100 + n, clock);
        play.finish();
        assert!(play.seats().all(|seat| play.runner.has_played(seat)), "a seat was never shown a game order");
    }
}

/// Orders that are extreme, stale or many leave a sane match that ends on time. Malformed ones change nothing.
/// `timed` is given each stretch of play to run, with its length in ticks.
pub fn survives_hostile_orders<G: Conform>(seeds: u64, mut timed: impl FnMut(Tick, &mut dyn FnMut())) {
    for n in 0..seeds {
        let mut play = Playout::new::<G>(1000 + n, Clock::Realtime);
        let mut once_legal = Vec::new();
        while play.is_on() {
            let seat = play.dice.below(play.seats().len());
            once_legal.push(play.runner.example(seat, &mut play.dice));
            let count = if play.dice.chance(0.1) { MAX_ORDERS_PER_CALL } else { 1 + play.dice.below(3) };
            let orders: Vec<Value> = (0..count).map(|_| extreme(G::INFO, &once_legal, &mut play.dice)).collect();
            play.act(seat, &orders);
            // Showing everything to everyone costs more than playing, so a long run does it on its first seeds alone.
            if SEEDS.contains(&n) {
                refuses_malformed(&mut play, seat, &once_legal);
                super::sizes::check_moment(&play);
            }
            let pause = ticks(play.dice.between(0.5, 6.0));
            timed(pause, &mut || play.runner.advance_to(play.runner.tick() + pause));
            assert_eq!(play.game::<G>().check_sanity(), Ok(()), "on seed {}", 1000 + n);
        }
        let outcome = play.runner.outcome().expect("the playout has finished");
        assert!(outcome.totals.iter().all(|total| total.is_finite()));
        assert_eq!(outcome.scores.len(), play.seats().len());
    }
}

/// A recent or long-stale order, with some fields pushed to the ends of their ranges or naming nothing.
fn extreme(info: &GameInfo, once_legal: &[Value], dice: &mut Dice) -> Value {
    let recent = &once_legal[once_legal.len().saturating_sub(2)..];
    let source = if dice.chance(0.6) { recent } else { once_legal };
    let mut order = source[dice.below(source.len())].clone();
    let Some(spec) = info.orders.iter().find(|spec| order["do"] == spec.name) else { return order };
    for field in spec.fields {
        order[field.name()] = match field.kind() {
            FieldKind::Number { min, max } => json!([*min, *max, dice.between(*min, *max)][dice.below(3)]),
            FieldKind::Choice(words) => json!(dice.pick(words)),
            FieldKind::Label if dice.chance(0.1) => json!(dice.pick(&["p0", "p4294967296", "0", "z", "zzzzzzzzzzzz"])),
            FieldKind::Label | FieldKind::Text => continue,
        };
    }
    order
}

fn refuses_malformed(play: &mut Playout, seat: usize, once_legal: &[Value]) {
    let legal = &once_legal[once_legal.len() - 1];
    let names: Vec<&String> = legal.as_object().expect("an order is an object").keys().collect();
    let junk =
        [json!(1e300), json!(-1e300), json!("\u{0}<b>"), json!([]), json!({}), json!(true), json!("x".repeat(999))];
    let mut broken = legal.clone();
    broken[names[play.dice.below(names.len())]] = junk[play.dice.below(junk.len())].clone();
    let before = play.shown_to_anyone();
    let refusal = play.runner.propose(seat, "broken", &[legal.clone(), broken.clone()]);
    assert!(matches!(refusal, Err(Refusal::Malformed(_))), "{broken} was not refused");
    play.runner.commit();
    assert_eq!(before, play.shown_to_anyone());
}
