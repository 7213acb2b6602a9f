//! How soon play resumes when a busy worker goes. The times are held to their targets only in the long proofs.

use super::fleet::Fleet;
use crate::rig::{Api, Seat, is_long, pause, size};
use futures_util::future::join_all;
use rustix::process::Signal;
use serde_json::json;
use std::time::{Duration, Instant};

/// From the signal until the last match has acknowledged an order and is live, on the other worker.
async fn resume_time(signal: Signal) -> Duration {
    let (matches, age) = (size("TAKEOVER_MATCHES", 6, 200), size("TAKEOVER_AGE", 1, 90));
    let mut fleet = Fleet::start(1, &[]).await;
    let arena: Api = fleet.gateways().remove(0);
    let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
    let mut tables = Vec::new();
    for game in games::GAMES.iter().collect::<Vec<_>>().into_iter().cycle().take(matches) {
        let claim = |rival| json!({"game": game.info.id, "opponent": rival, "partner": game.info.has_teams().then_some("self")});
        let mut seats = vec![ann.claim(claim("bob")).await, bob.claim(claim("ann")).await];
        if game.info.has_teams() {
            seats.extend([seats[0].partner(), seats[1].partner()]);
        }
        tables.push(seats);
    }
    join_all(tables.iter().map(|seats| Seat::kick_off(seats))).await;
    let until_signal = Instant::now() + Duration::from_secs(age as u64);
    join_all(tables.iter().flatten().enumerate().map(async |(n, seat)| {
        pause((n % 50) as f64 / 50.0).await;
        for call in (0..).take_while(|_| Instant::now() < until_signal) {
            seat.act_once(&call.to_string()).await;
            pause(until_signal.saturating_duration_since(Instant::now()).as_secs_f64().min(4.0)).await;
        }
    }))
    .await;
    fleet.add_worker().await;

    let began = Instant::now();
    fleet.workers[0].process.signal(signal);
    let gone = fleet.workers[0].process.exit().await;
    assert_eq!(gone, signal == Signal::TERM);
    let call = json!({"id": "after", "do": "wait", "seconds": 1});
    join_all(tables.iter().map(async |seats| {
        // A machine slow enough to make this a long outage needs every seat back.
        if seats[0].act(call.clone()).await.json["status"] != "live" {
            Seat::kick_off(seats).await;
            seats[0].act(call.clone()).await.ok();
        }
    }))
    .await;
    let took = began.elapsed();
    assert_eq!(fleet.workers[1].process.metric("worker_matches").await, matches as f64);
    println!("{matches} matches of {age} s resumed {took:.2?} after {signal:?}");
    took
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn play_resumes_after_a_kill() {
    let took = resume_time(Signal::KILL).await;
    assert!(!is_long() || took < Duration::from_secs(5));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn play_resumes_after_a_drain() {
    let took = resume_time(Signal::TERM).await;
    assert!(!is_long() || took < Duration::from_secs(2));
}

#[tokio::test]
async fn house_seats_are_filled() {
    let fleet = Fleet::start(2, &[]).await;
    let (ann, mut slowest) = (fleet.gateways()[0].player("ann").await, Duration::ZERO);
    let claims = size("HOUSE_CLAIMS", 4, 100);
    for game in games::GAMES.iter().collect::<Vec<_>>().into_iter().cycle().take(claims) {
        let began = Instant::now();
        ann.claim(json!({"game": game.info.id, "opponent": "house:good"})).await.live().await;
        slowest = slowest.max(began.elapsed());
    }
    println!("the slowest of {claims} house matches was live {slowest:.0?} after its claim");
    assert!(!is_long() || slowest < Duration::from_secs(1));
}
