//! The metrics count what they say, and the manual lists them all.

use super::{read, scrape};
use crate::rig::{Arena, Process, Seat, Shape, Spectator, until};
use serde_json::json;
use std::collections::BTreeSet;

/// Waits until each metric, summed over the roles, has its value.
async fn expect(roles: &[Process], metrics: &[(&str, f64)]) {
    for &(name, value) in metrics {
        until(&format!("{name} is {value}"), async || {
            futures_util::future::join_all(roles.iter().map(|role| role.metric(name))).await.iter().sum::<f64>()
                == value
        })
        .await;
    }
}

on_both! {
    async fn the_metrics_follow_a_match_from_the_queue_to_the_ledger(shape) {
        let arena = Arena::start(shape, &[("ANYONE_WAIT", "1"), ("CAPACITY", "9")]).await;
        let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        let seats = ann.challenge(&bob, "rush", "realtime").await;
        Seat::kick_off(&seats).await;
        ann.claim(json!({"game": "span", "opponent": "owners"})).await;
        bob.claim(json!({"game": "heft", "opponent": "anyone"})).await;
        let (call, _) = seats[0].act_once("a").await;
        seats[0].act(call).await.ok();
        let twins = json!({"id": "b", "do": "clear"});
        tokio::join!(seats[0].act(twins.clone()), seats[0].act(twins));
        seats[0].act(json!({"do": "nonsense"})).await.refused(400, "bad_order", "nonsense");
        let mut spectator = Spectator::join(&arena, &seats[0].match_id).await;
        spectator.read_until(|spectator| spectator.changes > 10).await;
        assert!(arena.roles[0].metric("gateway_frame_age_seconds_sum").await > 0.0);
        expect(&arena.roles, &[
            ("gateway_calls_total", 5.0),
            ("gateway_order_seconds_count", 4.0),
            ("worker_calls_total", 2.0),
            (r#"gateway_refusals_total{error="bad_order"}"#, 1.0),
            ("gateway_spectators", 1.0),
            ("gateway_channels", 1.0),
            (r#"lobby_wait_seconds_count{opponent="owner"}"#, 2.0),
            (r#"lobby_wait_seconds_count{opponent="house"}"#, 1.0),
            (r#"lobby_wait_seconds_bucket{opponent="house",le="0.5"}"#, 0.0),
            ("house_seats", 1.0),
            (r#"arena_matches{game="rush",status="live"}"#, 1.0),
            (r#"arena_matches{game="heft",status="waiting"}"#, 1.0),
            (r#"arena_queue{game="heft"}"#, 0.0),
            (r#"arena_queue{game="span"}"#, 1.0),
            (r#"arena_exhibitions{game="rush"}"#, 0.0),
            ("arena_placed", 2.0),
            ("arena_capacity", 9.0),
        ]).await;

        seats[1].resign().await;
        while spectator.read().await {}
        arena.admin(&["void", &seats[0].match_id, "--reason", "thrown"]).await;
        expect(&arena.roles, &[
            (r#"rating_matches_total{outcome="rated"}"#, 1.0),
            ("rating_lag_seconds_count", 1.0),
            ("rating_corrections_total", 1.0),
            ("gateway_spectators", 0.0),
            ("gateway_channels", 0.0),
            ("gateway_spectators_skipped_total", 0.0),
        ]).await;
    }
}

#[tokio::test]
async fn a_gateway_shows_the_results_that_wait_for_rating_and_forgets_them_without_the_database() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    arena.roles[2].stop().await;
    let (proxy, url) = arena.cluster.database.through_proxy().await;
    let gateway = [arena.cluster.start("gateway", &["--database-url", &url])];
    let seat = arena.player("ann").await.claim(json!({"game": "heft", "opponent": "house:naive"})).await;
    seat.live().await;
    arena.post(&format!("{}/act?wait=0", seat.path), None, json!({"do": "resign"})).await.ok();
    let (waiting, ready) = (r#"arena_unsettled{stage="rating"}"#, r#"ready{role="gateway"}"#);
    expect(&gateway, &[(waiting, 1.0), (r#"arena_unsettled{stage="judging"}"#, 0.0), (ready, 1.0)]).await;
    assert!(gateway[0].metric(r#"arena_unsettled_oldest_seconds{stage="rating"}"#).await > 0.0);
    drop(proxy);
    until("it no longer knows", async || gateway[0].metric(waiting).await.is_nan()).await;
    expect(&gateway, &[(ready, 0.0)]).await;
}

#[tokio::test]
async fn the_manual_lists_every_metric_and_no_other() {
    let arena = Arena::start(Shape::Single, &[]).await;
    let (metrics, manual) = (scrape(&arena.roles[0]).await, read("docs/monitoring.md"));
    let served = metrics.lines().filter_map(|line| line.strip_prefix("# TYPE proving_ground_")?.split(' ').next());
    let section = manual.split("\n## ").find(|section| section.starts_with("Metrics")).unwrap();
    let first_cells = section.lines().filter_map(|line| line.strip_prefix("| ")?.split(" | ").next());
    let listed =
        first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).filter_map(|name| name.split('{').next());
    assert_eq!(listed.collect::<BTreeSet<_>>(), served.collect());
}
