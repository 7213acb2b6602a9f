//! Who is here. It decides kickoff, pauses the match when the arena fails its players, and gives up on the absent.

use super::MatchActor;
use engine::{Clock, Seat};
use protocol::{Status, UnratedReason};
use std::time::{Duration, Instant};
use store::MatchRow;

/// A house bot is never out of touch for this long.
const HOUSE_SILENCE: Duration = Duration::from_secs(3);
const HOUSE_GIVEN_UP: Duration = Duration::from_secs(60);
/// After a longer outage an agent may have stopped trying, so play waits until it is seen again.
const BRIEF_OUTAGE: Duration = Duration::from_secs(8);

pub struct Presence {
    seats: Vec<Attendance>,
    loaded: Instant,
    last_order: Instant,
    outage: Option<Outage>,
}

struct Attendance {
    house: bool,
    seen: Option<Instant>,
}

struct Outage {
    began: Instant,
    long: bool,
    /// What holds the match now, and since when. None once it waits only for its owners' seats.
    cause: Option<UnratedReason>,
    since: Instant,
}

impl Presence {
    /// `silence` is the time since the match last wrote anything.
    pub fn new(row: &MatchRow, silence: Option<Duration>) -> Self {
        let now = Instant::now();
        let was_out = row.status == Status::Paused
            || (row.status == Status::Live && silence.is_none_or(|gap| gap > BRIEF_OUTAGE));
        Self {
            seats: row.seats.iter().map(|seat| Attendance { house: seat.owned().is_none(), seen: None }).collect(),
            loaded: now,
            last_order: now,
            outage: was_out.then_some(Outage { began: now, long: true, cause: None, since: now }),
        }
    }

    pub fn is_paused(&self) -> bool {
        self.outage.is_some()
    }

    pub fn is_house(&self, seat: Seat) -> bool {
        self.seats[seat].house
    }

    pub fn saw(&mut self, seat: Seat, now: Instant) {
        self.seats[seat].seen = Some(now);
    }

    pub fn ordered(&mut self, seat: Seat) {
        if !self.is_house(seat) {
            self.last_order = Instant::now();
        }
    }

    /// The seats that have yet to fetch their state.
    pub fn missing(&self) -> impl Iterator<Item = Seat> {
        (0..self.seats.len()).filter(|&seat| self.seats[seat].seen.is_none())
    }

    fn house_is_away(&self, now: Instant) -> bool {
        self.seats.iter().any(|seat| seat.house && now - seat.seen.unwrap_or(self.loaded) > HOUSE_SILENCE)
    }
}

impl MatchActor {
    pub(super) fn take_attendance(&mut self, now: Instant) {
        for seat in self.polls.seats_waiting() {
            self.presence.saw(seat, now);
        }
        if self.runner.is_none() || self.presence.is_paused() {
            // No order is owed while none can be given.
            self.presence.last_order = now;
        }
        if self.runner.is_none() {
            self.await_seats(now);
        } else if self.clock == Clock::Lockstep && now - self.presence.last_order > self.hall.settings.abandon {
            self.cancel(UnratedReason::Practice, "It was abandoned: no order came for too long.", Vec::new());
        } else {
            self.review_outage(now);
        }
    }

    fn await_seats(&mut self, now: Instant) {
        if !self.hall.is_reachable() {
            // Nobody is late while nobody can come.
            self.presence.loaded = now;
        }
        if now - self.presence.loaded < self.hall.settings.no_show || self.presence.missing().next().is_none() {
            return;
        }
        let absent: Vec<Seat> = self.presence.missing().collect();
        if absent.iter().any(|&seat| self.presence.is_house(seat)) {
            self.cancel(UnratedReason::HouseFault, "No house bot came to its seat.", Vec::new());
        } else {
            self.cancel(UnratedReason::NoShow, "A seat did not fetch its state in time.", absent);
        }
    }

    fn review_outage(&mut self, now: Instant) {
        let presence = &mut self.presence;
        let cause = if self.hall.is_reachable() {
            presence.house_is_away(now).then_some(UnratedReason::HouseFault)
        } else {
            Some(UnratedReason::ServerFault)
        };
        if cause.is_none() && presence.outage.is_none() {
            return;
        }
        let outage = presence.outage.get_or_insert(Outage { began: now, long: false, cause, since: now });
        if outage.cause != cause {
            (outage.cause, outage.since) = (cause, now);
        }
        outage.long |= now - outage.began > BRIEF_OUTAGE;
        let owners_are_back = presence.seats.iter().all(|seat| seat.house || seat.seen >= Some(outage.since));
        let (waited, patience) = (now - outage.since, self.hall.settings.no_show);
        match cause {
            None if !outage.long || owners_are_back || self.clock == Clock::Lockstep => {
                presence.outage = None;
                self.pace.hold(self.runner.as_ref().map_or(0, |runner| runner.tick()), now);
            }
            None if waited > patience => {
                self.cancel(
                    UnratedReason::ServerFault,
                    "A seat did not come back after an outage of the arena.",
                    Vec::new(),
                );
            }
            Some(UnratedReason::HouseFault) if waited > HOUSE_GIVEN_UP.min(patience) => {
                self.cancel(UnratedReason::HouseFault, "A house seat went unattended.", Vec::new());
            }
            _ => {}
        }
    }
}
