//! RUSH's own behaviour, as its seats and spectators see it.

use crate::table::Table;
use engine::{Seat, Seed, Viewer, ticks};
use games::rush::rules::*;
use games::rush::{DockView, Floor, ParcelView, Point, Rush};
use serde_json::{Value, json};

type Match = Table<Rush>;

impl Match {
    fn scene(&self) -> Value {
        self.runner.frame(Viewer::Public).scene
    }

    fn position(&self, seat: Seat) -> Point {
        point(&self.scene()["carts"][seat.to_string()])
    }

    /// Gives the orders, and plays on to the very tick at which the seat's queue is empty.
    fn carry_out(&mut self, seat: Seat, orders: &[Value]) {
        let cursor = self.runner.news(seat, 0).cursor;
        self.order(seat, orders);
        while !self.runner.news(seat, cursor).events.iter().any(|event| event.text == "Your queue is empty.") {
            assert!(self.runner.outcome().is_none(), "the jobs were never finished");
            self.runner.advance_to(self.runner.tick() + 1);
        }
    }

    fn nearest_parcel(&self, seat: Seat) -> ParcelView {
        self.view(seat).parcels.remove(0)
    }

    fn wait_for_dock(&mut self, is_it: impl Fn(&DockView) -> bool) -> DockView {
        loop {
            if let Some(dock) = self.view(0).docks.into_iter().find(&is_it) {
                return dock;
            }
            assert!(self.runner.outcome().is_none(), "no such dock came");
            self.pass(0.1);
        }
    }
}

fn point(thing: &Value) -> Point {
    Point::new(thing["x"].as_f64().unwrap() as f32, thing["y"].as_f64().unwrap() as f32)
}

fn fetch(parcel: &ParcelView) -> Value {
    json!({"do": "fetch", "parcel": parcel.label.id})
}

fn deliver(dock: &str) -> Value {
    json!({"do": "deliver", "dock": dock})
}

fn goto(x: f64, y: f64) -> Value {
    json!({"do": "goto", "x": x, "y": y})
}

#[test]
fn seats_without_orders_stand_still_and_draw() {
    let mut game = Match::new(0);
    game.pass(1.9);
    assert_eq!(game.position(0), -game.position(1));
    game.runner.advance_to(PLAY);
    assert_eq!(game.runner.outcome().unwrap().scores, [0.5, 0.5]);
}

#[test]
fn a_parcel_slides_to_the_spot_that_was_announced() {
    let mut misses = Vec::new();
    for seed in 0..10 {
        let mut game = Match::new(seed);
        let announced = game.view(0).parcels;
        assert!(announced.iter().all(|parcel| parcel.lands_in == Some(2.0)));
        game.pass(5.0);
        let scene = game.scene();
        let miss = |parcel: &ParcelView| point(&scene["parcels"][&parcel.label.id]).distance(point(&json!(parcel)));
        misses.extend(announced.iter().map(miss));
    }
    // A few meet a cart or another parcel on the way.
    misses.sort_by(f32::total_cmp);
    assert!(misses[misses.len() * 2 / 3] < 0.2, "{misses:?}");
}

#[test]
fn a_delivery_pays_the_faded_value_and_double_for_wanted_goods() {
    let mut bonuses = 0;
    for seed in 0..12 {
        let mut game = Match::new(seed);
        let (parcel, dock) = (game.nearest_parcel(0), game.view(0).docks.remove(0));
        game.carry_out(0, &[fetch(&parcel), deliver(&dock.id)]);

        let faded = f64::from(parcel.label.value) - parcel.label.fade * f64::from(game.runner.tick()) / 30.0;
        let rate = if parcel.label.kind == dock.wants { BONUS } else { 1.0 };
        bonuses += usize::from(rate > 1.0);
        assert!((game.runner.score(0).you / rate - faded).abs() <= 0.51, "on seed {seed}");
        game.runner.advance_to(PLAY);
        assert_eq!(game.runner.outcome().unwrap().scores, [1.0, 0.0]);
    }
    assert!((1..12).contains(&bonuses));
}

#[test]
fn a_cart_holds_three_parcels_and_they_score_nothing_there() {
    let mut game = Match::new(1);
    let fetches: Vec<Value> = game.view(0).parcels.iter().take(CAPACITY + 1).map(fetch).collect();
    game.carry_out(0, &fetches);
    assert!(game.was_told(0, "your cart is full"));
    game.runner.advance_to(PLAY);
    assert_eq!(game.view(0).you.cargo.len(), CAPACITY);
    assert_eq!(game.runner.score(0).you, 0.0);
}

