//! One seat's race: its car, its notes and its mishaps.

use super::car::Car;
use super::driver::{self, Pedals};
use super::notes::Notes;
use super::road::Road;
use super::rules::*;
use engine::{Audience, Events, Seat, Tick, seconds, ticks};
use serde::{Deserialize, Serialize};

/// Shorter hops are not worth an event.
const REPORTED_FLIGHT: Tick = ticks(0.6);
/// A blow this soon after a landing is put down to it.
const AFTERSHOCK: Tick = ticks(0.5);
/// With less strain than this, in m/s, the body has not touched the road.
const GRAZE: f32 = 0.5;
/// The least time between two alerts about notes.
const ALERT_GAP: Tick = ticks(3.0);
/// A car that gains no ground for this long is beached.
const PATIENCE: Tick = ticks(4.0);

#[derive(Serialize, Deserialize)]
pub(super) struct Lane {
    seat: Seat,
    pub car: Car,
    pub notes: Notes,
    /// The furthest that it has driven. A wreck's slide does not count.
    pub metre: f64,
    pub wreck: Option<Wreck>,
    pub wrecks: u32,
    flight: Option<Flight>,
    /// When its last flight ended, and the fastest that it then met the ground.
    landing: Option<(Tick, f64)>,
    /// Ticks since it last gained ground.
    stalled: Tick,
    /// When the seat was alerted, and where its notes ended then.
    alerted: Option<(Tick, f64)>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Wreck {
    since: Tick,
    pub flipped: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Flight {
    from: f64,
    speed: f64,
    ticks: Tick,
    /// The speed at which it would land now, square to the ground.
    closing: f64,
}

impl Wreck {
    pub fn ends(self) -> Tick {
        self.since + if self.flipped { RIGHTING } else { REPAIR }
    }
}

impl Lane {
    pub fn new(seat: Seat) -> Self {
        let (car, notes) = (Car::new(0.0), Notes::default());
        Self {
            seat,
            car,
            notes,
            metre: 0.0,
            wreck: None,
            wrecks: 0,
            flight: None,
            landing: None,
            stalled: 0,
            alerted: None,
        }
    }

    /// The furthest metre that a note may cover. It never splits a feature, where braking could be fatal.
    pub fn reach(&self, road: &Road) -> f64 {
        road.clear_of(self.metre.floor() + REACH)
    }

    /// One word for what the car is doing.
    pub fn doing(&self, tick: Tick) -> &'static str {
        match self.wreck {
            _ if tick < COUNTDOWN => "waiting",
            Some(Wreck { flipped: true, .. }) => "flipped",
            Some(_) => "damaged",
            None if self.car.is_flying() => "flying",
            None if self.car.speed() < CRAWL + 0.5 => "crawling",
            None => "driving",
        }
    }

    /// Once a wreck has served its time, sets the car down on level ground.
    pub fn repair(&mut self, road: &Road, tick: Tick) {
        if self.wreck.take_if(|wreck| tick >= wreck.ends()).is_some() {
            self.metre = road.clear_of(self.metre);
            self.car = Car::new(self.metre);
        }
    }

    pub fn drive(&mut self, road: &Road) {
        if self.wreck.is_some() {
            return self.car.roll(road, Pedals::Locked);
        }
        // Notes are read at the furthest metre, so a car that rolls back still has its own.
        self.car.roll(road, driver::pedals(&self.notes, self.metre, self.car.speed()));
        self.stalled = if self.car.metre() > self.metre + 0.005 { 0 } else { self.stalled + 1 };
        self.metre = self.metre.max(self.car.metre());
    }

    /// Tells the seat how a flight went, which is how it learns what its notes do.
    pub fn report_flight(&mut self, road: &Road, tick: Tick, events: &mut Events) {
        let (car, metre) = (&self.car, self.metre);
        // Ground that curves up under a car that has touched down hardens its landing.
        if let Some((_, closing)) = self.landing.as_mut().filter(|(then, _)| tick <= *then + AFTERSHOCK) {
            *closing = closing.max(car.closing_speed(road));
        }
        if car.is_flying() && self.wreck.is_none() {
            let take_off = || Flight { from: metre, speed: car.speed(), ticks: 0, closing: 0.0 };
            let flight = self.flight.get_or_insert_with(take_off);
            flight.ticks += 1;
            // The nose or tail may strike before a wheel does, and that takes the speed away.
            if car.strain < GRAZE {
                flight.closing = car.closing_speed(road);
                self.landing = Some((tick, flight.closing));
            }
        } else if let Some(Flight { from, speed, ticks, closing }) = self.flight.take()
            && ticks >= REPORTED_FLIGHT
        {
            let take_off = format!("You took off at {from:.0} m at {speed:.1} m/s");
            let news = format!("{take_off} and came down at {metre:.0} m at {closing:.1} m/s square to the ground.");
            events.tell(Audience::Seat(self.seat), news);
        }
    }

    /// Wrecks a car that has hit the road too hard, turned over or beached.
    pub fn inspect(&mut self, road: &Road, tick: Tick, events: &mut Events) {
        let (role, metre, flipped) = (ROLES[self.seat], self.metre, self.car.is_overturned());
        if let Some(wreck) = &mut self.wreck {
            if flipped && !wreck.flipped {
                wreck.flipped = true;
                events.tell(
                    Audience::Everyone,
                    format!("The {role} car flipped, and loses {} s in all.", seconds(RIGHTING)),
                );
            }
            return;
        }
        let is_struck = f64::from(self.car.strain) >= WRECKING_BLOW;
        let landing = self.landing.filter(|&(then, _)| tick <= then + AFTERSHOCK).map(|(_, closing)| closing);
        let mishap = match landing {
            _ if flipped => "flipped",
            Some(_) if is_struck => "landed hard",
            None if is_struck => "bottomed out",
            _ if self.stalled >= PATIENCE => "got stuck",
            _ => return,
        };
        let wreck = Wreck { since: tick, flipped };
        (self.wreck, self.wrecks, self.stalled) = (Some(wreck), self.wrecks + 1, 0);
        let place = road.at(metre).map_or("road", |feature| feature.shape.name());
        let lost = seconds(wreck.ends() - tick);
        let blow = landing.map_or(String::new(), |closing| format!(", at {closing:.1} m/s square to the ground"));
        events.alert(
            Audience::Everyone,
            format!("The {role} car {mishap} on the {place} at {metre:.0} m{blow}, and loses {lost} s."),
        );
    }

    /// Drops the notes that are passed, and alerts the seat, once for each end, when the rest run low.
    pub fn review_notes(&mut self, tick: Tick, events: &mut Events) {
        self.notes.forget_behind(self.metre);
        let end = self.notes.end(self.metre);
        let is_news = self.alerted.is_none_or(|(then, told)| told != end && tick >= then + ALERT_GAP);
        if is_news && end > self.metre && end - self.metre < LOW_NOTES {
            self.alerted = Some((tick, end));
            events.alert(Audience::Seat(self.seat), format!("Your notes end at {end:.0} m."));
        }
    }
}
