//! Seats: who has them, and what they count against.

use crate::columns::{from_word, time, times, to_json};
use crate::{Conn, Result};
use engine::{GameInfo, Seat};
use jiff::Timestamp;
use ratings::Level;
use std::collections::HashMap;

/// One seat of a match.
#[derive(Clone, Debug)]
pub struct SeatRow {
    /// Its side.
    pub side: usize,
    /// Its job.
    pub role: String,
    /// Who has it.
    pub taker: Option<Taker>,
}

/// The harness in a seat.
#[derive(Clone, Debug)]
pub struct Taker {
    /// The harness.
    pub harness: String,
    /// Its owner.
    pub owner: String,
    /// Its level, if it is a house bot.
    pub house: Option<Level>,
    /// Who it asked to play. None for a house bot.
    pub opponent: Option<String>,
    /// Who it asked to have beside it.
    pub partner: Option<String>,
    /// When it claimed the seat. None for a house bot.
    pub claimed_at: Option<Timestamp>,
}

impl SeatRow {
    /// Its taker, if that is an owner's harness.
    pub fn owned(&self) -> Option<&Taker> {
        self.taker.as_ref().filter(|taker| taker.house.is_none())
    }
}

#[derive(sqlx::FromRow)]
struct Columns {
    match_id: String,
    side: i64,
    role: String,
    harness: Option<String>,
    owner: Option<String>,
    house: Option<String>,
    opponent: Option<String>,
    partner: Option<String>,
    claimed_at: Option<i64>,
}

impl Conn {
    pub(crate) async fn add_seats(&mut self, match_id: &str, number: i64, game: &GameInfo) -> Result<()> {
        let rows: Vec<_> = game.seats.iter().enumerate().map(|(seat, info)| (seat, info.side, info.role)).collect();
        let statement = "INSERT INTO seats (match_id, number, game, seat, side, role)
                         SELECT $2, $3, $4, CAST(r.value->>0 AS BIGINT), CAST(r.value->>1 AS BIGINT), r.value->>2
                         FROM {each $1} r";
        sql!(self, execute, statement, to_json(&rows), match_id, number, game.id).map(drop)
    }

    pub(crate) async fn seats_of(&mut self, matches: &[&str]) -> Result<HashMap<String, Vec<SeatRow>>> {
        let statement = "SELECT match_id, side, role, harness, owner, house, opponent, partner, claimed_at FROM seats
                         WHERE match_id IN (SELECT value FROM {each text $1}) ORDER BY match_id, seat";
        let rows: Vec<Columns> = sql!(self, fetch_all, statement, to_json(&matches))?;
        let mut seats: HashMap<String, Vec<SeatRow>> = HashMap::new();
        for Columns { match_id, side, role, harness, owner, house, opponent, partner, claimed_at } in rows {
            let (house, claimed_at) = (house.map(from_word).transpose()?, claimed_at.map(time));
            let taker = harness.zip(owner).map(|(harness, owner)| Taker {
                harness,
                owner,
                house,
                opponent,
                partner,
                claimed_at,
            });
            seats.entry(match_id).or_default().push(SeatRow { side: side as usize, role, taker });
        }
        Ok(seats)
    }

    /// Seats a harness. Its owner and house flag come from its own row.
    pub async fn take_seat(&mut self, match_id: &str, seat: Seat, harness: &str) -> Result<()> {
        let statement = "UPDATE seats SET harness = h.name, owner = h.owner, house = h.house FROM harnesses h
                         WHERE h.name = $3 AND match_id = $1 AND seat = $2";
        sql!(self, execute, statement, match_id, seat as i64, harness).map(drop)
    }

    /// Notes the claim behind a seat: its opponent and partner, and its id and hash if it may be retried.
    pub async fn note_claim(
        &mut self,
        (match_id, seat): (&str, Seat),
        (opponent, partner): (&str, Option<&str>),
        retry: Option<(&str, &str)>,
    ) -> Result<()> {
        let statement =
            "UPDATE seats SET opponent = $3, partner = $4, claim_id = $5, claim_hash = $6, claimed_at = {now}
                         WHERE match_id = $1 AND seat = $2";
        let (id, hash) = retry.unzip();
        sql!(self, execute, statement, match_id, seat as i64, opponent, partner, id, hash).map(drop)
    }

