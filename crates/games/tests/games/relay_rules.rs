//! RELAY's own behaviour, as its seats and spectators see it.

use crate::table::Table;
use engine::{Seat, Seed, Viewer, seconds};
use games::relay::rules::*;
use games::relay::view::{CatcherView, CrateView, Standing, ThrowerView, View};
use games::relay::{Relay, Shot};
use serde_json::{Value, json};

const THROWER: Seat = 0;
const CATCHER: Seat = 1;

type Match = Table<Relay>;

impl Match {
    fn thrower(&self) -> ThrowerView {
        let View::Thrower(view) = self.view(THROWER) else { panic!() };
        view
    }

    fn catcher(&self) -> CatcherView {
        let View::Catcher(view) = self.view(CATCHER) else { panic!() };
        view
    }

    fn lane(&self, side: usize) -> Value {
        self.runner.frame(Viewer::Public).scene["lanes"][side.to_string()].take()
    }

    fn tick_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while !is_done(self) {
            assert!(self.runner.outcome().is_none(), "it never happened");
            self.runner.advance_to(self.runner.tick() + 1);
        }
    }

    /// The first seed with such a crate on its dock, and the newest such crate.
    fn with_crate(fits: impl Fn(&CrateView) -> bool) -> (Self, CrateView) {
        let found = |game: Self| game.thrower().dock.into_iter().rfind(&fits).map(|load| (game, load));
        (0..).map(Self::new).find_map(found).unwrap()
    }

    /// A shot that clears any wall and comes down at `x`.
    fn aim(&self, load: &CrateView, x: f64) -> Shot {
        Shot::to(x, 62.0, load.kg.into(), self.catcher().wind).unwrap()
    }

    fn throw_and_call(&mut self, load: &CrateView, shot: Shot, ticket: Option<&str>) {
        let throw = json!({"do": "throw", "crate": load.id, "angle": shot.angle, "power": shot.power});
        self.order(THROWER, &[throw, json!({"do": "coming", "crate": load.id, "x": 20, "wind": 0, "ticket": ticket})]);
    }

    fn launch(&mut self, load: &CrateView, shot: Shot, net_x: f64, net_kg: f64) {
        self.throw_and_call(load, shot, None);
        self.order(CATCHER, &[json!({"do": "catch", "crate": load.id, "x": net_x, "kg": net_kg})]);
        self.tick_until(|game| game.catcher().yard.flying.is_some());
    }

    fn fate(&mut self, load: &CrateView, shot: Shot, net_x: f64, net_kg: f64) -> Value {
        self.launch(load, shot, net_x, net_kg);
        self.tick_until(|game| game.catcher().yard.flying.is_none());
        self.lane(0)["landing"]["fate"].take()
    }

    fn catch(&mut self, load: &CrateView) {
        let shot = self.aim(load, 20.0);
        assert_eq!(self.fate(load, shot, 20.0, net_for(shot, 1.7)), "caught");
    }

    fn heard(&self, seat: Seat, words: &str) -> Option<String> {
        self.told(seat, words).into_iter().next()
    }
}

/// The setting at which the rulebook says that this shot stretches the net so far.
fn net_for(shot: Shot, stretch: f64) -> f64 {
    shot.kg * shot.power * shot.power / (STIFFNESS * stretch * stretch)
}

fn is_sturdy(load: &CrateView) -> bool {
    load.max_g == 30 && (30..50).contains(&load.kg)
}

/// What becomes of a crate that is aimed at x = 22, with the net so far beyond that and set for such a stretch.
fn fate_of(fits: impl Fn(&CrateView) -> bool, offset: f64, stretch: f64) -> Value {
    let (mut game, load) = Match::with_crate(fits);
    let shot = game.aim(&load, 22.0);
    game.fate(&load, shot, 22.0 + offset, net_for(shot, stretch))
}