#[test]
fn top_speed_is_where_drag_matches_the_motor() {
    for parcels in [0, CAPACITY] {
        let mut game = Match::new(1);
        game.act(1, &[goto(12.0, 8.0)]);
        let mut orders: Vec<Value> = game.view(0).parcels.iter().take(parcels).map(fetch).collect();
        orders.push(goto(-11.0, 7.0));
        game.carry_out(0, &orders);
        game.act(0, &[goto(9.0, 7.0)]);
        game.pass(3.0);
        let before = game.position(0);
        game.pass(2.0);

        let kg: u32 = game.view(0).you.cargo.iter().map(|parcel| parcel.kg).sum();
        let (speed, theory) = (game.position(0).distance(before) / 2.0, MOTOR / (DRAG * (CART_KG + kg as f32)));
        assert_eq!(kg > 30, parcels > 0);
        assert!((speed / theory - 1.0).abs() < 0.02, "{speed} m/s with {kg} kg, not {theory}");
    }
}

#[test]
fn same_tick_claims_on_a_parcel_split_evenly() {
    let mut wins = [0, 0];
    for seed in 0..120 {
        let mut game = Match::new(seed);
        let parcel = game.view(0).parcels.into_iter().min_by(|a, b| a.x.abs().total_cmp(&b.x.abs())).unwrap();
        // Both carts wait within reach of the parcel, one on each side, and only then are told to take it.
        game.act(0, &[goto(parcel.x - 1.0, parcel.y)]);
        game.act(1, &[goto(parcel.x + 1.0, parcel.y)]);
        game.pass(12.0);
        let scene = game.scene();
        let is_in_reach = |seat| game.position(seat).distance(point(&scene["parcels"][&parcel.label.id])) < REACH - 0.1;
        if is_in_reach(0) && is_in_reach(1) {
            (0..2).for_each(|seat| drop(game.act(seat, &[json!({"do": "clear"}), fetch(&parcel)])));
            game.pass(0.1);
            let winner = usize::from(game.view(0).you.cargo.is_empty());
            assert!(game.was_told(1 - winner, "the rival took it"));
            wins[winner] += 1;
        }
    }
    assert!(wins[0] + wins[1] >= 60 && wins[0] * 2 > wins[1] && wins[1] * 2 > wins[0], "{wins:?}");
}

#[test]
fn orders_for_what_is_not_there_are_skipped_and_the_rest_go_ahead() {
    let mut game = Match::new(2);
    let taken = game.nearest_parcel(1);
    game.carry_out(1, &[fetch(&taken)]);
    let (free, open) = (game.nearest_parcel(0), game.view(0).docks);
    let (shut, ..) = DOCKS.into_iter().find(|(name, ..)| open.iter().all(|dock| dock.id != *name)).unwrap();

    let unknown = json!({"do": "fetch", "parcel": "p1"});
    let receipt = game.act(0, &[fetch(&taken), unknown, deliver(shut), fetch(&free), fetch(&free)]);
    let reasons = ["rival's cart", "not in the depot", "not open", "already in your queue"];
    assert_eq!(receipt.skipped.len(), reasons.len());
    assert!(receipt.skipped.iter().zip(reasons).all(|(skipped, reason)| skipped.reason.contains(reason)));
    assert_eq!(game.view(0).you.queue, [format!("fetch {}", free.label.id)]);
}

#[test]
fn the_queue_is_capped_and_clear_empties_it() {
    let mut game = Match::new(0);
    assert_eq!(game.act(0, &vec![goto(0.0, 0.0); MAX_QUEUE + 2]).accepted, MAX_QUEUE);
    game.act(0, &[json!({"do": "clear"}), goto(1.0, 0.0)]);
    assert_eq!(game.view(0).you.queue, ["goto 1,0"]);
}

#[test]
fn others_see_only_the_present_job() {
    let mut game = Match::new(0);
    game.act(0, &[goto(0.0, 0.0), goto(1.0, 7.0)]);
    game.pass(0.5);
    assert_eq!(game.view(1).rival.queue, ["goto 0,0"]);
    assert_eq!(game.scene()["carts"]["0"].get("plan"), None);
    assert_eq!(game.runner.frame(Viewer::All).scene["carts"]["0"]["plan"][1], json!({"place": [1.0, 7.0]}));
}

