//! What the busiest matches cost a spectator. `--nocapture` prints the figures.

use bots::{Driver, FAMILIES, Family};
use engine::{Act, LogEntry, MAX_ORDERS_PER_CALL};
use engine::{Clock, GameKind, MatchRunner, Replay, Seed, Spec, TICKS_PER_CALL, Viewer, ticks};
use games::GAMES;
use games::span::rules::MAX_MEMBERS;
use judge::{Allowance, FRAME_EVERY, Reel, frame_of, play_offline, record};
use protocol::Status;
use ratings::Level;
use serde_json::{Value, json};
use std::collections::VecDeque;
use std::time::Duration;

const WINDOW: Duration = Duration::from_secs(10);
/// The socket's share of a spectator's 5 KB/s, and the frames' share of a page's 150 KB.
const MOST_PER_SECOND: f64 = 4700.0;
const MOST_RECORDED: usize = 70_000;
/// The fewest frames a second that a viewer is left to interpolate between.
const FEWEST_FRAMES: f64 = 3.0;

fn kind_of(game: &str) -> GameKind {
    *GAMES.find(game).unwrap().1
}

fn seal(mut runner: MatchRunner, seed: Seed) -> Replay {
    let (info, result) = (runner.info(), runner.outcome().unwrap().clone());
    let seats = info.seats.iter().map(|seat| seat.role.into()).collect();
    let spec =
        Spec { id: "busy".into(), game: info.reference(), clock: Clock::Realtime, seats, seed_hash: seed.commitment() };
    Replay::seal(spec, seed, runner.take_log(), result)
}

fn bots_at(level: Level, family: &'static Family, seed: Seed) -> Replay {
    let driver = |seat: usize| Driver::new(family, level, seat, seed.dice(&format!("bot {seat}")));
    let mut drivers: Vec<Driver> = (0..family.game.seats.len()).map(driver).collect();
    seal(play_offline(kind_of(family.game.id), &seed, &mut drivers, |_| {}), seed)
}

/// Every seat calls as often as it may, with whatever `choose` gives it.
fn scripted(game: &str, seed: Seed, mut choose: impl FnMut(&MatchRunner, usize) -> Vec<Value>) -> Replay {
    let mut runner = MatchRunner::new(kind_of(game), Clock::Realtime, &seed);
    while runner.outcome().is_none() {
        for seat in 0..runner.info().seats.len() {
            let orders = choose(&runner, seat);
            runner.propose(seat, &runner.tick().to_string(), &orders).unwrap();
        }
        runner.commit();
        runner.advance_to(runner.tick() + TICKS_PER_CALL);
    }
    seal(runner, seed)
}

fn restless(game: &str, seed: Seed) -> Replay {
    let mut dice = seed.dice("restless");
    scripted(game, seed, |runner, seat| {
        Some(runner.example(seat, &mut dice)).filter(|order| order["do"] != "done").into_iter().collect()
    })
}

/// The good bots' bridges, filled up with short struts that swing from the deck. None if the budgets ran out early.
fn dense_bridges(seed: Seed) -> Option<Replay> {
    let mut calls = [VecDeque::new(), VecDeque::new()];
    for entry in bots_at(Level::Good, bots::family("span").unwrap(), seed).log {
        if let LogEntry::Act(Act { seat, orders, .. }) = entry {
            calls[seat].push_back(orders.into_iter().filter(|order| order["do"] != "done").collect());
        }
    }
    let struts = |deck: &Value| {
        let x = deck[0].as_i64().unwrap();
        let ends = (0..3).flat_map(move |across| [-2, 2, 3].map(|y| (x + across, y)));
        ends.map(move |(x2, y2)| json!({"do": "add", "material": "timber", "x1": x, "y1": 0, "x2": x2, "y2": y2}))
    };
    let mut members = [0; 2];
    let replay = scripted("span", seed, |runner, seat| {
        let view: Value = runner.view(seat).get().parse().unwrap();
        members[1 - seat] = view["rival"]["members"].as_u64().unwrap() as usize;
        calls[seat].pop_front().unwrap_or_else(|| {
            let decks = view["members"]["deck"].as_array().unwrap().iter().skip(1);
            let rest = decks.flat_map(struts).take(MAX_ORDERS_PER_CALL - 1);
            rest.chain([json!({"do": "done"})]).collect()
        })
    });
    members.iter().all(|&count| count + 10 >= MAX_MEMBERS).then_some(replay)
}

/// The most bytes and the fewest frames a second in any window, through the lens that shows everything.
fn watch(replay: &Replay) -> (f64, f64) {
    let mut runner = MatchRunner::new(*GAMES.resolve(&replay.spec.game).unwrap(), Clock::Realtime, &replay.seed);
    let frame = |runner: &MatchRunner| frame_of(runner, Viewer::All, Status::Live);
    let (mut reel, mut allowance, mut sizes) = (Reel::new(1, frame(&runner)), Allowance::LIVE, Vec::new());
    for entry in &replay.log {
        let moments = (sizes.len() as u32 + 1..).map(|frames| ticks((FRAME_EVERY * frames).as_secs_f64()));
        for tick in moments.take_while(|&t| t < entry.tick()) {
            runner.retrace_to(tick);
            let message = allowance.spend(FRAME_EVERY, || reel.push(frame(&runner)));
            sizes.push(message.map_or(0, |message| message.len()));
        }
        runner.retrace(entry).unwrap();
    }
    let windows = || sizes.windows(WINDOW.div_duration_f64(FRAME_EVERY) as usize);
    let bytes = windows().map(|window| window.iter().sum::<usize>()).max().unwrap();
    let frames = windows().map(|window| window.iter().filter(|&&size| size > 0).count()).min().unwrap();
    (bytes as f64 / WINDOW.as_secs_f64(), frames as f64 / WINDOW.as_secs_f64())
}

fn check(name: &str, replay: &Replay) {
    let (bytes, frames) = watch(replay);
    let recorded = store::gzip(record(&GAMES, replay).unwrap().as_bytes()).len();
    let figures = format!("{}, {name}: {bytes} B/s, {frames} frames/s, {recorded} B recorded", replay.spec.game);
    println!("{figures}");
    assert!(bytes < MOST_PER_SECOND && frames >= FEWEST_FRAMES && recorded < MOST_RECORDED, "{figures}");
}

#[test]
fn the_best_bots_are_cheap_to_watch() {
    FAMILIES.iter().for_each(|family| check("great bots", &bots_at(Level::Great, family, Seed::numbered(1))));
}

#[test]
fn seats_that_call_as_often_as_they_may_are_cheap_to_watch() {
    GAMES.iter().for_each(|kind| check("restless seats", &restless(kind.info.id, Seed::numbered(1))));
}

#[test]
fn two_dense_bridges_are_cheap_to_watch() {
    let dense = (0..40).filter_map(|n| dense_bridges(Seed::numbered(n)));
    assert!(dense.map(|replay| check("dense bridges", &replay)).count() >= 2);
}
