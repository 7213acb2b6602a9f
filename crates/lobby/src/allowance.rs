//! How much one owner may claim.

use crate::claim::reread;
use crate::deadlines::UNATTENDED;
use crate::wish::{SELF, Wish};
use crate::{Lobby, check_rate};
use engine::Clock;
use jiff::{SignedDuration, Timestamp};
use protocol::{ApiError, Code};
use ratings::caps::{Cap, DAY, cooldown_ends};
use std::collections::HashMap;
use std::time::Duration;
use store::{Conn, MatchRow};

const CLAIMS: Cap = Cap { matches: 300, window: SignedDuration::from_mins(1) };
/// A horizon is up to 3 s ahead of play, and a match takes a moment to end.
const SLACK: Duration = Duration::from_secs(4);

/// The owners whose rated claims must wait, and until when.
pub struct Cooling(HashMap<String, Timestamp>);

impl Cooling {
    async fn of(conn: &mut Conn, owners: &[&str], now: Timestamp) -> store::Result<Self> {
        let strikes = if owners.is_empty() { HashMap::new() } else { conn.strikes(owners, now - DAY * 2).await? };
        Ok(Self(
            strikes.into_iter().filter_map(|(owner, strikes)| Some((owner, cooldown_ends(&strikes, now)?))).collect(),
        ))
    }

    pub async fn among<'a>(
        conn: &mut Conn,
        rows: impl Iterator<Item = &'a MatchRow>,
        now: Timestamp,
    ) -> store::Result<Self> {
        Self::of(conn, &rows.flat_map(owners_in).collect::<Vec<_>>(), now).await
    }

    /// Whether an open match was claimed ahead of a wait that it would get round.
    pub fn bars(&self, row: &MatchRow) -> bool {
        !row.practice && owners_in(row).any(|owner| self.0.contains_key(owner))
    }
}

fn owners_in(row: &MatchRow) -> impl Iterator<Item = &str> {
    row.seats.iter().filter_map(|seat| Some(seat.owned()?.owner.as_str()))
}

impl Lobby {
    pub(crate) async fn check_allowance(&self, tx: &mut Conn, owner: &str, wish: &Wish) -> Result<(), ApiError> {
        let (now, limit, held) = (tx.now().await?, self.rules.seats_per_owner, tx.seats_held(owner).await?);
        let wanted = if wish.partner.as_deref() == Some(SELF) { 2 } else { 1 };
        if held.len() + wanted > limit {
            let mut waits = Vec::new();
            for (match_id, ..) in held.iter().take(32) {
                waits.push(self.longest_left(tx, match_id).await?);
            }
            waits.sort();
            let message = format!(
                "An owner may hold {limit} seats at once. Finish a match, or give back a waiting seat with DELETE on its \
                 player URL. GET /api/seats lists a harness's seats."
            );
            return Err(Code::LimitReached
                .because(message)
                .retry_in(waits.get(wanted - 1).copied().unwrap_or_default()));
        }
        let claims = Cap { matches: CLAIMS.matches.max(limit), ..CLAIMS };
        check_rate(claims, &tx.claims(owner, now - claims.window).await?, now, "claims")?;
        if !wish.practice
            && let Some(ends) = Cooling::of(tx, &[owner], now).await?.0.remove(owner)
        {
            let message = format!(
                "One of this owner's seats gave no order or did not show in a rated match, so its rated claims wait until \
                 {ends:.0}. Practice is open meanwhile: add \"clock\":\"lockstep\" or \"practice\":true."
            );
            return Err(Code::CoolingDown.because(message).retry_in(ends.duration_since(now).unsigned_abs()));
        }
        Ok(())
    }

    /// How long a match may yet keep its seats if it is left alone: to the end of its clock, or else to its deadline.
    async fn longest_left(&self, tx: &mut Conn, match_id: &str) -> Result<Duration, ApiError> {
        let row = reread(tx, match_id).await?;
        let is_on_the_clock = row.started_at.is_some() && row.clock == Clock::Realtime;
        let max_ticks = self.games.resolve(&row.game).ok().map(|kind| kind.info.max_ticks);
        let left = match max_ticks.filter(|_| is_on_the_clock) {
            // By its own clock, which stands still in a pause or an outage.
            Some(end) => Duration::from_secs_f64(engine::seconds(end.saturating_sub(tx.horizon(match_id).await?))),
            None => UNATTENDED.unsigned_abs(),
        };
        Ok(left + SLACK)
    }
}
