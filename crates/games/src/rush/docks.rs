//! The docks' timetable, and how much of it the seats know.

use super::Rush;
use super::floor::Point;
use super::orders::Job;
use super::rules::*;
use engine::{Audience, Events, Tick, seconds};
use serde::{Deserialize, Serialize};

/// One spell for which a dock is open.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Shift {
    /// An index into `DOCKS`.
    pub dock: usize,
    pub opens: Tick,
    pub closes: Tick,
    pub wants: Goods,
}

impl Shift {
    /// Seconds until it opens, if it has yet to.
    pub fn opens_in(&self, tick: Tick) -> Option<f64> {
        (tick < self.opens).then(|| seconds(self.opens - tick))
    }

    /// Seconds until it closes, once that is announced.
    pub fn closes_in(&self, tick: Tick) -> Option<f64> {
        (self.closes <= tick + DOCK_NOTICE && self.closes < PLAY).then(|| seconds(self.closes - tick))
    }
}

pub fn name(dock: usize) -> &'static str {
    DOCKS[dock].0
}

pub fn door(dock: usize) -> Point {
    Point::new(DOCKS[dock].1, DOCKS[dock].2)
}

impl Rush {
    /// The shifts that are on or announced. No two are at one dock.
    pub(super) fn known_shifts(&self) -> impl Iterator<Item = &Shift> {
        self.shifts.iter().filter(|shift| shift.opens <= self.tick + DOCK_NOTICE && self.tick < shift.closes)
    }

    pub(super) fn shift_at(&self, dock: usize) -> Option<&Shift> {
        self.known_shifts().find(|shift| shift.dock == dock)
    }

    /// Gives notice of changes, and wakes a seat that is counting on a closing dock.
    pub(super) fn announce_docks(&self, events: &mut Events) {
        let (then, notice) = (self.tick + DOCK_NOTICE, seconds(DOCK_NOTICE));
        for shift in self.shifts.iter().filter(|_| then < PLAY) {
            let dock = name(shift.dock);
            if shift.opens == then {
                let wants = shift.wants.name();
                events.tell(Audience::Everyone, format!("Dock {dock} opens in {notice} s and wants {wants}."));
            } else if shift.closes == then {
                events.tell(Audience::Everyone, format!("Dock {dock} closes in {notice} s."));
                for seat in (0..2).filter(|&seat| self.carts[seat].queue.contains(&Job::Deliver(shift.dock))) {
                    events.alert(Audience::Seat(seat), format!("You have a delivery queued for closing dock {dock}."));
                }
            }
        }
    }
}
