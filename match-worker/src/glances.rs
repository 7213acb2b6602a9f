//! What a seat was last shown, for as long as asking again would show it the same. Such a look is answered on the thread that
//! brings it, so that a seat that polls in a tight loop costs its match one view a tick.

use bytes::Bytes;
use engine::Seat;
use link::Patience;
use parking_lot::Mutex;
use protocol::Sight;
use std::sync::Arc;
use std::time::Instant;

/// One live match's.
#[derive(Default)]
pub struct Glances(Mutex<Vec<Glance>>);

struct Glance {
    seat: Seat,
    sight: Arc<Sight>,
    view: Bytes,
    /// When the next tick falls due.
    until: Instant,
}

impl Glances {
    /// A sight with news is not kept, since news is told once.
    pub fn keep(&self, seat: Seat, sight: &Arc<Sight>, view: &Bytes, until: Instant) {
        let mut kept = self.0.lock();
        kept.retain(|glance| glance.seat != seat);
        if sight.news.events.is_empty() && sight.news.missed == 0 {
            kept.push(Glance { seat, sight: sight.clone(), view: view.clone(), until });
        }
    }

    pub fn forget(&self) {
        self.0.lock().clear();
    }

    /// For a look that will not wait, and has heard all the news.
    pub fn recall(&self, seat: Seat, patience: &Patience) -> Option<(Arc<Sight>, Bytes)> {
        let kept = self.0.lock();
        let Glance { sight, view, until, .. } = kept.iter().find(|glance| glance.seat == seat)?;
        let is_same = patience.wait.is_none_or(|wait| wait.is_zero())
            && patience.events.is_none_or(|heard| heard == sight.news.cursor)
            && Instant::now() < *until;
        is_same.then(|| (sight.clone(), view.clone()))
    }
}