/// A match with a crate and a ticket for the same goods.
fn with_a_buyer() -> (Match, CrateView, String) {
    let found = |game: Match| {
        let ticket = game.catcher().tickets.pop()?;
        let load = game.thrower().dock.into_iter().rfind(|load| load.goods == ticket.goods && is_sturdy(load))?;
        Some((game, load, ticket.id))
    };
    (0..).map(Match::new).find_map(found).unwrap()
}

#[test]
fn a_crate_flies_as_ballistics_says() {
    for seed in 0..8 {
        let mut game = Match::new(seed);
        let load = game.thrower().dock.pop().unwrap();
        let (angle, power) = (56.0 + 2.0 * seed as f64, 17.0);
        let push = game.catcher().wind * WIND_PUSH / f64::from(load.kg);
        let shot = Shot { angle, power, kg: load.kg.into() };
        game.launch(&load, shot, RAIL.1, 20.0);
        for tenth in 1..=27 {
            game.pass(0.1);
            let (t, at) = (f64::from(tenth) / 10.0, &game.lane(0)["flying"][&load.id]);
            let x = power * angle.to_radians().cos() * t + push * t * t / 2.0;
            let y = DECK + power * angle.to_radians().sin() * t - GRAVITY * t * t / 2.0;
            let error = (at["x"].as_f64().unwrap() - x).hypot(at["y"].as_f64().unwrap() - y);
            assert!(error < 0.13, "seed {seed}: {error} m off after {t} s");
        }
        game.pass(2.0);
        let report = game.heard(THROWER, "came down at").unwrap();
        let x: f64 = report.split(' ').find_map(|word| word.parse().ok()).unwrap();
        assert!((x - shot.lands(game.catcher().wind)).abs() < 0.2, "{report}");
    }
}

#[test]
fn the_net_stretches_and_jolts_as_a_spring_would() {
    for stretch in [1.35, 1.55, 1.75] {
        let (mut game, load) = Match::with_crate(is_sturdy);
        let shot = game.aim(&load, 22.0);
        assert_eq!(game.fate(&load, shot, 22.0, net_for(shot, stretch)), "caught");
        let report = game.heard(CATCHER, "was caught").unwrap();
        let found: Vec<f64> = report.split(' ').filter_map(|word| word.parse().ok()).collect();
        let jolt = shot.power * shot.power / stretch / GRAVITY;
        assert!((found[0] / stretch - 1.0).abs() < 0.06 && (found[1] / jolt - 1.0).abs() < 0.1, "{stretch}: {report}");
    }
}

#[test]
fn a_tight_net_throws_a_crate_out_and_a_slack_one_tears() {
    assert_eq!(fate_of(is_sturdy, 0.0, 1.05), "bounced");
    assert_eq!(fate_of(is_sturdy, 0.0, 2.1), "tore");
}

#[test]
fn a_fragile_crate_needs_a_softer_net() {
    let is_fragile = |load: &CrateView| load.max_g == 15 && load.kg > 30;
    assert_eq!(fate_of(is_fragile, 0.0, 1.4), "broke");
    assert_eq!(fate_of(is_fragile, 0.0, 1.8), "caught");
}

#[test]
fn a_crate_must_pass_inside_the_rim() {
    let fates = [-3.0, -1.5, -0.7, 0.7, 1.5, 3.0].map(|offset| fate_of(is_sturdy, offset, 1.55));
    assert_eq!(fates, ["long", "rim", "caught", "caught", "rim", "short"]);
}

#[test]
fn the_wall_stops_even_the_hardest_flat_throw() {
    let mut game = (0..).map(Match::new).find(|game| game.thrower().yard.wall > 4.5).unwrap();
    let load = game.thrower().dock.pop().unwrap();
    assert_eq!(game.fate(&load, Shot { angle: ANGLE.0, power: POWER.1, kg: load.kg.into() }, 20.0, 40.0), "wall");
    assert!(game.lane(0)["landing"]["at"][0].as_f64().unwrap() < WALL.0);
}

