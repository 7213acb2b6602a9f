//! RALLY's own behaviour, as its seats and spectators see it.

use crate::table::{Table, assert_near};
use engine::{Seat, TICKS_PER_SECOND, Viewer, seconds};
use games::rally::rules::*;
use games::rally::{CarView, Feature, Jump, Rally, Shape};
use serde_json::{Value, json};

type Match = Table<Rally>;

impl Match {
    /// Matches whose road has, at this place among its features, one that `wanted` picks out.
    fn with<T>(place: usize, wanted: impl Fn(Shape) -> Option<T>) -> impl Iterator<Item = (Self, Feature, T)> {
        (0..).map(Self::new).filter_map(move |game| {
            let feature = game.view(0).road[place].feature();
            wanted(feature.shape).map(|found| (game, feature, found))
        })
    }

    fn with_gap_jump() -> impl Iterator<Item = (Self, Feature, Jump)> {
        Self::with(0, |shape| match shape {
            Shape::Jump(jump) if jump.gap > 0.0 => Some(jump),
            _ => None,
        })
    }

    fn car(&self) -> CarView {
        self.view(0).you
    }

    /// The centre of mass of seat 0's car.
    fn position(&self) -> [f64; 2] {
        let scene = self.runner.frame(Viewer::Public).scene;
        ["x", "y"].map(|axis| scene["cars"]["0"][axis].as_f64().unwrap())
    }

    /// Plays on to the first tick at which `is_done`, giving seat 0's orders again each second.
    fn drive(&mut self, orders: &[Value], is_done: impl Fn(&CarView) -> bool) -> CarView {
        while !is_done(&self.car()) {
            assert!(self.runner.outcome().is_none(), "the match ended first");
            if !orders.is_empty() && self.runner.tick().is_multiple_of(TICKS_PER_SECOND) {
                self.act(0, orders);
            }
            self.runner.advance_to(self.runner.tick() + 1);
        }
        self.car()
    }

    /// Whether the car gets well past `feature` at this speed without a wreck.
    fn survives(mut self, feature: Feature, speed: f64) -> bool {
        self.drive(&[steady(speed)], |car| car.wrecks > 0 || car.metre > feature.to + 30.0).wrecks == 0
    }

    fn times_told(&self, seat: Seat, news: &str) -> usize {
        self.told(seat, news).len()
    }
}

fn pace(from: f64, to: f64, speed: f64) -> Value {
    json!({"do": "pace", "from": from, "to": to, "speed": speed})
}

fn steady(speed: f64) -> Value {
    json!({"do": "pace", "speed": speed})
}

/// The speed at which a stone thrown from the lip comes back to its height after `range` metres.
fn speed_for(range: f64, jump: Jump) -> f64 {
    (GRAVITY * range / (2.0 * jump.angle.to_radians()).sin()).sqrt()
}

#[test]
fn a_flight_is_a_parabola() {
    for (mut game, _, jump) in Match::with_gap_jump().take(4) {
        let speed = speed_for(jump.gap + 4.0, jump);
        game.drive(&[steady(speed)], |car| car.doing == "flying");
        let [first, middle, last] = [0.0, 0.3, 0.3].map(|wait| {
            game.pass(wait);
            game.position()
        });
        assert_eq!(game.car().doing, "flying");
        let acceleration = |axis: usize| (first[axis] - 2.0 * middle[axis] + last[axis]) / (0.3 * 0.3);
        assert_near(acceleration(0), 0.0, 0.25);
        assert_near(acceleration(1), -GRAVITY, 0.25);
    }
}

/// The angle, in radians, at which the rulebook says that a car leaves the lip.
fn take_off(jump: Jump, speed: f64) -> f64 {
    (jump.angle + REBOUND * (SETTLING - jump.height / jump.gradient() / speed).max(0.0)).to_radians()
}

/// The metre at which a stone thrown from `start` comes within `clearance` of the ground.
fn stone_lands(feature: &Feature, start: [f64; 2], velocity: [f64; 2], clearance: impl Fn(f64) -> f64) -> f64 {
    let at = |time: f64| [start[0] + velocity[0] * time, start[1] + (velocity[1] - GRAVITY * time / 2.0) * time];
    (1..).map(|step| at(f64::from(step) / 1000.0)).find(|&[x, y]| y < feature.height_at(x) + clearance(x)).unwrap()[0]
}

