//! The process that runs a match dies, and comes back.

use crate::rig::{Arena, Seat, pause, run, until};
use serde_json::{Value, json};

fn tick(state: &Value) -> u64 {
    state["tick"].as_u64().unwrap()
}

/// As if the outage had lasted a minute.
const LONG_AGO: &str = "UPDATE log SET written_at = written_at - 60000";

on_both! {
    async fn after_sigkill_everything_is_there_and_the_match_resumes(shape) {
        let mut arena = Arena::start(shape, &[]).await;
        let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        ann.beat(&bob, "heft").await;
        let ledger = arena.ledger("ann").await;
        let seat = ann.claim(json!({"game": "rush", "opponent": "house:good"})).await;
        let still = ann.claim(json!({"game": "rush", "opponent": "house:good", "clock": "lockstep"})).await;
        still.act_once("a").await;
        let held = still.state_when("it is the seat's turn", |state| state["your_turn"] == true).await;
        seat.state_when("play is under way", |state| tick(state) > 30).await;
        let (call, acknowledged) = seat.act_once("before-the-kill").await;

        arena.worker().restart();
        let resumed = seat.live().await;
        assert!(tick(&resumed) >= tick(&acknowledged), "time ran backwards");
        assert_eq!(seat.act(call).await.ok()["receipt"], acknowledged["receipt"]);
        seat.state_when("play goes on", |state| tick(state) > tick(&resumed)).await;
        let again = still.live().await;
        assert_eq!((&again["tick"], &again["view"], &again["your_turn"]), (&held["tick"], &held["view"], &json!(true)));

        assert_eq!(seat.resign().await["receipt"]["accepted"], 1);
        let replay = seat.replay().await;
        assert_eq!(replay["log"].as_array().unwrap().iter().filter(|entry| entry["id"] == "before-the-kill").count(), 1);
        assert_eq!(run(&["verify", &format!("{}/matches/{}", arena.base, seat.match_id)]).await.0, 0);
        assert_eq!(arena.ledger("ann").await[..1], ledger);
        arena.audit().await;
    }

    async fn after_a_long_outage_play_waits_for_every_owners_seat_and_skips_at_most_three_seconds(shape) {
        let mut arena = Arena::start(shape, &[]).await;
        let seats = arena.player("ann").await.challenge(&arena.player("bob").await, "rush", "realtime").await;
        Seat::kick_off(&seats).await;
        let (_, before) = seats[0].act_once("a").await;
        arena.worker().kill();
        // The order's own row is made the last, so that the skip does not depend on how soon the kill landed.
        let after_the_order = "DELETE FROM log WHERE seq > (SELECT seq FROM log WHERE entries LIKE '%orders%')";
        arena.cluster.database.tamper(&format!("{LONG_AGO}; {after_the_order}")).await;
        arena.worker().restart();

        let paused = seats[0].state_when("it is paused", |state| state["status"] == "paused").await;
        arena.match_when(&seats[0].match_id, "paused").await;
        pause(0.5).await;
        assert_eq!(seats[0].state().await["tick"], paused["tick"]);
        assert!((tick(&before)..=tick(&before["receipt"]) + 90).contains(&tick(&paused)), "{before} then {paused}");
        seats[1].live().await;
        seats[0].state_when("play goes on", |state| tick(state) > tick(&paused)).await;
    }

    async fn a_seat_that_never_returns_from_an_outage_costs_nobody_a_rating(shape) {
        let mut arena = Arena::start(shape, &[("NO_SHOW_WAIT", "5")]).await;
        let ann = arena.player("ann").await;
        let seats = ann.challenge(&arena.player("bob").await, "heft", "realtime").await;
        Seat::kick_off(&seats).await;
        seats[0].act_once("a").await;
        arena.worker().kill();
        arena.cluster.database.tamper(LONG_AGO).await;
        arena.worker().restart();
        let last = seats[0].state_when("it is given up", |state| state["status"] == "cancelled").await;
        assert_eq!((&last["rated"], &last["unrated_reason"]), (&json!(false), &json!("server_fault")));
        assert_eq!(arena.worker().metric("worker_faults_total{reason=\"server_fault\"}").await, 1.0);
        ann.claim(json!({"game": "heft"})).await;
    }

    async fn a_damaged_snapshot_is_passed_over_and_a_damaged_log_ends_the_match_unrated(shape) {
        let mut arena = Arena::start(shape, &[("CLOCK_SPEED", "10")]).await;
        let ann = arena.player("ann").await;
        let claim = json!({"game": "heft", "opponent": "house:naive"});
        let seats = [ann.claim(claim.clone()).await, ann.claim(claim).await];
        Seat::kick_off(&seats).await;
        for seat in &seats {
            seat.state_when("a checksum is due", |state| tick(state) > 150).await;
            seat.act_once("a").await;
        }
        arena.worker().kill();
        let [cached, broken] = seats.each_ref().map(|seat| &seat.match_id);
        let damage = format!(
            "DELETE FROM snapshots; INSERT INTO snapshots (match_id, state) VALUES ('{cached}', CAST('junk' AS BYTEA));
             UPDATE log SET entries = REPLACE(entries, '\"checksum\":\"', '\"checksum\":\"0') WHERE match_id = '{broken}'"
        );
        arena.cluster.database.tamper(&damage.replace("CAST('junk' AS BYTEA)", if shape == crate::rig::Shape::Single { "X'00'" } else { "'junk'" })).await;
        arena.worker().restart();
        seats[0].live().await;
        let last = seats[1].state_when("it is given up", |state| state["status"] == "cancelled").await;
        assert_eq!(last["unrated_reason"], "server_fault");
    }
}

#[tokio::test]
async fn stopping_up_puts_its_matches_away_and_skips_nothing() {
    let mut arena = Arena::start(crate::rig::Shape::Single, &[]).await;
    let seats = arena.player("ann").await.challenge(&arena.player("bob").await, "rush", "realtime").await;
    Seat::kick_off(&seats).await;
    seats[0].act_once("a").await;
    arena.worker().stop().await;
    let db = arena.cluster.database.open().await;
    let journal = db.read().await.unwrap().journal(&seats[0].match_id).await.unwrap();
    assert_eq!(
        journal.log.last().unwrap().tick(),
        journal.horizon,
        "the horizon was not drawn back to the last tick played"
    );
    db.close().await;
    arena.cluster.database.tamper(LONG_AGO).await;
    arena.worker().restart();
    assert_eq!(seats[0].state_when("it is back", |_| true).await["tick"], journal.horizon);
    until("it is paused", async || arena.find_match(&seats[0].match_id).await["status"] == "paused").await;
}
