//! Whether a full match counts. Decided under the lobby's lock, so claims made at once cannot pass a cap together.

use crate::pairing::takers;
use protocol::{Stakes, UnratedReason};
use ratings::caps::{HOUSE, PAIRING};
use store::{Conn, MatchRow, Result};

const THE_HOUSE: &str = "house";

pub async fn decide(tx: &mut Conn, row: &MatchRow) -> Result<Stakes> {
    if let Some(reason) = unrated_by_seats(row) {
        return Ok(Stakes::unrated(reason));
    }
    let now = tx.now().await?;
    let mut counted = Vec::new();
    let mut stakes = Stakes::RATED;
    for (seat, place) in row.seats.iter().enumerate() {
        let Some(taker) = place.owned() else { continue };
        let (rival, cap, reason) = match takers(&row.seats, place.side, false).next() {
            Some(rival) => (rival.owner.as_str(), PAIRING, UnratedReason::PairingCap),
            None => (THE_HOUSE, HOUSE, UnratedReason::HouseCap),
        };
        let lifts = cap.lifts_at(&tx.pairings(&taker.harness, &row.game.name, rival, now - cap.window).await?, now);
        if lifts > stakes.cap_lifts_at {
            stakes = Stakes { cap_lifts_at: lifts, ..Stakes::unrated(reason) };
        }
        counted.push((seat, rival));
    }
    if stakes == Stakes::RATED {
        for (seat, rival) in counted {
            tx.count_seat(&row.id, seat, rival).await?;
        }
    }
    Ok(stakes)
}

fn unrated_by_seats(row: &MatchRow) -> Option<UnratedReason> {
    let owned = || row.seats.iter().filter_map(|seat| Some((seat.side, &seat.owned()?.owner)));
    let any_pair = |same_side: bool, same_owner: bool| {
        owned().any(|a| owned().any(|b| (a.0 == b.0) == same_side && (a.1 == b.1) == same_owner))
    };
    [
        (row.exhibition, UnratedReason::Exhibition),
        (row.practice, UnratedReason::Practice),
        (any_pair(false, true), UnratedReason::SameOwner),
        (any_pair(true, false), UnratedReason::RandomPair),
    ]
    .into_iter()
    .find_map(|(holds, reason)| holds.then_some(reason))
}