#[test]
fn a_car_lands_where_ballistics_says_from_its_own_take_off() {
    for (mut game, feature, jump) in Match::with_gap_jump().take(20) {
        game.drive(&[steady(speed_for(jump.gap + 4.0, jump))], |car| car.metre > jump.lip && car.doing == "flying");
        let start = game.position();
        game.pass(0.2);
        let soon = game.position();
        let velocity = [(soon[0] - start[0]) / 0.2, (soon[1] - start[1]) / 0.2 + GRAVITY * 0.1];
        // On a falling slope, a level car's rear wheel touches first.
        let hang = |x: f64| 2.0 * TRAVEL + feature.height_at(x - WHEELBASE / 2.0) - feature.height_at(x);
        let expected = stone_lands(&feature, start, velocity, hang) - jump.lip;
        assert_near(game.drive(&[], |car| car.doing != "flying").metre - jump.lip, expected, 0.05 * expected);
    }
}

#[test]
fn a_jump_carries_as_far_as_the_rulebook_says() {
    for (mut game, feature, jump) in Match::with_gap_jump().take(40) {
        let speed = speed_for(jump.gap + 4.0, jump);
        game.drive(&[steady(speed)], |car| car.metre > jump.lip && car.doing == "flying");
        let (up, along) = take_off(jump, speed).sin_cos();
        let stone = stone_lands(&feature, [jump.lip, jump.height], [speed * along, speed * up], |_| 0.0);
        let expected = stone - WHEEL_SOONER - jump.lip;
        assert_near(game.drive(&[], |car| car.doing != "flying").metre - jump.lip, expected, 0.10 * expected);
    }
}

#[test]
fn a_hard_landing_is_reported_with_the_speed_that_ballistics_gives() {
    for (mut game, _, jump) in Match::with_gap_jump().take(8) {
        game.drive(&[steady(30.0)], |car| car.wrecks > 0);
        let news = game.runner.news(0, 0).events.into_iter().find(|event| event.text.contains("landed hard")).unwrap();
        let reported = news.text.split(" m/s").next().unwrap().rsplit(' ').next().unwrap().parse().unwrap();
        // At this speed it overshoots the slope, and meets the level.
        let expected = ((30.0 * take_off(jump, 30.0).sin()).powi(2) + 2.0 * GRAVITY * jump.height).sqrt();
        assert_near(reported, expected, 0.10 * expected);
    }
}

#[test]
fn a_gap_is_rolled_through_or_cleared_but_not_half_cleared_or_overshot() {
    for (game, feature, jump) in Match::with_gap_jump().take(6) {
        let speeds = [7.0, speed_for(0.75 * jump.gap, jump), speed_for(jump.gap + 3.0, jump), 30.0];
        assert_eq!(speeds.map(|speed| game.fork().survives(feature, speed)), [true, false, true, false], "{jump:?}");
    }
}

#[test]
fn a_crest_throws_the_car_only_when_gravity_cannot_hold_it_to_the_curve() {
    let radius = |shape| if let Shape::Crest { radius, .. } = shape { Some(radius) } else { None };
    for (game, crest, radius) in Match::with(0, radius).take(5) {
        let flies = |share: f64| {
            let orders = [steady(share * (GRAVITY * radius).sqrt())];
            game.fork().drive(&orders, |car| car.doing == "flying" || car.metre > crest.to).doing == "flying"
        };
        assert_eq!([0.85, 1.15].map(flies), [false, true], "{crest:?}");
    }
}

#[test]
fn a_wreck_costs_its_time_and_restarts_at_the_end_of_the_feature() {
    let (mut game, feature, jump) = Match::with_gap_jump().next().unwrap();
    let wrecked = game.drive(&[steady(speed_for(0.75 * jump.gap, jump))], |car| car.wrecks > 0);
    let since = game.runner.tick();
    game.pass(seconds(REPAIR) - 1.0);
    assert_eq!(game.car().metre, wrecked.metre, "a slide is not distance");
    let due = if game.car().doing == "flipped" { RIGHTING } else { REPAIR };
    let restarted = game.drive(&[], |car| car.restarts_in.is_none());
    assert_eq!(game.runner.tick() - since, due);
    assert_near(restarted.metre, feature.to, 0.1);
    assert_near(restarted.speed, 0.0, 0.3);
    assert_eq!(game.times_told(1, "The amber car landed hard on the jump"), 1);
}

