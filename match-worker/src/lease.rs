//! The worker's lease: its right to simulate its matches.

use crate::Hall;
use crate::metrics::METRICS;
use parking_lot::RwLock;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};
use store::WorkerCard;
use telemetry::Readiness;

pub const LENGTH: Duration = Duration::from_millis(2500);
const RENEW_EVERY: Duration = Duration::from_millis(400);

/// An unbroken stretch of holding the lease. An actor lives no longer than the term in which it was loaded.
#[derive(Clone, Copy, PartialEq)]
pub struct Term {
    pub began: Instant,
    /// Whether an earlier term ran out.
    pub after_lapse: bool,
}

#[derive(Default)]
pub struct Lease(RwLock<Option<(Term, Instant)>>);

impl Lease {
    /// The present term, if the lease holds.
    pub fn term(&self) -> Option<Term> {
        self.0.read().filter(|&(_, until)| Instant::now() < until).map(|(term, _)| term)
    }

    pub fn end(&self) {
        *self.0.write() = None;
    }

    /// Counted from before the request was sent, so it ends here no later than it does in the database.
    fn extend(&self, asked: Instant) {
        let mut held = self.0.write();
        let term = match *held {
            Some((term, until)) if Instant::now() < until => term,
            Some(_) => {
                METRICS.lease_lapses.inc();
                tracing::warn!("the lease ran out; its matches will be loaded again");
                Term { began: asked, after_lapse: true }
            }
            None => Term { began: asked, after_lapse: false },
        };
        *held = Some((term, asked + LENGTH));
    }
}

pub async fn renew(hall: &Hall) -> store::Result<()> {
    let card = WorkerCard {
        id: hall.id.clone(),
        address: hall.settings.address.clone(),
        games: hall.games.iter().map(|kind| kind.info.reference()).collect(),
        capacity: hall.settings.capacity.into(),
        clock_speed: hall.settings.clock_speed,
        draining: hall.draining.load(Ordering::Relaxed),
    };
    let mut conn = hall.db.write().await?;
    let asked = Instant::now();
    conn.renew_worker(&card, LENGTH).await?;
    hall.lease.extend(asked);
    Ok(())
}

pub async fn keep(hall: Arc<Hall>, ready: Readiness) {
    loop {
        let was_draining = hall.draining.load(Ordering::Relaxed);
        let renewed = renew(&hall).await;
        if ready.set(renewed.is_ok() && !was_draining)
            && let Err(error) = renewed
        {
            tracing::warn!(%error, "cannot renew the lease");
        }
        tokio::time::sleep(RENEW_EVERY).await;
    }
}
