//! What happens to open matches as time passes.

use crate::allowance::Cooling;
use crate::claim::{harnesses_in, pair_if_full, strength};
use crate::pairing::{is_faced, takers};
use crate::wish::ANYONE;
use crate::{Lobby, metrics};
use engine::Seat;
use jiff::{SignedDuration, Timestamp};
use protocol::{ApiError, UnratedReason};
use ratings::Level;
use store::{Cancellation, Counter, MatchRow};

/// A claim that nobody asks after for this long lapses, so that nobody is paired with a seat that has gone.
pub const UNATTENDED: SignedDuration = SignedDuration::from_mins(10);

impl Lobby {
    /// Gives the house the seats that have waited long enough, and drops claims that were left.
    pub async fn enforce_deadlines(&self) -> Result<(), ApiError> {
        let mut conn = self.db.read().await?;
        let open = conn.open_matches().await?;
        if open.is_empty() {
            return Ok(());
        }
        let now = conn.now().await?;
        let cooling = Cooling::among(&mut conn, open.iter(), now).await?;
        drop(conn);
        let dropped = |row: &MatchRow| {
            let lapsed = (now > row.seen_at + UNATTENDED).then_some("Nobody asked after this claim for too long.");
            let barred =
                cooling.bars(row).then_some("Its owner's rated claims must wait, after idling or not showing.");
            lapsed.or(barred).filter(|_| !is_faced(row))
        };
        for due in open.iter().filter(|row| dropped(row).is_some() || !self.house_fills(row, now).is_empty()) {
            let tally = self.db.read().await?.tally().await?;
            let mut tx = self.db.lock(Counter::Lobby).await?;
            let Some(row) = tx.find_match(&due.id).await?.filter(MatchRow::is_open) else { continue };
            if let Some(note) = dropped(&row) {
                tx.cancel_match(&row.fence(), Cancellation::plain(UnratedReason::Withdrawn, note)).await?;
                tx.commit().await?;
            } else {
                let standings = tx.standings(&row.game.name, &harnesses_in(&row).collect::<Vec<_>>()).await?;
                let nearest = Level::nearest(strength(&row, &standings));
                for seat in self.house_fills(&row, now) {
                    let partners = takers(&row.seats, row.seats[seat].side, true).next().is_some();
                    tx.take_seat(&row.id, seat, &if partners { Level::Good } else { nearest }.harness()).await?;
                }
                // With no room the match stays open, and is tried again.
                let Ok(row) = pair_if_full(&mut tx, &tally, &row.id).await else { continue };
                tx.commit().await?;
                metrics::note_waits(&row);
            }
        }
        Ok(())
    }

    /// Notes that a seat still waits for this match, if its seats are open.
    pub async fn keep_alive(&self, row: &MatchRow) -> Result<(), ApiError> {
        if row.is_open() && Timestamp::now() > row.seen_at + UNATTENDED / 10 {
            self.db.write().await?.touch_match(&row.id).await?;
        }
        Ok(())
    }

    /// The empty seats that the house takes now.
    fn house_fills(&self, row: &MatchRow, now: Timestamp) -> Vec<Seat> {
        let empty = || (0..row.seats.len()).filter(|&seat| row.seats[seat].taker.is_none());
        // Two sides that have met wait only so long for a partner, or one could keep the other waiting for ever.
        let last_claim = row.seats.iter().filter_map(|seat| seat.owned()?.claimed_at).max().filter(|_| is_faced(row));
        if now < last_claim.unwrap_or(row.created_at) + self.rules.anyone_wait {
            return Vec::new();
        }
        let any_partner = |seat: Seat| {
            takers(&row.seats, row.seats[seat].side, true).any(|mate| mate.partner.as_deref() == Some(ANYONE))
        };
        // A side that asked for anyone gets the house once it is itself complete.
        let is_owed = |seat: Seat| {
            takers(&row.seats, row.seats[seat].side, false).any(|rival| rival.opponent.as_deref() == Some(ANYONE))
                && empty().all(|other| row.seats[other].side == row.seats[seat].side || any_partner(other))
        };
        empty().filter(|&seat| is_faced(row) || any_partner(seat) || is_owed(seat)).collect()
    }
}
