//! House-bot processes, their leases, and which of the house's seats they play.

use crate::columns::{from_word, to_json};
use crate::{Conn, Result};
use engine::{Clock, Ref, Seat};
use ratings::Level;
use std::time::Duration;

/// A house seat in a match that is paired and not over.
#[derive(Debug)]
pub struct HouseSeatRow {
    /// The match.
    pub match_id: String,
    /// The seat.
    pub seat: Seat,
    /// Which bot plays it.
    pub level: Level,
    /// The game.
    pub game: Ref,
    /// The match's clock.
    pub clock: Clock,
    /// The process that plays it, if its lease holds.
    pub host: Option<String>,
}

impl Conn {
    /// Every house seat that needs playing.
    pub async fn house_seats(&mut self) -> Result<Vec<HouseSeatRow>> {
        let statement = "SELECT s.match_id, s.seat, s.house, m.game, m.version, m.clock,
                                (SELECT id FROM bot_hosts WHERE id = s.host AND lease_until > {now})
                         FROM matches m JOIN seats s ON s.match_id = m.id
                         WHERE m.worker IS NOT NULL AND m.ended_at IS NULL AND s.house IS NOT NULL";
        let seat = |(match_id, seat, level, game, version, clock, host): (_, i64, _, String, String, _, _)| {
            let game = Ref::pinned("game", &game, &version);
            Ok(HouseSeatRow {
                match_id,
                seat: seat as Seat,
                level: from_word(level)?,
                game,
                clock: from_word(clock)?,
                host,
            })
        };
        sql!(self, fetch_all, statement)?.into_iter().map(seat).collect()
    }

    /// Gives these house seats to a process.
    pub async fn host_seats(&mut self, host: &str, seats: &[(&str, Seat)]) -> Result<()> {
        let statement = "UPDATE seats SET host = $2
                         WHERE (match_id, seat) IN (SELECT r.value->>0, CAST(r.value->>1 AS BIGINT) FROM {each $1} r)";
        sql!(self, execute, statement, to_json(&seats), host).map(drop)
    }

    /// How much of a house-bot process's lease is left.
    pub async fn host_lease(&mut self, host: &str) -> Result<Duration> {
        let left: Option<(i64,)> =
            sql!(self, fetch_optional, "SELECT lease_until - {now} FROM bot_hosts WHERE id = $1", host)?;
        Ok(Duration::from_millis(left.map_or(0, |(left,)| left.max(0) as u64)))
    }

    /// Sets a house-bot process's lease to end `lease` from now.
    pub async fn renew_host(&mut self, host: &str, lease: Duration) -> Result<()> {
        let statement = "INSERT INTO bot_hosts (id, lease_until) VALUES ($1, {now} + $2)
                         ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until";
        sql!(self, execute, statement, host, lease.as_millis() as i64).map(drop)
    }
}
