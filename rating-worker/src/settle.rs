//! The last step of every match: ledger rows, or a reason for none.

use crate::metrics::METRICS;
use protocol::{Status, UnratedReason};
use ratings::{RatedResult, ResultSeat};
use store::{Conn, Counter, Db, MatchRow, Result};

/// Few, so that SQLite's one writer is soon free for orders again.
const AT_ONCE: i64 = 8;

/// Settles some judged or cancelled matches, and returns how many.
pub async fn settle(db: &Db) -> Result<usize> {
    if db.read().await?.due_matches(1).await?.is_empty() {
        return Ok(0);
    }
    let mut tx = db.lock(Counter::Ledger).await?;
    let (due, now) = (tx.due_matches(AT_ONCE).await?, tx.now().await?);
    let mut outcomes = Vec::new();
    for row in &due {
        outcomes.push(settle_one(&mut tx, row).await?);
    }
    tx.commit().await?;
    for (row, unrated) in due.iter().zip(outcomes) {
        METRICS.settled.with_label_values(&[unrated.map_or("rated", UnratedReason::name)]).inc();
        METRICS.lag.observe(now.duration_since(row.ended_at.unwrap_or(now)).as_secs_f64());
    }
    Ok(due.len())
}

async fn settle_one(tx: &mut Conn, row: &MatchRow) -> Result<Option<UnratedReason>> {
    let was_rated = row.stakes.rated == Some(true);
    if was_rated || row.status == Status::Cancelled {
        for &seat in &row.absent {
            tx.strike_seat(&row.id, seat, was_rated).await?;
        }
    }
    let seats = result_seats(row);
    let side_idled = seats.iter().any(|seat| seats.iter().filter(|mate| mate.side == seat.side).all(|mate| mate.idle));
    let only_house_played = seats.iter().all(|seat| seat.idle || seat.house.is_some());
    let unrated = match row.stakes.unrated_reason {
        None if side_idled => Some(UnratedReason::IdleOpponent),
        None if only_house_played => Some(UnratedReason::Idle),
        reason => reason,
    };
    if unrated.is_none() {
        let (seq, at) = tx.next_in_ledger().await?;
        enter(tx, RatedResult { seq, match_id: row.id.clone(), game: row.game.name.clone(), at, seats }).await?;
    }
    tx.release_seats(&row.id).await?;
    tx.settle_match(&row.id, unrated).await?;
    Ok(unrated)
}

fn result_seats(row: &MatchRow) -> Vec<ResultSeat> {
    let scores = row.outcome.iter().flat_map(|outcome| &outcome.scores);
    let seats = row.seats.iter().zip(scores).enumerate().filter_map(|(seat, (place, &score))| {
        let taker = place.taker.clone()?;
        let idle = row.absent.contains(&seat);
        Some(ResultSeat {
            harness: taker.harness,
            owner: taker.owner,
            house: taker.house,
            side: place.side,
            score,
            idle,
        })
    });
    seats.collect()
}

async fn enter(tx: &mut Conn, result: RatedResult) -> Result<()> {
    let book = tx.open_book(&result.game).await?;
    let harnesses: Vec<&str> = result.seats.iter().map(|seat| seat.harness.as_str()).collect();
    let mut standings = tx.standings(&result.game, &harnesses).await?;
    let rows = ratings::rate(&mut standings, &result);
    tx.add_rows(book, &rows).await?;
    tx.put_standings(book, result.seq, &standings.iter().collect::<Vec<_>>()).await?;
    tx.add_results(&[result]).await
}
