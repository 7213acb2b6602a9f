//! The work that a process is paying for, so that it can be stopped without losing a call.

use crate::MatchManager;
use anyhow::{Result, ensure};
use engine::Ref;
use parking_lot::Mutex;
use std::sync::{Arc, Weak};

/// Every run and errand of one process. Each is under way until its manager is dropped.
#[derive(Default)]
pub struct Underway(Mutex<Roll>);

#[derive(Default)]
struct Roll {
    labs: Vec<Weak<MatchManager>>,
    is_closed: bool,
}

impl Underway {
    /// Takes on more work, unless the process is stopping.
    pub fn admit(&self, lab: MatchManager) -> Result<Arc<MatchManager>> {
        let (lab, mut roll) = (Arc::new(lab), self.0.lock());
        ensure!(!roll.is_closed, "the lab is stopping, and begins nothing more");
        roll.labs.retain(|other| other.strong_count() > 0);
        roll.labs.push(Arc::downgrade(&lab));
        Ok(lab)
    }

    /// Stops a run once its calls in flight are recorded, and says whether this process has it.
    pub fn stop(&self, run: &Ref) -> bool {
        let own: Vec<_> = self.labs().into_iter().filter(|lab| lab.account.run() == Some(run)).collect();
        own.iter().for_each(|lab| lab.account.close());
        !own.is_empty()
    }

    /// Stops everything in the same way, and admits nothing more.
    pub fn close(&self) {
        self.0.lock().is_closed = true;
        self.labs().iter().for_each(|lab| lab.account.close());
    }

    /// Whether all of it has ended.
    pub fn is_idle(&self) -> bool {
        self.0.lock().labs.iter().all(|lab| lab.strong_count() == 0)
    }

    fn labs(&self) -> Vec<Arc<MatchManager>> {
        self.0.lock().labs.iter().filter_map(Weak::upgrade).collect()
    }
}
