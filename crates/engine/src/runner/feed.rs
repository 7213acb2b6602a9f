//! One viewer's events, numbered apart from everyone else's so that a cursor betrays no secret.

use crate::{Event, Tick};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The JSON that kept events may take up: their share of a state's 4 KB.
const MAX_BYTES: usize = 900;
const BYTES_AROUND_TEXT: usize = r#"{"tick":0000,"text":""},"#.len();

/// The latest events that one viewer has been told.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Feed {
    recent: VecDeque<Event>,
    told: u32,
    /// The value of `told` just after the latest urgent event.
    alerted: u32,
}

/// The events after a cursor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct News {
    /// The latest of them, oldest first.
    pub events: Vec<Event>,
    /// How many older ones no longer fit.
    pub missed: u32,
    /// The cursor to ask with next.
    pub cursor: u32,
}

impl Feed {
    pub(super) fn push(&mut self, tick: Tick, text: &str, urgent: bool) {
        self.recent.push_back(Event { tick, text: text.into() });
        self.told += 1;
        if urgent {
            self.alerted = self.told;
        }
        while self.recent.iter().map(|event| event.text.len() + BYTES_AROUND_TEXT).sum::<usize>() > MAX_BYTES {
            self.recent.pop_front();
        }
    }

    pub(super) fn is_urgent_after(&self, cursor: u32) -> bool {
        self.alerted > cursor
    }

    pub(super) fn after(&self, cursor: u32) -> News {
        let first = self.told - self.recent.len() as u32;
        let (seen, missed) = split(first, cursor);
        News { events: self.recent.iter().skip(seen).cloned().collect(), missed, cursor: self.told }
    }
}

impl News {
    /// Narrows news that starts from cursor 0 to what follows `cursor`.
    pub fn after(mut self, cursor: u32) -> Self {
        let seen;
        (seen, self.missed) = split(self.missed, cursor);
        self.events.drain(..seen.min(self.events.len()));
        self
    }
}

/// Where the kept events start at number `first`: how many of them `cursor` has seen, and how many earlier ones it missed.
fn split(first: u32, cursor: u32) -> (usize, u32) {
    (cursor.saturating_sub(first) as usize, first.saturating_sub(cursor))
}
