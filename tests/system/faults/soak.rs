//! A cluster left running under steady play. Its memory is held to being flat only over the hour of the long proofs.

use super::checker;
use super::clients::Traffic;
use super::fleet::Fleet;
use crate::rig::{Api, is_long, pause, size, until};
use std::time::Instant;

const SAMPLES: usize = 40;

/// The games that have no exhibition in play.
async fn off_air(arena: &Api) -> usize {
    let live = arena.get("/api/matches?status=live&exhibition=true").await.ok();
    games::GAMES
        .iter()
        .filter(|kind| live["matches"].as_array().unwrap().iter().all(|found| found["game"] != kind.info.id))
        .count()
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn memory_stays_flat_redis_stays_bounded_and_something_is_always_on() {
    let (seconds, lanes, speed) =
        (size("SOAK_SECONDS", 12, 3600), size("SOAK_LANES", 2, 30), size("SOAK_SPEED", 15, 2));
    let fleet = Fleet::start(2, &[("EXHIBITIONS", "2"), ("CLOCK_SPEED", &speed.to_string())]).await;
    let arena = fleet.gateways().remove(0);
    until("every game is on", async || off_air(&arena).await == 0).await;
    let (traffic, began) = (Traffic::start(fleet.gateways(), lanes, 3).await, Instant::now());

    let (mut memory, mut redis, mut gaps) = (Vec::new(), Vec::new(), Vec::new());
    for sample in 1..=SAMPLES {
        while began.elapsed().as_secs_f64() < (seconds * sample) as f64 / SAMPLES as f64 {
            gaps.push(off_air(&arena).await);
            pause(0.25).await;
        }
        memory.push(fleet.roles().map(|role| role.memory()).collect::<Vec<_>>());
        let used = fleet
            .redis
            .ask(&["INFO", "memory"])
            .lines()
            .find_map(|line| line.strip_prefix("used_memory:")?.trim().parse::<f64>().ok());
        redis.push((used.unwrap() / 1048576.0, fleet.redis.ask(&["DBSIZE"]).parse::<usize>().unwrap()));
    }
    let history = traffic.finish().await;
    assert_eq!(checker::check(&arena, &history).await, [""; 0]);

    let mean = |quarter: usize, role: usize| {
        memory[quarter * SAMPLES / 4..][..SAMPLES / 4].iter().map(|sample| sample[role]).sum::<f64>()
            / (SAMPLES / 4) as f64
    };
    let (most_used, most_keys) =
        redis.iter().fold((0.0f64, 0), |most, sample| (most.0.max(sample.0), most.1.max(sample.1)));
    let short = gaps.iter().filter(|&&games| games > 0).count();
    println!(
        "{seconds} s, {} matches; Redis at most {most_used:.1} MB, {most_keys} streams; a game was off in {short} of {} looks",
        history.len(),
        gaps.len()
    );
    for (role, name) in
        ["match-worker", "gateway", "rating-worker", "house-bots"].into_iter().flat_map(|name| [name; 2]).enumerate()
    {
        println!("{name}: MB by quarter {:.1?}", [0, 1, 2, 3].map(|quarter| mean(quarter, role)));
    }
    assert!(gaps.iter().all(|&games| games < games::GAMES.iter().count()), "nothing was on");
    assert!(most_used < 16.0 && most_keys <= history.len().min(lanes * 4));
    assert!(!is_long() || (short == 0 && (0..memory[0].len()).all(|role| mean(3, role) < mean(1, role) * 1.1 + 2.0)));
}