#[test]
fn a_throw_waits_until_the_net_is_set_for_it() {
    let mut game = Match::new(1);
    let dock = game.thrower().dock;
    let (first, second) = (&dock[5], &dock[6]);
    for load in [first, second] {
        game.throw_and_call(load, game.aim(load, 20.0), None);
    }
    game.pass(10.0);
    assert_eq!(game.lane(0)["thrown"], 0);

    let (x, start) = (game.catcher().yard.net_x + 6.0, game.runner.tick());
    game.order(CATCHER, &[json!({"do": "catch", "crate": second.id, "x": x, "kg": 20})]);
    game.tick_until(|game| game.catcher().yard.flying.is_some());
    assert_eq!(game.catcher().yard.flying.as_ref(), Some(&second.id));
    assert!((seconds(game.runner.tick() - start) - 6.0 / CART_SPEED - seconds(HANDLING)).abs() < 0.11);
}

#[test]
fn the_cart_cannot_chase_a_crate() {
    let (mut game, load) = Match::with_crate(is_sturdy);
    game.launch(&load, game.aim(&load, 22.0), 20.0, 40.0);
    game.order(CATCHER, &[json!({"do": "clear"}), json!({"do": "catch", "x": 22, "kg": 40})]);
    game.pass(2.0);
    assert_eq!(game.catcher().yard.net_x, 20.0);
}

#[test]
fn a_ticket_pays_once_at_its_bay() {
    let (mut game, load, id) = with_a_buyer();
    let ticket = game.catcher().tickets.pop().unwrap();
    let deliver = [json!({"do": "deliver", "ticket": id})];
    game.order(CATCHER, &deliver);
    game.pass(0.1);
    assert!(game.heard(CATCHER, "the bin has no").is_some());

    game.catch(&load);
    game.order(CATCHER, &deliver);
    game.tick_until(|game| game.catcher().bin.is_empty());
    let yard = game.catcher().yard;
    assert_eq!(yard.net_x, yard.bays[&ticket.bay]);
    assert_eq!(game.runner.frame(Viewer::Public).score, [ticket.pays.into(), 0.0]);
    assert!(game.offer(CATCHER, &deliver)[0].contains("is not open"));
    game.pass(seconds(PLAY));
    assert_eq!(game.runner.outcome().unwrap().scores, [1.0, 1.0, 0.0, 0.0]);
}

#[test]
fn a_full_bin_tips_out_its_oldest_crate() {
    let easy =
        |game: &Match| -> Vec<_> { game.thrower().dock.into_iter().filter(|c| c.max_g > 15 && c.kg > 20).collect() };
    let mut game = (0..).map(Match::new).find(|game| easy(game).len() > BIN).unwrap();
    let loads = easy(&game);
    loads[..=BIN].iter().for_each(|load| game.catch(load));
    assert_eq!(game.catcher().bin, loads[1..=BIN].iter().map(|load| load.goods).collect::<Vec<_>>());
}

#[test]
fn each_role_learns_the_other_half_only_by_radio() {
    let (mut game, load, ticket) = with_a_buyer();
    game.order(THROWER, &[json!({"do": "throw", "crate": load.id, "angle": 60, "power": 15})]);
    assert!(game.thrower().wants.is_empty() && game.thrower().wind.is_none());
    assert_eq!((game.catcher().coming.len(), game.catcher().uncalled), (0, 1));

    game.order(CATCHER, &[json!({"do": "want", "ticket": ticket, "x": 18}), json!({"do": "wind", "speed": -2})]);
    game.order(THROWER, &[json!({"do": "coming", "crate": load.id, "x": 19, "wind": -2})]);
    game.pass(20.0);
    let (thrower, coming) = (game.thrower(), game.catcher().coming.remove(0));
    assert_eq!((thrower.wants[0].goods, thrower.wants[0].x), (load.goods, 18.0));
    assert_eq!(thrower.wind.map(|call| (call.speed, call.seconds_ago)), Some((-2.0, 20)));
    assert_eq!((coming.label.kg, coming.x, coming.power), (load.kg, 19.0, 15.0));
    assert!([2, 3].iter().all(|&rival| game.heard(rival, "Radio").is_none()));
    assert!(!game.runner.has_played(CATCHER), "talk is not play");
}

