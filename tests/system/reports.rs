//! The report after a match, which tells slow from wrong.

use crate::rig::{Arena, Seat, size, text};
use engine::{Clock, MatchRunner, Replay, Seed, Spec, Tick, ticks};
use games::GAMES;
use protocol::{Finding, SeatReport, Trail};
use ratings::Level;
use serde_json::{Value, json};

/// The report on a first seat that looks, thinks for `pace` and then orders, among `good` house bots. It has `great`'s
/// brain, or else gives its examples.
fn report_on(game: &str, seed: u8, pace: Tick, has_a_brain: bool) -> SeatReport {
    let (kind, seed, mut trail) = (*GAMES.find(game).unwrap().1, Seed([seed; 32]), Trail::default());
    let bot = |seat, level| bots::Driver::new(bots::family(game).unwrap(), level, seat, seed.dice("test"));
    let mut drivers: Vec<_> = (0..kind.info.seats.len()).map(|seat| bot(seat, Level::Good)).collect();
    drivers[0] = bot(0, Level::Great).with_reaction(pace);
    let (mut runner, mut dice) = (MatchRunner::new(kind, Clock::Realtime, &seed), seed.dice("examples"));
    while runner.outcome().is_none() {
        let tick = runner.tick();
        for (seat, driver) in drivers.iter_mut().enumerate().filter(|(_, driver)| driver.due() <= tick) {
            let orders =
                if seat > 0 || has_a_brain { driver.take_orders() } else { vec![runner.example(0, &mut dice)] };
            if !orders.is_empty() && runner.propose(seat, &tick.to_string(), &orders).is_ok() {
                runner.commit();
            }
            driver.look(tick, runner.view(seat).get()).unwrap();
            if seat == 0 {
                trail.called(tick);
                trail.looked(tick);
            }
        }
        runner.advance_to(drivers.iter().map(bots::Driver::due).min().unwrap());
    }
    let seats = (0..drivers.len()).map(|seat| if seat == 0 { "ann".into() } else { Level::Good.harness() }).collect();
    let spec = Spec {
        id: "m".into(),
        game: kind.info.reference(),
        clock: Clock::Realtime,
        seats,
        seed_hash: seed.commitment(),
    };
    let replay = Replay::seal(spec, seed, runner.take_log(), runner.outcome().unwrap().clone());
    let sides: Vec<usize> = kind.info.seats.iter().map(|seat| seat.side).collect();
    judge::report(&GAMES, &replay, &sides, &[trail]).seats.remove(0)
}

#[test]
fn a_good_plan_played_slowly_is_slow_and_random_orders_given_quickly_are_wrong() {
    let seeds = size("REPORT_SEEDS", 3, 40);
    for game in GAMES.iter().map(|kind| kind.info) {
        let share = |pace, has_a_brain, wanted: &[Finding]| {
            let findings = (0..seeds)
                .map(|seed| report_on(game.id, seed as u8, ticks(pace), has_a_brain).estimates.unwrap().finding);
            findings.filter(|finding| wanted.contains(finding)).count() as f64 / seeds as f64
        };
        let is_about_speed = game.axes.iter().any(|(axis, _)| *axis == "speed");
        let slow =
            share(15.0, true, if is_about_speed { &[Finding::Slow] } else { &[Finding::Slow, Finding::Neither] });
        let wrong = share(2.0, false, &[Finding::Wrong]);
        println!(
            "{}: a slow good plan is read rightly in {slow:.2} of matches, and quick random orders in {wrong:.2}",
            game.id
        );
        assert!(slow > 0.6 && wrong > 0.6, "{}", game.id);
    }
}

#[test]
fn the_same_orders_given_sooner_score_more_in_a_race_and_nothing_changes_for_a_quick_seat() {
    let sooner = |pace| {
        let report = report_on("rush", 1, ticks(pace), true);
        assert_eq!((report.state_age.unwrap().median, report.between_looks.unwrap().longest), (pace, pace));
        (report.estimates.unwrap().same_orders_sooner.unwrap() - report.total, report.idle_seconds.unwrap())
    };
    let ((slow_gain, slow_idle), (quick_gain, quick_idle)) = (sooner(20.0), sooner(2.0));
    assert!(slow_gain > 0.0 && quick_gain == 0.0, "{slow_gain} {quick_gain}");
    assert!(slow_idle >= 20.0 && quick_idle < slow_idle, "{slow_idle} {quick_idle}");
}

async fn report(seat: &Seat) -> crate::rig::Reply {
    seat.api.get(&format!("{}/report", seat.path)).await
}

on_both! {
    async fn a_report_counts_what_the_seat_did_and_survives_a_restart(shape) {
        let mut arena = Arena::start(shape, &[]).await;
        let seats = arena.player("ann").await.challenge(&arena.player("secret-name").await, "rush", "realtime").await;
        Seat::kick_off(&seats).await;
        let (ann, tick) = (&seats[0], |state: &Value| state["tick"].as_u64().unwrap());
        ann.act(json!({"do": "fly"})).await.refused(400, "bad_order", "");
        for _ in 0..2 {
            arena.send("POST", &format!("{}/act", ann.path), None, "{do:").await.refused(400, "bad_request", "");
        }
        let looked = tick(&ann.state().await);
        arena.get(&format!("{}/state?until={}", seats[1].path, looked + 45)).await.ok();
        let call = json!({"id": "late", "orders": [{"do": "fetch", "parcel": "p1"}, {"do": "clear"}]});
        let late = ann.act(call.clone()).await.ok();
        let landed = tick(&late["receipt"]);
        assert!(landed >= looked + 45 && late["time_left"].as_f64().unwrap() <= 180.05 - landed as f64 / 30.0, "{late}");
        ann.act(call).await.ok();
        report(ann).await.refused(409, "too_early", "once the match is over");

        if shape == crate::rig::Shape::Single {
            arena.worker().stop().await;
            arena.worker().restart();
        } else {
            let heir = arena.cluster.start("match-worker", &[]);
            heir.ready().await;
            arena.worker().stop().await;
            *arena.worker() = heir;
        }
        Seat::kick_off(&seats).await;
        seats[1].act(json!({"id": "secret-id", "orders": [{"do": "fetch", "parcel": "secret"}, {"do": "resign"}]})).await.ok();
        let ended = ann.state_when("it is finished", |state| state["status"] == "finished").await;

        let reply = arena.get(&text(&ended["result"]["report_url"])).await;
        assert!(!reply.text.contains("secret"), "{}", reply.text);
        let mine = reply.ok();
        assert_eq!(mine["refused"], json!({"bad_order": 1, "bad_request": 2}));
        assert_eq!((&mine["orders"], &mine["skipped"], &mine["outcome"]), (&json!(2), &json!(1), &json!("win")));
        let age = engine::seconds((landed - looked) as Tick);
        assert_eq!(mine["state_age"], json!({"count": 1, "median": age, "p90": age, "longest": age}));
        assert!(mine["between_looks"]["longest"].as_f64().unwrap() >= age && mine["idle_seconds"].as_f64().unwrap() >= age);
        assert!(mine["estimates"].is_null(), "a resigned match was not played out");
        let all = arena.get(&format!("/api/matches/{}/report", ann.match_id)).await.ok();
        assert_eq!(all["seats"], json!([mine, report(&seats[1]).await.ok()]));
    }
}
