//! What happens to open matches as time passes.

use crate::Lobby;
use crate::claim::{harnesses_in, pair_if_full, strength};
use crate::pairing::takers;
use crate::wish::ANYONE;
use engine::Seat;
use jiff::{SignedDuration, Timestamp};
use protocol::{ApiError, UnratedReason};
use ratings::Level;
use store::{Counter, MatchRow};

/// A claim that nobody asks after for this long lapses, so that nobody is paired with a seat that has gone.
const UNATTENDED: SignedDuration = SignedDuration::from_mins(10);

impl Lobby {
    /// Gives the house the seats that have waited long enough, and drops claims that were left.
    pub async fn enforce_deadlines(&self) -> Result<(), ApiError> {
        let mut conn = self.db.read().await?;
        let (open, now) = (conn.open_matches().await?, conn.now().await?);
        drop(conn);
        for due in open.iter().filter(|row| has_lapsed(row, now) || !self.house_fills(row, now).is_empty()) {
            let mut tx = self.db.lock(Counter::Lobby).await?;
            let Some(row) = tx.find_match(&due.id).await?.filter(MatchRow::is_open) else { continue };
            if has_lapsed(&row, now) {
                let note = format!("Nobody asked after this claim for {} minutes.", UNATTENDED.as_mins());
                tx.cancel_match(&row.fence(), UnratedReason::Withdrawn, &note, &[]).await?;
            } else {
                let standings = tx.standings(&row.game.name, &harnesses_in(&row).collect::<Vec<_>>()).await?;
                let nearest = Level::nearest(strength(&row, &standings));
                for seat in self.house_fills(&row, now) {
                    let partners = takers(&row.seats, row.seats[seat].side, true).next().is_some();
                    tx.take_seat(&row.id, seat, &if partners { Level::Good } else { nearest }.harness()).await?;
                }
                // With no room the match stays open, and is tried again.
                if pair_if_full(&mut tx, &row.id).await.is_err() {
                    continue;
                }
            }
            tx.commit().await?;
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
        if now < row.created_at + self.rules.anyone_wait {
            return Vec::new();
        }
        let empty = || (0..row.seats.len()).filter(|&seat| row.seats[seat].taker.is_none());
        let any_partner = |seat: Seat| {
            takers(&row.seats, row.seats[seat].side, true).any(|mate| mate.partner.as_deref() == Some(ANYONE))
        };
        // A side that asked for anyone and is itself complete waits no longer, whoever the other side is waiting for.
        let is_owed = |seat: Seat| {
            takers(&row.seats, row.seats[seat].side, false).any(|rival| rival.opponent.as_deref() == Some(ANYONE))
                && empty().all(|other| row.seats[other].side == row.seats[seat].side || any_partner(other))
        };
        empty().filter(|&seat| any_partner(seat) || is_owed(seat)).collect()
    }
}

fn has_lapsed(row: &MatchRow, now: Timestamp) -> bool {
    now > row.seen_at + UNATTENDED
}