#[test]
fn a_car_that_just_fails_to_clear_a_gap_can_flip() {
    let flips = |(mut game, feature, jump): (Match, Feature, Jump)| {
        game.drive(&[steady(speed_for(0.8 * jump.gap, jump))], |car| car.wrecks > 0 || car.metre > feature.to);
        game.pass(4.0);
        game.car().doing == "flipped"
    };
    assert!(Match::with_gap_jump().take(10).any(flips));
}

#[test]
fn a_car_without_notes_crawls_over_everything() {
    for seed in 0..8 {
        let mut game = Match::new(seed);
        game.runner.advance_to(PLAY);
        assert_eq!(game.car().wrecks, 0, "on seed {seed}");
        let expected = CRAWL * seconds(PLAY - COUNTDOWN);
        assert_near(game.car().metre, expected, 0.03 * expected);
    }
}

#[test]
fn the_cars_wait_for_the_start_and_then_gain_speed_as_the_engine_allows() {
    let mut game = Match::new(0);
    game.act(0, &[steady(TOP_SPEED)]);
    game.runner.advance_to(COUNTDOWN);
    assert_eq!(game.car().metre, 0.0);
    game.pass(4.0);
    assert_near(game.car().speed, 4.0 * ENGINE, 0.3);
    assert_near(game.car().metre, 8.0 * ENGINE, 1.0);
}

#[test]
fn the_driver_brakes_in_time_for_a_slower_note_and_for_the_end_of_the_notes() {
    let mut game = Match::new(0);
    game.act(0, &[pace(0.0, 90.0, 30.0), pace(90.0, 125.0, 12.0)]);
    assert!(game.drive(&[], |car| car.metre > 50.0).speed > 20.0);
    assert_near(game.drive(&[], |car| car.metre > 90.0).speed, 12.0, 0.7);
    assert_near(game.drive(&[], |car| car.metre > 125.0).speed, CRAWL, 0.7);
    assert_eq!([0, 1].map(|seat| game.times_told(seat, "Your notes end at 125 m")), [1, 0]);
}

/// Rolls over the first feature, and then follows `notes`.
fn after_the_first(game: &Match, notes: &[Value]) -> Vec<Value> {
    [&[pace(0.0, game.view(0).road[0].to.into(), 7.0)], notes].concat()
}

#[test]
fn ice_gives_only_its_grip_to_the_brakes() {
    let grip = |shape| if let Shape::Ice { grip } = shape { Some(grip) } else { None };
    let (mut game, ice, grip) = Match::with(1, grip).next().unwrap();
    let orders = after_the_first(&game, &[pace(game.view(0).road[0].to.into(), ice.from + 30.0, 18.0)]);
    game.drive(&orders, |car| car.metre > ice.from + 2.0);
    game.act(0, &[json!({"do": "clear"})]);
    let before = game.car().speed;
    game.pass(1.0);
    assert_near(before - game.car().speed, grip * GRAVITY, 0.2);
}

#[test]
fn mud_drags_against_the_engine() {
    let drag = |shape| if let Shape::Mud { drag } = shape { Some(drag) } else { None };
    let (mut game, mud, drag) = Match::with(1, drag).next().unwrap();
    let orders = after_the_first(&game, &[pace(game.view(0).road[0].to.into(), ROAD_LENGTH, TOP_SPEED)]);
    let before = game.drive(&orders, |car| car.metre > mud.from + 2.0).speed;
    game.pass(0.6);
    let held = ENGINE / drag;
    assert_near(game.car().speed, held + (before - held) * (-0.6 * drag).exp(), 0.3);
}

#[test]
fn a_new_note_overwrites_what_it_overlaps() {
    let mut game = Match::new(0);
    game.act(0, &[pace(0.0, 100.0, 20.0), pace(40.0, 60.0, 10.0), pace(110.0, 120.0, 8.0), pace(50.0, 70.0, 20.0)]);
    let view = game.view(0);
    assert_eq!(view.notes, [[0.0, 40.0, 20.0], [40.0, 50.0, 10.0], [50.0, 100.0, 20.0], [110.0, 120.0, 8.0]]);
    assert_eq!(view.notes_end, 100.0);
}