#[test]
fn a_dock_gives_notice_and_then_drops_the_deliveries_bound_for_it() {
    let mut game = Match::new(3);
    let closing = game.wait_for_dock(|dock| dock.closes_in.is_some());
    assert!(closing.closes_in.unwrap() > 4.8);
    game.act(0, &[goto(11.0, 0.0), goto(-11.0, 0.0), deliver(&closing.id)]);
    game.pass(5.1);
    assert!(game.was_told(0, &format!("Dropped deliver {}: the dock closed.", closing.id)));
    assert!(game.view(0).docks.iter().all(|dock| dock.id != closing.id));
}

#[test]
fn two_docks_are_open_at_every_moment() {
    for seed in 0..5 {
        let mut game = Match::new(seed);
        while game.runner.outcome().is_none() {
            assert_eq!(game.view(0).docks.iter().filter(|dock| dock.opens_in.is_none()).count(), OPEN_DOCKS);
            game.pass(2.0);
        }
    }
}

#[test]
fn ramming_spills_a_parcel_where_a_fetch_would_have_swerved() {
    for rams in [true, false] {
        let mut game = Match::new(4);
        let (mine, theirs) = (game.nearest_parcel(0), game.nearest_parcel(1));
        game.carry_out(0, &[fetch(&mine), goto(-6.0, 7.0)]);
        game.carry_out(1, &[fetch(&theirs), goto(6.0, 7.0)]);
        if rams {
            game.act(0, &[goto(6.0, 7.0)]);
            game.act(1, &[goto(-6.0, 7.0)]);
        } else {
            let [west, east] = [0, 1].map(|seat| game.nearest_parcel(1 - seat));
            game.act(0, &[fetch(&west)]);
            game.act(1, &[fetch(&east)]);
        }
        game.pass(4.0);
        assert_eq!(game.was_told(0, "A bump knocked"), rams);
        assert_eq!(game.view(0).parcels.iter().any(|parcel| parcel.label.id == mine.label.id), rams);
    }
}

#[test]
fn carts_that_meet_head_on_get_past_each_other() {
    let mut game = Match::new(8);
    game.act(0, &[goto(6.0, 0.0)]);
    game.act(1, &[goto(-6.0, 0.0)]);
    game.pass(10.0);
    assert!(game.position(0).x > 5.0 && game.position(1).x < -5.0);
}

#[test]
fn a_cart_parked_in_a_doorway_does_not_shut_the_dock() {
    for seed in 0..8 {
        let mut game = Match::new(seed);
        let dock = game.view(1).docks.remove(0);
        game.act(1, &[goto(dock.x.into(), dock.y.into())]);
        game.carry_out(0, &[fetch(&game.nearest_parcel(0)), deliver(&dock.id)]);
        assert!(game.runner.score(0).you > 0.0, "on seed {seed}");
    }
}

#[test]
fn a_cart_finds_its_way_anywhere_in_good_time() {
    for seed in 0..20 {
        let (mut game, mut dice) = (Match::new(seed), Seed::numbered(seed).dice("places"));
        let floor = Floor::from_bounds(&game.view(0).shelves);
        for _ in 0..8 {
            let place = goto(dice.between(-12.0, 12.0), dice.between(-8.0, 8.0));
            let (metres, start) = (floor.route(game.position(0), point(&place)).metres, game.runner.tick());
            game.carry_out(0, std::slice::from_ref(&place));
            let allowed = ticks(f64::from(1.5 * metres / top_speed(0.0) + 3.0));
            assert!(game.runner.tick() - start <= allowed, "{place} took too long on seed {seed}");
        }
    }
}

#[test]
fn a_cart_has_work_until_it_arrives_and_none_is_asked_after_the_end() {
    let mut game = Match::new(1);
    game.act(0, &[goto(-3.0, 0.0)]);
    assert_eq!([0, 1].map(|seat| game.runner.has_work(seat)), [Some(true), Some(false)]);
    game.pass(20.0);
    assert_eq!(game.runner.has_work(0), Some(false));
    game.act(0, &[json!({"do": "resign"})]);
    assert_eq!(game.runner.has_work(1), None);
}