#[test]
fn a_want_shows_its_promised_crate_until_that_is_lost() {
    let (mut game, load, ticket) = with_a_buyer();
    game.order(CATCHER, &[json!({"do": "want", "ticket": ticket})]);
    game.throw_and_call(&load, game.aim(&load, 26.0), Some(&ticket));
    assert_eq!(game.thrower().wants[0].promised, Some(load.id.clone()));
    game.order(CATCHER, &[json!({"do": "catch", "crate": load.id, "x": 20, "kg": 40})]);
    game.pass(12.0);
    let want = game.thrower().wants.remove(0);
    assert_eq!((want.ticket, want.promised), (ticket, None));
}

#[test]
fn a_pass_turns_down_the_crate_and_takes_back_its_want() {
    let (mut game, load, ticket) = with_a_buyer();
    game.order(CATCHER, &[json!({"do": "want", "ticket": ticket})]);
    game.throw_and_call(&load, game.aim(&load, 20.0), Some(&ticket));
    game.order(CATCHER, &[json!({"do": "pass", "crate": load.id})]);
    assert_eq!(game.thrower().queue[0].radio, Standing::Passed);
    assert!(game.thrower().wants.is_empty() && game.catcher().coming.is_empty());
}

#[test]
fn a_catch_is_dropped_with_its_throw() {
    let (mut game, load) = Match::with_crate(is_sturdy);
    game.throw_and_call(&load, game.aim(&load, 20.0), None);
    game.order(CATCHER, &[json!({"do": "catch", "crate": load.id, "x": 12, "kg": 40})]);
    game.order(THROWER, &[json!({"do": "clear", "crate": load.id})]);
    assert_eq!(game.catcher().queue, []);
}

#[test]
fn neither_queue_waits_for_ever() {
    let mut game = Match::new(2);
    let load = game.thrower().dock.remove(0);
    game.order(CATCHER, &[json!({"do": "catch", "x": game.catcher().yard.net_x, "kg": 40})]);
    game.throw_and_call(&load, game.aim(&load, 20.0), None);
    game.pass(f64::from(load.leaves_in) + 0.1);
    assert!(game.catcher().queue.is_empty() && game.thrower().queue.is_empty());
    assert_eq!(game.lane(0)["thrown"], 0, "a catch that names no crate takes no called one");
}

#[test]
fn an_order_for_the_other_role_is_stale() {
    let mut game = Match::new(0);
    assert!(game.offer(THROWER, &[json!({"do": "wind", "speed": 1})])[0].contains("the catcher's order"));
    let throw = json!({"do": "throw", "crate": "c1", "angle": 60, "power": 15});
    assert!(game.offer(CATCHER, &[throw])[0].contains("the thrower's order"));
}

#[test]
fn both_lanes_play_alike_and_random_pairs_score() {
    for seed in 0..4 {
        let (mut game, mut dice) = (Match::new(seed), Seed::numbered(seed).dice("examples"));
        while game.runner.outcome().is_none() {
            for seat in [THROWER, CATCHER] {
                let order = [game.runner.example(seat, &mut dice)];
                game.order(seat, &order);
                game.order(seat + 2, &order);
            }
            game.pass(3.0);
        }
        let outcome = game.runner.outcome().unwrap();
        assert_eq!(game.lane(0), game.lane(1));
        assert!(outcome.scores == [0.5; 4] && outcome.totals[0] > 0.0, "seed {seed}: {outcome:?}");
    }
}

