//! `admin smoke`: one practice match against the house, which takes every role to finish.

use anstream::println;
use anyhow::{Context, Result, anyhow, ensure};
use client::Client;
use protocol::keys::new_id;
use protocol::{ActCall, Claim, Claimed, Status};
use std::time::Duration;
use tokio::time::timeout;

/// Plays `game` to its end with the states' example orders, and verifies the replay. `arena` presents the admin key.
pub async fn smoke(arena: &Client, game: &str, patience: Duration) -> Result<()> {
    let mut awaited = "a gateway to give it a seat";
    let played = timeout(patience, play(arena, game, &mut awaited)).await;
    let (match_id, calls) = played.map_err(|_| anyhow!("gave up after {patience:?}, waiting for {awaited}"))??;
    let replay = crate::verify::published(arena, &match_id).await?;
    println!("Played a practice match to its end, in {calls} calls.");
    crate::verify::check(&replay)
}

async fn play(arena: &Client, game: &str, awaited: &mut &'static str) -> Result<(String, usize)> {
    let claim = Claim {
        game: game.into(),
        opponent: Some("house:naive".into()),
        clock: Some("lockstep".into()),
        id: Some(new_id()),
        ..Claim::default()
    };
    let seat: Claimed = persist(|| arena.post("/api/admin/seats", &claim)).await?;
    // The public URL may not be reachable from where this runs.
    let path = &seat.player_url[seat.player_url.rfind("/play/").context("that is no player URL")?..];
    let (mut state, mut calls) = (persist(|| arena.state(path, "wait=0")).await?, 0);
    while let Some(next) = &state.next {
        *awaited = match state.status {
            Status::Judging => "the match to be judged and then settled by a rating worker",
            _ => "a house bot to play the other seat",
        };
        state = if state.status == Status::Live && state.your_turn == Some(true) {
            let pass = serde_json::json!({"do": "wait", "seconds": 5});
            let example = state.example.map(|order| order.get().parse()).transpose()?;
            let call = ActCall { id: Some(new_id()), orders: example.into_iter().chain([pass]).collect() };
            calls += 1;
            persist(|| arena.act(path, &call)).await?
        } else {
            let query = next.split_once('?').map_or("", |(_, query)| query);
            persist(|| arena.state(path, query)).await?
        };
    }
    ensure!(
        state.status == Status::Finished && state.unrated_reason == Some(protocol::UnratedReason::Practice),
        "match {} did not end well: {}",
        seat.match_id,
        state.note.unwrap_or_default()
    );
    Ok((seat.match_id, calls))
}

/// Waits out an arena that is starting or being upgraded, and says what it is waiting out.
async fn persist<T, F: Future<Output = client::Result<T>>>(request: impl Fn() -> F) -> client::Result<T> {
    let mut told = String::new();
    let tell = move |error: &client::Error| {
        if std::mem::replace(&mut told, error.to_string()) != told {
            eprintln!("Trying again: {told}");
        }
    };
    client::persist(Duration::MAX, request, tell).await
}