    /// The match, seat and hash of a harness's claim with this id.
    pub async fn find_claim(&mut self, harness: &str, id: &str) -> Result<Option<(String, Seat, String)>> {
        let statement = "SELECT match_id, seat, claim_hash FROM seats WHERE harness = $1 AND claim_id = $2";
        let found: Option<(String, i64, String)> = sql!(self, fetch_optional, statement, harness, id)?;
        Ok(found.map(|(match_id, seat, hash)| (match_id, seat as Seat, hash)))
    }

    /// The match, seat and harness of each seat that an owner holds in a match that is not over.
    pub async fn seats_held(&mut self, owner: &str) -> Result<Vec<(String, Seat, String)>> {
        let statement = "SELECT match_id, seat, harness FROM seats s WHERE held AND owner = $1
                         AND (SELECT status FROM matches WHERE id = s.match_id) IN ('waiting', 'live', 'paused')";
        let held: Vec<(String, i64, String)> = sql!(self, fetch_all, statement, owner)?;
        Ok(held.into_iter().map(|(match_id, seat, harness)| (match_id, seat as Seat, harness)).collect())
    }

    /// When an owner claimed seats after `since`, oldest first.
    pub async fn claims(&mut self, owner: &str, since: Timestamp) -> Result<Vec<Timestamp>> {
        let statement = "SELECT claimed_at FROM seats WHERE owner = $1 AND claimed_at > $2 ORDER BY claimed_at";
        sql!(self, fetch_all, statement, owner, since.as_millisecond()).map(times)
    }

    /// When each of these owners idled or did not show after `since`.
    pub async fn strikes(&mut self, owners: &[&str], since: Timestamp) -> Result<HashMap<String, Vec<Timestamp>>> {
        let statement = "SELECT owner, MAX(strike_at) FROM seats WHERE owner IN (SELECT value FROM {each text $1})
                         AND strike_at > $2 GROUP BY owner, match_id";
        let mut strikes: HashMap<String, Vec<Timestamp>> = HashMap::new();
        for (owner, at) in sql!(self, fetch_all, statement, to_json(&owners), since.as_millisecond())? {
            strikes.entry(owner).or_default().push(time(at));
        }
        Ok(strikes)
    }

    /// In how many matches that were to be rated a harness idled.
    pub async fn idle_matches(&mut self, owner: &str, harness: &str) -> Result<i64> {
        let statement = "SELECT COUNT(CASE WHEN idle AND harness = $2 THEN 1 END) FROM seats
                         WHERE owner = $1 AND strike_at IS NOT NULL";
        sql!(self, fetch_one, statement, owner, harness).map(|(count,)| count)
    }

    /// Counts a seat against the cap on its harness's matches with `rival`, an owner or the house.
    pub async fn count_seat(&mut self, match_id: &str, seat: Seat, rival: &str) -> Result<()> {
        let statement = "UPDATE seats SET rival = $3, counted_at = {now} WHERE match_id = $1 AND seat = $2";
        sql!(self, execute, statement, match_id, seat as i64, rival).map(drop)
    }

    /// When a harness was paired for rated matches of `game` with `rival` after `since`, oldest first.
    pub async fn pairings(
        &mut self,
        harness: &str,
        game: &str,
        rival: &str,
        since: Timestamp,
    ) -> Result<Vec<Timestamp>> {
        let statement =
            "SELECT MIN(counted_at) AS at FROM seats s WHERE harness = $1 AND rival = $3 AND counted_at > $4
                         AND EXISTS (SELECT 1 FROM matches WHERE id = s.match_id AND game = $2 AND rated)
                         GROUP BY match_id ORDER BY at";
        sql!(self, fetch_all, statement, harness, game, rival, since.as_millisecond()).map(times)
    }

    /// Frees a settled match's seats.
    pub async fn release_seats(&mut self, match_id: &str) -> Result<()> {
        sql!(self, execute, "UPDATE seats SET held = FALSE, host = NULL WHERE match_id = $1", match_id).map(drop)
    }

    /// Holds it against a seat's owner that the seat idled, or else did not show.
    pub async fn strike_seat(&mut self, match_id: &str, seat: Seat, idle: bool) -> Result<()> {
        let statement =
            "UPDATE seats SET idle = $3, strike_at = {now} WHERE match_id = $1 AND seat = $2 AND house IS NULL";
        sql!(self, execute, statement, match_id, seat as i64, idle).map(drop)
    }
}
