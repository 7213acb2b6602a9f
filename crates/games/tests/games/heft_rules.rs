//! HEFT's own behaviour.

use crate::table::{Table, assert_near};
use engine::{Seat, Viewer};
use games::heft::rules::{GLASS_BEARS_KG, HANG, PAN_KG, RAISE_KJ};
use games::heft::view::{Placed, Shelved};
use games::heft::{Heft, Material, Shape};
use serde_json::{Value, json};

/// Long enough for a lift and for the balance to come to rest.
const LIFT: f64 = 15.0;

type Match = Table<Heft>;

/// Describes a piece that a test needs.
type Wanted<'a> = &'a dyn Fn(&Shelved) -> bool;

impl Match {
    /// The first match whose yard has a different piece for each description.
    fn with<const N: usize>(wanted: [Wanted; N]) -> (Self, [Shelved; N]) {
        let deal = |seed| {
            let game = Self::new(seed);
            let mut yard = game.view(0).yard;
            let mut take = |fits: Wanted| Some(yard.remove(yard.iter().position(fits)?));
            let pieces: Vec<Shelved> = wanted.into_iter().map(&mut take).collect::<Option<_>>()?;
            Some((game, pieces.try_into().ok()?))
        };
        (0..2000).find_map(deal).expect("some yard has these pieces")
    }

    fn play(&mut self, seat: Seat, orders: &[Value]) {
        self.order(seat, orders);
        self.pass(LIFT * orders.len() as f64);
    }

    fn on_pan(&self, seat: Seat, from: &Shelved) -> Option<Placed> {
        self.view(seat).pan.pieces.into_iter().find(|placed| placed.piece == from.piece)
    }

    fn owns(&self, seat: Seat, id: &str) -> bool {
        self.view(seat).yard.iter().any(|shelved| shelved.piece.id == id)
    }
}

fn a(material: Material, shape: Shape) -> impl Fn(&Shelved) -> bool {
    move |from| from.piece.kind.material == material && from.piece.kind.shape == shape
}

fn block_of(least_kg: u32, most_kg: u32) -> impl Fn(&Shelved) -> bool {
    move |from| {
        (a(Material::Stone, Shape::Crate)(from) || a(Material::Steel, Shape::Crate)(from))
            && (least_kg..=most_kg).contains(&from.piece.kg)
    }
}

fn lift(from: &Shelved, x: f64) -> Value {
    json!({"do": "lift", "piece": from.piece.id, "x": x})
}

fn with(mut order: Value, field: &str, value: f64) -> Value {
    order[field] = value.into();
    order
}

fn bid(kj: f64) -> Value {
    json!({"do": "bid", "piece": "p17", "kj": kj})
}

fn done() -> Value {
    json!({"do": "done"})
}

#[test]
fn both_sides_get_one_yard_that_the_battery_cannot_empty() {
    for seed in 0..200 {
        let game = Match::new(seed);
        let (left, right) = (game.view(0), game.view(1));
        assert_eq!(json!([left.yard, left.battery, left.prizes]), json!([right.yard, right.battery, right.prizes]));
        // Even laid out flat, 4 m wide and with no gaps, the yard would be this high in the middle.
        let area: f64 = left.yard.iter().map(|from| from.piece.w * from.piece.h * from.piece.kind.shape.fill()).sum();
        let cost = |from: &Shelved| from.fetch + RAISE_KJ * f64::from(from.piece.kg) * area / 4.0 / 2.0;
        assert!(left.yard.iter().map(cost).sum::<f64>() > 1.2 * left.battery, "seed {seed}");
    }
}

#[test]
fn a_lift_puts_the_piece_where_it_was_asked_and_costs_what_the_rulebook_says() {
    let (mut game, [base, top]) = Match::with([&block_of(500, 900), &block_of(200, 400)]);
    let battery = game.view(0).battery;
    game.play(0, &[lift(&base, 0.3), with(lift(&top, 0.4), "turn", 90.0)]);

    let placed = game.on_pan(0, &top).unwrap();
    assert_near(placed.x, 0.4, 0.02);
    assert_near(placed.y, base.piece.h + top.piece.w / 2.0, 0.02);
    assert_eq!(placed.turn, 90);
    let cost = |from: &Shelved, y: f64| from.fetch + RAISE_KJ * f64::from(from.piece.kg) * y;
    assert_near(battery - game.view(0).battery, cost(&base, base.piece.h / 2.0) + cost(&top, placed.y), 0.2);
    assert_eq!(game.runner.score(0).you, f64::from(base.piece.kg + top.piece.kg));
    assert!(game.was_told(0, "idle") && !game.was_told(1, "idle"));
}

#[test]
fn an_off_centre_load_tilts_the_pan_as_statics_says() {
    for (seat, x) in [(0, 1.0), (1, 1.0), (0, -0.5), (1, -1.2)] {
        let (mut game, [block]) = Match::with([&block_of(500, 900)]);
        game.play(seat, &[lift(&block, x)]);
        let kg = f64::from(block.piece.kg);
        let slope = -kg * x / (PAN_KG * HANG + kg * (HANG - block.piece.h / 2.0));
        assert_near(game.view(seat).pan.tilt, libm::atan(slope).to_degrees(), 0.4);
    }
}

