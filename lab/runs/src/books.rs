//! What a run has spent, and what is set aside for its calls in flight.

use crate::{Budget, Halt};
use lab_store::Spend;
use parking_lot::{Condvar, Mutex};
use std::time::Duration;

pub(crate) struct Books {
    budget: Budget,
    /// The most calls in flight.
    pub at_once: usize,
    entries: Mutex<Entries>,
    changed: Condvar,
}

struct Entries {
    spent: Spend,
    /// The most that each call in flight may cost.
    held: Vec<f64>,
    is_closed: bool,
}

/// Money that is set aside until this is dropped.
pub(crate) struct Hold<'a> {
    books: &'a Books,
    usd: f64,
}

impl Books {
    pub fn open(budget: Budget, spent: Spend) -> Self {
        let entries = Mutex::new(Entries { spent, held: Vec::new(), is_closed: false });
        Self { budget, at_once: usize::MAX, entries, changed: Condvar::new() }
    }

    pub fn close(&self) {
        self.entries.lock().is_closed = true;
        self.changed.notify_all();
    }

    pub fn is_closed(&self) -> bool {
        self.entries.lock().is_closed
    }

    /// Waits, but no longer than the books are open.
    pub fn pause(&self, pause: Duration) {
        let _ = self.changed.wait_while_for(&mut self.entries.lock(), |entries| !entries.is_closed, pause);
    }

    /// Calls in flight mostly cost far less than is held for them, so a call that does not fit beside them waits.
    pub fn hold(&self, next: f64) -> Result<Hold<'_>, Halt> {
        let mut entries = self.entries.lock();
        loop {
            self.changed.wait_while(&mut entries, |entries| entries.held.len() >= self.at_once);
            let Entries { spent, held, is_closed } = &mut *entries;
            let halt = match self.budget {
                _ if *is_closed => return Err(Halt::Closed),
                Budget { calls: Some(calls), .. } if spent.calls + held.len() as u32 >= calls => Halt::Calls(calls),
                Budget { usd, .. } if spent.usd + held.iter().sum::<f64>() + next > usd => {
                    Halt::Dollars { budget: usd, spent: spent.usd, next }
                }
                _ => {
                    held.push(next);
                    return Ok(Hold { books: self, usd: next });
                }
            };
            if held.is_empty() {
                return Err(halt);
            }
            self.changed.wait(&mut entries);
        }
    }
}

impl Hold<'_> {
    /// Enters what the call cost.
    pub fn settle(self, usd: f64) {
        self.books.entries.lock().spent += Spend { usd, calls: 1 };
    }
}

impl Drop for Hold<'_> {
    fn drop(&mut self) {
        let mut entries = self.books.entries.lock();
        if let Some(place) = entries.held.iter().position(|&other| other == self.usd) {
            entries.held.swap_remove(place);
        }
        self.books.changed.notify_all();
    }
}
