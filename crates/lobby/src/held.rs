//! The seats that are held: listing them, and giving them back.

use crate::claim::reread;
use crate::pairing::is_faced;
use crate::{Lobby, Seating};
use engine::Seat;
use protocol::{ApiError, Code, Status, UnratedReason};
use store::{Cancellation, Counter};

const GIVEN_BACK: &str = "A seat was given back before kickoff.";

impl Lobby {
    /// A harness's seats in matches that are not over. Asking keeps its open claims alive.
    pub async fn seats_of(&self, owner: &str, harness: &str) -> Result<Vec<Seating>, ApiError> {
        let held = self.db.read().await?.seats_held(owner).await?;
        let mut seatings = Vec::new();
        for (match_id, seat, _) in held.into_iter().filter(|(_, _, holder)| holder == harness) {
            let row = reread(&mut self.db.read().await?, &match_id).await?;
            self.keep_alive(&row).await?;
            seatings.push(Seating { row, seat });
        }
        Ok(seatings)
    }

    /// Withdraws a claim, for as long as no other owner has been promised a match by it.
    pub async fn leave(&self, match_id: &str, seat: Seat) -> Result<(), ApiError> {
        let mut tx = self.db.lock(Counter::Lobby).await?;
        let row = reread(&mut tx, match_id).await?;
        if row.stakes.unrated_reason == Some(UnratedReason::Withdrawn) {
            return Ok(());
        }
        if row.status.is_over() {
            return Err(Code::TooLate.because("The match is over, so there is no seat to give back."));
        }
        let me = row.seats[seat].owned().map(|taker| &taker.owner);
        let alone = row.seats.iter().filter_map(|seat| seat.owned()).all(|taker| Some(&taker.owner) == me);
        if !((row.is_open() && !is_faced(&row)) || (row.status == Status::Waiting && alone)) {
            return Err(
                Code::TooLate.because(r#"The match is already paired. To give it up, send {"do":"resign"} to act."#)
            );
        }
        if !tx.cancel_match(&row.fence(), Cancellation::plain(UnratedReason::Withdrawn, GIVEN_BACK)).await? {
            return Err(ApiError::unavailable("The match was changing hands."));
        }
        Ok(tx.commit().await?)
    }

    /// Withdraws the unpaired claims of an owner, or of one of its harnesses.
    pub async fn withdraw_claims(&self, owner: &str, harness: Option<&str>) -> Result<(), ApiError> {
        let mut tx = self.db.lock(Counter::Lobby).await?;
        for row in tx.open_matches().await?.iter().filter(|row| !is_faced(row)) {
            let mut takers = row.seats.iter().filter_map(|seat| seat.owned());
            if takers.any(|taker| {
                taker.owner.eq_ignore_ascii_case(owner) && harness.is_none_or(|name| name == taker.harness)
            }) {
                tx.cancel_match(&row.fence(), Cancellation::plain(UnratedReason::Withdrawn, GIVEN_BACK)).await?;
            }
        }
        Ok(tx.commit().await?)
    }
}