#[test]
fn the_beam_leans_to_the_heavier_pan() {
    let (mut game, [light, heavy]) = Match::with([&block_of(200, 400), &block_of(600, 900)]);
    let beam = |game: &Match| game.runner.frame(Viewer::Public).scene["beam"].as_f64().unwrap();
    game.play(0, &[lift(&light, 0.0)]);
    assert!(beam(&game) > 0.3);
    game.play(1, &[lift(&heavy, 0.0)]);
    assert!(beam(&game) < -0.3);
}

#[test]
fn a_tilt_that_a_crate_holds_on_sheds_ice_and_drums() {
    let drum = |from: &Shelved| from.piece.kind.shape == Shape::Drum && from.piece.kg < 300;
    let ice = |from: &Shelved| a(Material::Ice, Shape::Crate)(from) && from.piece.kg < 200;
    for slippery in [&drum as Wanted, &ice] {
        let (mut game, [block, slider]) = Match::with([&block_of(400, 900), slippery]);
        game.play(0, &[lift(&block, 1.1), lift(&slider, 1.2)]);
        assert!(game.on_pan(0, &slider).is_none() && game.was_told(1, "fell off"));
        assert_eq!(game.runner.score(0).you, f64::from(block.piece.kg));
    }
}

#[test]
fn a_piece_topples_once_its_middle_is_past_the_edge() {
    for (x, stays) in [(1.35, true), (1.6, false)] {
        let (mut game, [plank]) = Match::with([&a(Material::Wood, Shape::Plank)]);
        game.play(0, &[lift(&plank, x)]);
        assert_eq!(game.on_pan(0, &plank).is_some(), stays);
    }
}

#[test]
fn glass_feels_the_weight_on_it_and_shatters_past_its_limit() {
    let (mut game, [glass, first, second]) =
        Match::with([&a(Material::Glass, Shape::Plank), &block_of(480, 540), &block_of(200, 400)]);
    game.play(0, &[lift(&glass, 0.0), lift(&first, 0.0)]);
    assert_near(game.on_pan(0, &glass).unwrap().load.unwrap().into(), first.piece.kg.into(), 10.0);
    assert_near(game.view(1).rival.glass_load.into(), first.piece.kg.into(), 10.0);

    assert!(f64::from(first.piece.kg + second.piece.kg) > GLASS_BEARS_KG);
    game.play(0, &[lift(&second, 0.0)]);
    assert!(game.on_pan(0, &glass).is_none() && game.was_told(0, "shattered"));
}

#[test]
fn a_hard_drop_shatters_the_rivals_loaded_glass_and_a_gentle_lift_does_not() {
    for (drop, survives) in [(0.0, true), (3.0, false)] {
        let (mut game, [glass, load, hammer]) =
            Match::with([&a(Material::Glass, Shape::Plank), &block_of(480, 540), &block_of(600, 900)]);
        game.play(0, &[lift(&glass, 0.0), lift(&load, 0.0)]);
        game.play(1, &[with(lift(&hammer, 0.0), "drop", drop)]);
        assert_eq!(game.on_pan(0, &glass).is_some(), survives);
        assert!(game.on_pan(1, &hammer).is_some());
    }
}

#[test]
fn the_thinnest_plank_does_not_pass_through_the_deck_from_the_greatest_height() {
    let (mut game, [plank]) = Match::with([&|from| from.piece.kind.shape == Shape::Plank && from.piece.h == 0.2]);
    game.play(0, &[with(lift(&plank, 0.0), "drop", 4.0)]);
    assert_near(game.on_pan(0, &plank).unwrap().y, 0.1, 0.02);
}

#[test]
fn a_lift_that_the_battery_cannot_pay_for_is_skipped_at_no_cost() {
    let (mut game, [block]) = Match::with([&block_of(500, 900)]);
    let spare = game.view(0).battery - block.fetch - 0.5;
    game.offer(0, &[bid(spare)]);
    game.pass(60.0);
    game.play(0, &[lift(&block, 0.0)]);
    assert!(game.was_told(0, "Skipped") && game.owns(0, &block.piece.id));
    assert_near(game.view(0).battery, block.fetch + 0.5, 0.01);
}

#[test]
fn clear_empties_the_queue_but_a_started_lift_goes_on() {
    let (mut game, [first, second]) = Match::with([&block_of(200, 900), &block_of(200, 900)]);
    game.offer(0, &[lift(&first, 0.0), lift(&second, 0.0)]);
    game.pass(1.0);
    game.play(0, &[json!({"do": "clear"})]);
    assert!(game.on_pan(0, &first).is_some() && game.owns(0, &second.piece.id));
}

#[test]
fn stale_orders_say_what_is_wrong() {
    let mut game = Match::new(0);
    let lift = |piece| json!({"do": "lift", "piece": piece, "x": 0});
    game.play(0, &[lift("p1")]);
    let not_a_prize = json!({"do": "bid", "piece": "p3", "kj": 1});
    let reasons =
        game.offer(0, &[lift("p1"), lift("p2"), lift("p2"), lift("p17"), lift("p99"), not_a_prize, bid(200.0)]);
    let expected = ["already been lifted", "already queued", "not won", "no piece", "not for sale", "battery holds"];
    assert_eq!(reasons.len(), expected.len());
    for (reason, words) in reasons.iter().zip(expected) {
        assert!(reason.contains(words) && reason.len() <= 90, "{reason}");
    }
}

