//! Latency as seats see it. Every seat calls once a second, reading its state and giving an order by turns.

use super::{Row, percentiles};
use anyhow::{Result, ensure};
use client::Client;
use futures_util::future::try_join_all;
use protocol::{ActCall, Claim, NewHarness, NewOwner, Status};
use std::time::Duration;
use tokio::time::{Instant, sleep_until};

const CALL_EVERY: Duration = Duration::from_secs(1);
/// Long enough for the matches to have something moving in them, and for their snapshots to have begun.
const WARM_UP: Duration = Duration::from_secs(15);

#[derive(Default)]
struct Timings {
    reads: Vec<Duration>,
    orders: Vec<Duration>,
}

pub async fn latencies(arena: &Client, matches: usize, span: Duration) -> Result<Vec<Row>> {
    let seats = claim_seats(arena, matches).await?;
    let (start, count) = (Instant::now(), seats.len() as u32);
    let players = seats.into_iter().zip(0..).map(|(url, n)| {
        let first_call = start + CALL_EVERY * 2 * n / count;
        tokio::spawn(play(arena.clone(), url, first_call, start + WARM_UP..start + WARM_UP + span))
    });
    let mut all = Timings::default();
    for timings in try_join_all(players).await? {
        let Timings { reads, orders } = timings?;
        all.reads.extend(reads);
        all.orders.extend(orders);
    }

    let mut rows = Vec::new();
    for (what, times, target) in [("state read", all.reads, 1.0), ("order acknowledged", all.orders, 10.0)] {
        let [median, tail] = percentiles(&format!("{what} with {matches} live matches"), times)?;
        rows.extend([median, tail.under(target)]);
    }
    Ok(rows)
}

/// The player URLs of every seat of `matches` matches, the games taking turns.
async fn claim_seats(arena: &Client, matches: usize) -> Result<Vec<String>> {
    let mut sides = Vec::new();
    for (name, rival) in [("east", "west"), ("west", "east")] {
        let owner = arena.sign_up(&NewOwner { name: name.into(), invite: None }).await?;
        let new =
            NewHarness { name: name.into(), kind: "bench".into(), model: String::new(), description: String::new() };
        sides.push((arena.with_key(&arena.with_key(&owner.owner_key).add_harness(&new).await?.harness_key), rival));
    }
    let games: Vec<_> = games::GAMES.iter().map(|kind| kind.info).collect();
    let mut seats = Vec::new();
    for game in games.iter().cycle().take(matches) {
        for (side, rival) in &sides {
            let partner = game.has_teams().then(|| "self".into());
            let claimed = side
                .claim(&Claim { game: game.id.into(), opponent: Some((*rival).into()), partner, ..Claim::default() })
                .await?;
            seats.extend([claimed.player_url].into_iter().chain(claimed.partner_url));
        }
    }
    Ok(seats)
}

async fn play(
    arena: Client,
    url: String,
    mut next_call: Instant,
    measured: std::ops::Range<Instant>,
) -> Result<Timings> {
    let (mut timings, mut order) = (Timings::default(), None);
    while next_call < measured.end {
        sleep_until(next_call).await;
        next_call += CALL_EVERY;
        let began = Instant::now();
        let (state, times) = match order.take() {
            Some(order) => (arena.act(&url, &ActCall { id: None, orders: vec![order] }).await?, &mut timings.orders),
            None => (arena.state(&url, "wait=0").await?, &mut timings.reads),
        };
        if measured.contains(&began) {
            times.push(began.elapsed());
            ensure!(state.status == Status::Live, "a match was {} while it was being measured", state.status.name());
        }
        order = state.example.filter(|_| state.receipt.is_none());
    }
    Ok(timings)
}
