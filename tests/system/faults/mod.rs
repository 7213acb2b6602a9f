//! Clients play and watch while the cluster is broken in every way that we know. Then their own history is checked.
//! These tests are small by default; `tests/run --long` gives the figures in docs/reliability.md.

pub mod checker;
pub mod clients;
mod fleet;
mod soak;
mod takeover;

use crate::rig::{Seat, pause, size, until};
use clients::Traffic;
use engine::Seed;
use fleet::{Fault, Fleet};
use serde_json::json;
use std::time::Instant;
use strum::VariantArray;

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn nothing_is_lost_whatever_breaks() {
    let (faults, matches) = (size("FAULTS", Fault::VARIANTS.len(), 200), size("FAULT_MATCHES", 16, 1000));
    let seed = size("FAULT_SEED", 1, 2) as u64;
    let (mut fleet, mut dice, began) =
        (Fleet::start(3, &[("CLOCK_SPEED", "12")]).await, Seed::numbered(seed).dice("faults"), Instant::now());
    let traffic = Traffic::start(fleet.gateways(), (matches / 25).max(6), seed).await;

    let mut deck = Vec::new();
    for done in 0..faults {
        if deck.is_empty() {
            deck = Fault::VARIANTS.to_vec();
            dice.shuffle(&mut deck);
        }
        // The faults are spread over the whole run.
        while traffic.started() < matches * done / faults {
            pause(0.1).await;
        }
        pause(dice.between(0.0, 1.0)).await;
        fleet.inflict(deck.pop().unwrap(), &mut dice).await;
    }
    while traffic.started() < matches {
        pause(0.1).await;
    }
    let history = traffic.finish().await;
    let findings = checker::check(&fleet.gateways()[0], &history).await;
    let orders: usize = history.iter().flat_map(|played| &played.seats).map(|seat| seat.acknowledged.len()).sum();
    let frames: usize =
        history.iter().filter_map(|played| played.spectator.as_ref()).map(|spectator| spectator.changes).sum();
    println!(
        "seed {seed}: {faults} faults, {} matches, {orders} orders, {frames} frames in {:.0?}",
        history.len(),
        began.elapsed()
    );
    assert_eq!(findings, [""; 0]);
    assert!(orders > matches && frames > 0);
}

/// An order's commit is held up on its way, the match is taken over and the order retried, and then the old commit arrives.
async fn findings_after_a_late_commit(remove_fence: bool) -> Vec<String> {
    let mut fleet = Fleet::start(1, &[]).await;
    if remove_fence {
        // The epoch stays put, and the log's key, which backs the fence up, is gone too.
        let statements = "ALTER TABLE log DROP CONSTRAINT log_pkey;
            CREATE FUNCTION unfence() RETURNS trigger AS $$ BEGIN NEW.epoch := 1; RETURN NEW; END $$ LANGUAGE plpgsql;
            CREATE TRIGGER unfence BEFORE UPDATE ON matches FOR EACH ROW EXECUTE FUNCTION unfence()";
        fleet.cluster.database.tamper(statements).await;
    }
    let (gateways, arena) = (fleet.gateways(), fleet.gateways().remove(0));
    let seats = arena.player("ann").await.challenge(&arena.player("bob").await, "rush", "realtime").await;
    Seat::kick_off(&seats).await;
    fleet.add_worker().await;

    let mut record = clients::SeatRecord::new(&seats[0]);
    fleet.workers[0].to_postgres.stall_on("held-up");
    record.act(&gateways, json!({"id": "held-up", "orders": [{"do": "clear"}]})).await;
    assert!(fleet.workers[0].to_postgres.is_stalled());
    fleet.workers[0].to_postgres.stall(false);
    until("the old worker is heard again", async || {
        fleet.workers[0].process.metric("worker_lease_lapses_total").await > 0.0
    })
    .await;
    pause(0.5).await;

    Seat::kick_off(&seats).await;
    record.act(&gateways, json!({"id": "last", "orders": [{"do": "resign"}]})).await;
    record.play(&gateways).await;
    checker::check(
        &arena,
        &[clients::Played { match_id: seats[0].match_id.clone(), seats: vec![record], spectator: None }],
    )
    .await
}

#[tokio::test]
async fn the_checker_fires_when_the_fence_is_removed() {
    assert_eq!(findings_after_a_late_commit(false).await, [""; 0]);
    let findings = findings_after_a_late_commit(true).await;
    assert!(findings.iter().any(|finding| finding.contains("held-up is in the replay 2 times")), "{findings:?}");
}