#[test]
fn the_higher_bid_wins_the_prize_and_only_the_winner_pays() {
    let mut game = Match::new(0);
    let battery = game.view(0).battery;
    game.offer(0, &[bid(30.0), bid(9.9)]);
    game.offer(1, &[bid(10.0)]);
    game.pass(60.0);
    assert!(game.owns(1, "p17") && !game.owns(0, "p17"));
    assert_eq!([game.view(0).battery, game.view(1).battery], [battery, battery - 10.0]);
    assert_eq!(game.offer(0, &[bid(20.0)]).len(), 1);
}

#[test]
fn a_bid_is_cut_to_what_the_battery_holds_at_the_sale() {
    let (mut game, [block]) = Match::with([&block_of(500, 900)]);
    let battery = game.view(0).battery;
    game.offer(0, &[bid(battery), lift(&block, 0.0)]);
    game.offer(1, &[bid(battery - 1.0)]);
    game.pass(60.0);
    assert!(game.owns(1, "p17"));
}

#[test]
fn tied_bids_split_evenly_over_seeds() {
    let left_wins = |&seed: &u64| {
        let mut game = Match::new(seed);
        game.offer(0, &[bid(5.0)]);
        game.offer(1, &[bid(5.0)]);
        game.pass(60.0);
        assert_ne!(game.owns(0, "p17"), game.owns(1, "p17"));
        game.owns(0, "p17")
    };
    assert_near((0..400).filter(left_wins).count() as f64, 200.0, 30.0);
}

#[test]
fn play_ends_early_once_both_are_done_and_their_queues_have_run() {
    let (mut game, [block]) = Match::with([&block_of(200, 900)]);
    game.play(1, &[done()]);
    assert!(game.runner.outcome().is_none());
    game.play(0, &[lift(&block, 0.0), done()]);
    let outcome = game.runner.outcome().unwrap();
    assert_eq!((&outcome.scores, &outcome.totals), (&vec![1.0, 0.0], &vec![f64::from(block.piece.kg), 0.0]));
}

#[test]
fn a_later_bid_takes_done_back() {
    let mut game = Match::new(0);
    game.offer(0, &[done(), bid(1.0)]);
    game.play(1, &[done()]);
    assert!(game.runner.outcome().is_none());
}

#[test]
fn a_piece_still_on_the_hook_at_the_end_does_not_count() {
    let (mut game, [block]) = Match::with([&block_of(200, 900)]);
    game.pass(298.0);
    game.play(0, &[lift(&block, 0.0)]);
    assert_eq!(game.runner.outcome().unwrap().scores, [0.5, 0.5]);
}

#[test]
fn the_same_lifts_on_both_sides_draw() {
    let (mut game, [base, top]) = Match::with([&block_of(500, 900), &block_of(200, 400)]);
    for seat in 0..2 {
        game.offer(seat, &[lift(&base, -0.5), lift(&top, -0.4), done()]);
    }
    game.pass(2.0 * LIFT);
    assert_eq!(game.runner.outcome().unwrap().scores, [0.5, 0.5]);
}

#[test]
fn a_gantry_has_work_until_its_lift_is_over_and_none_is_asked_of_a_side_that_is_done() {
    let (mut game, [block]) = Match::with([&block_of(100, 400)]);
    assert_eq!(game.runner.has_work(0), Some(false));
    game.offer(0, &[lift(&block, 0.0)]);
    game.pass(1.0);
    assert_eq!([0, 1].map(|seat| game.runner.has_work(seat)), [Some(true), Some(false)]);
    game.pass(LIFT);
    assert_eq!(game.runner.has_work(0), Some(false));
    game.offer(0, &[json!({"do": "done"})]);
    assert_eq!([0, 1].map(|seat| game.runner.has_work(seat)), [None, Some(false)]);
}

#[test]
fn no_work_is_asked_of_a_flat_battery() {
    let mut game = Match::new(1);
    let view = json!(game.view(0));
    assert_eq!(
        game.offer(0, &[json!({"do": "bid", "piece": view["prizes"][0]["id"], "kj": view["battery"]})]),
        [""; 0]
    );
    game.pass(150.0);
    assert_eq!([0, 1].map(|seat| game.runner.has_work(seat)), [None, Some(false)]);
}

#[test]
fn spectators_cannot_tell_that_a_bid_was_made() {
    let (mut game, unbid) = (Match::new(1), Match::new(1));
    let prize = game.runner.frame(Viewer::All).scene["prizes"].as_object().unwrap().keys().next().cloned();
    assert_eq!(game.offer(0, &[json!({"do": "bid", "piece": prize, "kj": 5})]), [""; 0]);
    assert_eq!(game.runner.frame(Viewer::Public), unbid.runner.frame(Viewer::Public));
}
