//! A gateway's chores: keeping in touch with the workers, enforcing the lobby's deadlines, and the census.

use crate::Gateway;
use parking_lot::Mutex;
use std::cell::Cell;
use std::time::{Duration, Instant};
use store::WorkerCard;
use telemetry::Readiness;
use tokio::time::sleep;

const EVERY: Duration = Duration::from_millis(400);

/// Without the database for this long, a gateway cannot find matches for its players.
const DATABASE_SILENCE: Duration = Duration::from_secs(3);

/// The live workers, as last read.
#[derive(Default)]
pub struct Workers(Mutex<Vec<WorkerCard>>);

impl Workers {
    pub fn clock_speed(&self) -> f64 {
        self.0.lock().first().map_or(1.0, |worker| worker.clock_speed)
    }
}

pub async fn keep_up(gateway: &Gateway, ready: &Readiness) {
    let database_heard = Cell::new(Instant::now());
    // Apart from the database's chores, which may stall.
    let attending = async {
        loop {
            let can_serve = database_heard.get().elapsed() < DATABASE_SILENCE;
            gateway.link.attend(can_serve, gateway.workers.0.lock().iter().map(|worker| worker.address.as_str()));
            sleep(EVERY / 2).await;
        }
    };
    let chores = async {
        loop {
            let workers = async { gateway.db.read().await?.workers().await }.await;
            let is_news = ready.set(workers.is_ok());
            match workers {
                Ok(workers) => {
                    *gateway.workers.0.lock() = workers.into_iter().map(|worker| worker.card).collect();
                    database_heard.set(Instant::now());
                }
                Err(error) if is_news => tracing::warn!(%error, "the database is not answering"),
                Err(_) => {}
            }
            sleep(EVERY).await;
        }
    };
    let deadlines = async {
        loop {
            drop(gateway.lobby.enforce_deadlines().await);
            sleep(EVERY).await;
        }
    };
    // So that the first reader of a board does not wait for all the standings to load.
    let warming = async { drop(gateway.boards.fresh(&gateway.db).await) };
    tokio::join!(attending, chores, deadlines, warming, crate::census::keep_counting(gateway));
}