#[test]
fn notes_are_cut_to_the_reach_which_never_splits_a_feature() {
    for seed in 0..20 {
        let mut game = Match::new(seed);
        game.act(0, &[pace(0.0, ROAD_LENGTH, 9.0)]);
        let view = game.view(0);
        let split = view.road.iter().map(|listed| listed.feature()).find(|at| (at.from..at.to).contains(&REACH));
        assert_eq!([view.notes_end, view.reach], [split.map_or(REACH, |feature| feature.to); 2]);
        game.act(0, &[steady(9.0), pace(0.0, view.reach, 9.0)]);
        let news = format!("cut short at {} m", view.reach);
        assert_eq!([0, 1].map(|seat| game.times_told(seat, &news)), [1, 0]);
    }
}

#[test]
fn a_note_behind_the_car_out_of_reach_or_backwards_is_skipped() {
    let mut game = Match::new(0);
    game.pass(15.0);
    let orders = [pace(0.0, 20.0, 9.0), pace(500.0, 520.0, 9.0), pace(90.0, 80.0, 9.0), pace(0.0, 60.0, 9.0)];
    let skipped: Vec<usize> = game.act(0, &orders).skipped.iter().map(|skipped| skipped.order).collect();
    assert_eq!(skipped, [0, 1, 2]);
    assert_eq!(game.view(0).notes, [[game.car().metre.floor(), 60.0, 9.0]]);
}

#[test]
fn a_car_keeps_only_so_many_stretches() {
    let mut game = Match::new(0);
    let orders: Vec<Value> = (0..40).map(|n| f64::from(2 * n)).map(|from| pace(from, from + 1.0, 9.0)).collect();
    assert_eq!(game.act(0, &orders).accepted, MAX_NOTES);
    assert_eq!(game.act(0, &[steady(9.0)]).accepted, 1);
}

#[test]
fn the_leader_reveals_the_road_to_both_and_wins() {
    let mut game = Match::new(0);
    let leader = game.drive(&[steady(7.0)], |car| car.metre > 200.0).metre;
    assert_near(game.view(1).seen_to, leader + SIGHT, 1.0);
    assert_eq!(game.view(1).road.last(), game.view(0).road.last());
    game.runner.advance_to(PLAY);
    assert_eq!(game.runner.outcome().unwrap().scores, [1.0, 0.0]);
}

#[test]
fn the_same_notes_give_the_same_race_in_either_lane() {
    let mut game = Match::new(1);
    while game.runner.outcome().is_none() {
        for seat in 0..2 {
            game.act(seat, &[steady(24.0)]);
        }
        game.pass(5.0);
    }
    let outcome = game.runner.outcome().unwrap();
    assert!(game.car().wrecks > 0);
    assert_eq!((outcome.totals[0], &outcome.scores[..]), (outcome.totals[1], &[0.5, 0.5][..]));
}

#[test]
fn the_rulebook_is_right_about_what_the_springs_absorb() {
    let gapless = |shape| match shape {
        Shape::Jump(jump) if jump.gap == 0.0 => Some(jump),
        _ => None,
    };
    for (game, feature, jump) in Match::with(0, gapless).take(8) {
        // A stone meets a slope as fast, square to it, as it left it.
        let share = (jump.angle.to_radians() + (jump.height / jump.landing).atan()).sin();
        let survives = |landing: f64| game.fork().survives(feature, landing / share);
        assert_eq!([0.8, 1.25].map(|part| survives(part * SAFE_LANDING)), [true, false], "{jump:?}");
    }
}

#[test]
fn a_driver_has_work_while_the_car_is_within_its_notes() {
    let mut game = Match::new(1);
    game.act(0, &[pace(0.0, 15.0, 8.0), pace(25.0, 40.0, 8.0)]);
    assert_eq!(game.runner.has_work(0), None, "the countdown asks for nothing");
    game.pass(seconds(COUNTDOWN));
    assert_eq!([0, 1].map(|seat| game.runner.has_work(seat)), [Some(true), Some(false)]);
    for (metre, has_work) in [(16.0, false), (26.0, true), (41.0, false)] {
        game.drive(&[], |car| car.metre >= metre);
        assert_eq!(game.runner.has_work(0), Some(has_work), "at {metre} m");
    }
}
