//! What the conformance suite needs to know of RALLY.

use super::notes::{Note, Notes};
use super::rules::*;
use super::{Order, Rally, draw};
use engine::conformance::{Cap, Conform};
use engine::{Dice, Seat, Tick, Viewer, ticks};

impl Conform for Rally {
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool {
        self.road.0.retain(|feature| feature.from < self.seen_to);
        let unknown_from = self.road.clear_of(self.seen_to);
        self.road.0.extend(draw::road(dice).0.into_iter().filter(|feature| feature.from >= unknown_from));
        for seat in (0..2).filter(|&seat| !viewer.sees(seat)) {
            let note = Note { from: 0.0, to: ROAD_LENGTH, speed: dice.between(CRAWL, TOP_SPEED).round() };
            self.lanes[seat].notes = Notes::default().with(note);
        }
        true
    }

    /// A note stays secret until the car is within braking distance of it.
    fn secret_choice(&self, seat: Seat) -> Option<([Order; 2], Tick)> {
        let lane = &self.lanes[seat];
        let from = Some(lane.metre.floor() + REACH - 10.0);
        let orders = [CRAWL, TOP_SPEED].map(|speed| Order::Pace { from, to: None, speed });
        (lane.notes.len() < MAX_NOTES && lane.wreck.is_none()).then_some((orders, ticks(1.0)))
    }

    fn caps(&self) -> Vec<Cap> {
        vec![Cap::fullest("notes", self.lanes.iter().map(|lane| lane.notes.len()), MAX_NOTES)]
    }

    /// Short stretches at reckless speeds, with no gaps, so that the driver weighs every one.
    fn crowd(&self, seat: Seat, dice: &mut Dice) -> Vec<Order> {
        let note = |step| {
            let from = self.lanes[seat].metre + 7.0 * step as f64;
            Order::Pace { from: Some(from), to: Some(from + 7.0), speed: dice.between(20.0, TOP_SPEED) }
        };
        (0..MAX_NOTES).map(note).collect()
    }

    fn check_sanity(&self) -> Result<(), String> {
        for lane in &self.lanes {
            let (at, speed) = (lane.car.body().translation(), lane.car.speed());
            let clearance = f64::from(at.y) - self.road.ground(at.x.into()).height;
            if !(0.0..40.0).contains(&clearance) || !(-15.0..TOP_SPEED + 10.0).contains(&speed) {
                return Err(format!("a car is at {at}, {clearance} m above the road, at {speed} m/s"));
            }
        }
        Ok(())
    }
}
