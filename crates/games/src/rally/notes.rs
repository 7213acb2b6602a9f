//! A car's pace notes: speeds for stretches of road.

use super::rules::CRAWL;
use serde::{Deserialize, Serialize};

/// One speed for one stretch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Note {
    /// The stretch's first metre.
    pub from: f64,
    /// The metre at which it ends.
    pub to: f64,
    /// In m/s.
    pub speed: f64,
}

/// Notes in the road's order. They never overlap.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Notes(Vec<Note>);

impl Notes {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// These notes, with `new` written over them.
    pub fn with(&self, new: Note) -> Self {
        let before = self.0.iter().map(|&old| Note { to: old.to.min(new.from), ..old });
        let after = self.0.iter().map(|&old| Note { from: old.from.max(new.to), ..old });
        let mut notes: Vec<Note> = before.chain([new]).chain(after).filter(|note| note.from < note.to).collect();
        notes.dedup_by(|next, last| {
            let continues = last.to == next.from && last.speed == next.speed;
            if continues {
                last.to = next.to;
            }
            continues
        });
        Self(notes)
    }

    pub fn forget_behind(&mut self, metre: f64) {
        self.0.retain(|note| note.to > metre);
    }

    /// The first metre from `metre` on that has no note.
    pub fn end(&self, metre: f64) -> f64 {
        self.0.iter().fold(metre, |end, note| if note.from <= end { end.max(note.to) } else { end })
    }

    /// The speed asked for at `metre`.
    pub fn speed_at(&self, metre: f64) -> f64 {
        self.0.iter().find(|note| (note.from..note.to).contains(&metre)).map_or(CRAWL, |note| note.speed)
    }

    /// Each change of speed after `metre` as its place and the new speed, up to the first crawl.
    pub fn changes(&self, metre: f64) -> impl Iterator<Item = (f64, f64)> {
        let starts = self.0.iter().filter(move |note| note.from > metre).map(|note| (note.from, note.speed));
        let end = self.end(metre);
        starts.take_while(move |&(from, _)| from < end).chain([(end, CRAWL)])
    }

    /// Each note as `[from, to, speed]`.
    pub fn rows(&self) -> Vec<[f64; 3]> {
        self.0.iter().map(|note| [note.from, note.to, note.speed]).collect()
    }
}
