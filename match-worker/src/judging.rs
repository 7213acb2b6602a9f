//! The judging pool: each ended match is simulated once more from its seed, at low priority.

use crate::metrics::METRICS;
use crate::recovery::blame_arena;
use crate::{Hall, cores};
use engine::{Replay, Spec};
use futures_util::future::join_all;
use protocol::{Status, UnratedReason};
use store::{Fence, gzip};
use tokio::sync::oneshot;

pub async fn keep_judging(hall: &Hall) {
    loop {
        hall.ended.notified().await;
        // A failure leaves the match as it is, and the next sweep asks again.
        if let Err(error) = judge_all(hall).await {
            tracing::warn!(%error, "could not judge a match");
        }
    }
}

async fn judge_all(hall: &Hall) -> store::Result<()> {
    loop {
        // Listed again for each round, so that an owner's match never waits behind a pile of exhibitions.
        let held = hall.db.read().await?.held_by(&hall.id).await?;
        let ended = held.iter().filter(|(_, status)| *status == Status::Judging).take(cores().div_ceil(2));
        let judged = join_all(ended.map(|(held, _)| judge(hall, &held.fence))).await;
        if !judged.into_iter().collect::<store::Result<Vec<bool>>>()?.contains(&true) {
            return Ok(());
        }
    }
}

async fn judge(hall: &Hall, fence: &Fence) -> store::Result<bool> {
    let _timer = METRICS.judging.start_timer();
    let mut conn = hall.db.read().await?;
    let (row, journal) = (conn.find_match(&fence.match_id).await?, conn.journal(&fence.match_id).await?);
    drop(conn);
    let Some((seed, outcome, row)) = row.and_then(|row| Some((row.seed?, row.outcome.clone()?, row))) else {
        return Err(store::Error::Damaged(format!("match {} ended without a seed or a result", fence.match_id)));
    };
    let seats = row.seats.into_iter().filter_map(|seat| Some(seat.taker?.harness)).collect();
    let spec = Spec { id: row.id, game: row.game, clock: row.clock, seats, seed_hash: seed.commitment() };

    let (games, (reply, judged)) = (hall.games, oneshot::channel());
    std::thread::spawn(move || {
        lower_priority();
        let replay = Replay::seal(spec, seed, journal.log, outcome);
        let frames = if row.exhibition {
            judge::verify(games, &replay).map(|_| None)
        } else {
            judge::record(games, &replay).map(|frames| Some(gzip(frames.as_bytes())))
        };
        drop(reply.send((replay, frames)));
    });
    let Ok((replay, frames)) = judged.await else { return Ok(false) };

    let note = frames.as_ref().err().map(|fault| format!("Its replay disagrees with the match as played: {fault}."));
    let stored = hall
        .db
        .write()
        .await?
        .judge_match(fence, &replay, frames.unwrap_or_default().as_deref(), note.as_deref())
        .await?;
    if let Some(note) = note.filter(|_| stored) {
        blame_arena(&fence.match_id, UnratedReason::ServerFault, &note);
    }
    Ok(stored)
}

/// Only Linux gives a thread a priority of its own.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(10) {
        tracing::debug!(%error, "judging at normal priority");
    }
}
