//! The house's work: exhibitions to start, and seats to share out among its processes.

use crate::Lobby;
use crate::claim::pair_if_full;
use engine::{Clock, GameInfo, Seed};
use jiff::SignedDuration;
use protocol::keys::random;
use protocol::{ApiError, HouseReport};
use ratings::Level;
use std::time::Duration;
use store::{Conn, Counter, HouseSeatRow, NewMatch};

const HOST_LEASE: Duration = Duration::from_millis(2500);
const RENEW_BELOW: Duration = Duration::from_millis(1800);
/// Play between the starts of one game's exhibitions, so that they never end together.
const STAGGER: SignedDuration = SignedDuration::from_secs(40);

impl Lobby {
    /// Renews a house-bot process's lease, gives it the house seats that have no process, and returns all that it holds.
    /// One that is leaving holds none, and is told which seats no peer has taken.
    pub async fn house_duty(&self, report: &HouseReport) -> Result<Vec<HouseSeatRow>, ApiError> {
        let free = |seat: &HouseSeatRow| seat.host.is_none() && report.games.contains(&seat.game.to_string());
        if report.leaving {
            self.db.write().await?.renew_host(&report.host, Duration::ZERO).await?;
            let mut seats = self.db.read().await?.house_seats().await?;
            seats.retain(free);
            return Ok(seats);
        }
        let left = self.db.read().await?.host_lease(&report.host).await?;
        if left < RENEW_BELOW {
            self.db.write().await?.renew_host(&report.host, HOST_LEASE).await?;
        }
        self.keep_exhibitions_on(report).await?;

        let mut seats = self.db.read().await?.house_seats().await?;
        if seats.iter().any(free) {
            let mut tx = self.db.lock(Counter::Lobby).await?;
            seats = tx.house_seats().await?;
            let taken: Vec<_> =
                seats.iter().filter(|seat| free(seat)).map(|seat| (seat.match_id.as_str(), seat.seat)).collect();
            tx.host_seats(&report.host, &taken).await?;
            tx.commit().await?;
        }
        seats.retain(|seat| free(seat) || seat.host.as_ref() == Some(&report.host));
        Ok(seats)
    }

    async fn keep_exhibitions_on(&self, report: &HouseReport) -> Result<(), ApiError> {
        if report.exhibitions == 0 || self.short_of_exhibitions(&mut self.db.read().await?, report).await?.is_empty() {
            return Ok(());
        }
        let tally = self.db.read().await?.tally().await?;
        let mut tx = self.db.lock(Counter::Lobby).await?;
        let mut dice = Seed(random()).dice("levels");
        for game in self.short_of_exhibitions(&mut tx, report).await? {
            let id =
                tx.add_match(&NewMatch { game, clock: Clock::Realtime, practice: false, exhibition: true }).await?;
            // Neighbouring or equal levels make a contest.
            let weaker = dice.below(2);
            let mut levels = [Level::ALL[weaker + dice.below(2)], Level::ALL[weaker + 1]];
            dice.shuffle(&mut levels);
            for (seat, info) in game.seats.iter().enumerate() {
                tx.take_seat(&id, seat, &levels[info.side % levels.len()].harness()).await?;
            }
            // A full arena is no reason to keep the house from the seats that it already owes.
            if pair_if_full(&mut tx, &tally, &id).await.is_err() {
                return Ok(());
            }
        }
        Ok(tx.commit().await?)
    }

    async fn short_of_exhibitions(
        &self,
        conn: &mut Conn,
        report: &HouseReport,
    ) -> Result<Vec<&'static GameInfo>, ApiError> {
        let (on, now, mut workers) = (conn.exhibitions_on().await?, conn.now().await?, conn.workers().await?);
        let stagger = STAGGER.div_f64(workers.first().map_or(1.0, |worker| worker.card.clock_speed));
        let is_short = |game: &&GameInfo| {
            let starts: Vec<_> = on.iter().filter(|(id, _)| id == game.id).map(|&(_, at)| at).collect();
            starts.len() < report.exhibitions
                && starts.iter().all(|&start| now >= start + stagger)
                && report.games.contains(&game.reference().to_string())
                && crate::has_peer(&mut workers, &game.reference())
        };
        Ok(self.games.iter().map(|kind| kind.info).filter(is_short).collect())
    }
}