#[test]
fn the_fullest_views_fit() {
    for seed in 0..20 {
        let mut game = Match::new(seed);
        while game.runner.outcome().is_none() {
            let tickets = game.catcher().tickets;
            let mut orders: Vec<_> = tickets.iter().map(|t| json!({"do": "want", "ticket": t.id})).collect();
            orders.push(json!({"do": "wind", "speed": -5.5}));
            game.order(CATCHER, &orders);
            for load in game.thrower().dock.iter().rev().take(MAX_THROWS) {
                let ticket = tickets.iter().find(|ticket| seed % 2 == 0 && ticket.goods == load.goods).map(|t| &t.id);
                let throw = json!({"do": "throw", "crate": load.id, "angle": 60, "power": 15.5});
                let call = json!({"do": "coming", "crate": load.id, "x": 22.5, "wind": -5.5, "ticket": ticket});
                game.order(THROWER, &[throw, call]);
            }
            let named = game.catcher().coming.into_iter().map(|call| Some(call.label.id));
            let catches = named.map(|id| json!({"do": "catch", "crate": id, "x": 22.5, "kg": 122.5}));
            let deliveries = std::iter::repeat(json!({"do": "deliver", "ticket": tickets[0].id}));
            game.order(CATCHER, &catches.chain(deliveries).take(MAX_JOBS).collect::<Vec<_>>());
            for seat in [THROWER, CATCHER] {
                assert!(game.runner.view(seat).get().len() <= 2200, "{}", game.runner.view(seat));
                game.order(seat, &[json!({"do": "clear"})]);
            }
            game.pass(18.0);
        }
    }
}

#[test]
fn a_thrower_has_work_until_the_throw_and_a_catcher_until_the_crate_is_down() {
    let (mut game, load) = Match::with_crate(|_| true);
    let work = |game: &Match| [THROWER, CATCHER].map(|seat| game.runner.has_work(seat).unwrap());
    assert_eq!(work(&game), [false, false]);
    game.throw_and_call(&load, game.aim(&load, 25.0), None);
    assert_eq!(work(&game), [true, false]);
    game.order(CATCHER, &[json!({"do": "catch", "crate": load.id, "x": 25, "kg": load.kg})]);
    assert_eq!(work(&game), [true, true]);
    game.tick_until(|game| game.catcher().yard.flying.is_some());
    assert_eq!(work(&game), [false, true]);
    game.pass(15.0);
    assert_eq!(work(&game), [false, false]);
}

#[test]
fn a_call_wakes_the_partner_with_its_own_words_and_nothing_else() {
    let mut game = Match::new(1);
    game.order(CATCHER, &[json!({"do": "wind", "speed": 2})]);
    game.pass(1.0);
    let heard = |seat| game.runner.news(seat, 0).events.into_iter().map(|event| event.text).collect::<Vec<_>>();
    assert_eq!([THROWER, CATCHER].map(heard), [vec!["Radio: wind 2."], vec![]]);
    assert!(game.runner.needs_attention(THROWER, 0));
}

#[test]
fn whoever_knew_of_a_ticket_or_a_crate_is_told_when_it_goes() {
    for is_called in [false, true] {
        let mut game = Match::new(1);
        let (ticket, load) = (game.catcher().tickets.remove(0), game.thrower().dock.remove(0));
        if is_called {
            game.order(CATCHER, &[json!({"do": "want", "ticket": ticket.id})]);
            game.throw_and_call(&load, game.aim(&load, 20.0), None);
        }
        for (news, reader, seconds_left) in [
            (format!("{} left the dock", load.id), THROWER, load.leaves_in),
            (format!("{}, for {}, closed", ticket.id, ticket.goods.name()), CATCHER, ticket.closes_in),
        ] {
            let mut game = game.fork();
            game.pass(f64::from(seconds_left) + 1.0);
            let told = [reader, 1 - reader].map(|seat| game.heard(seat, &news).is_some());
            assert_eq!(told, [true, is_called], "{news}");
        }
    }
}
