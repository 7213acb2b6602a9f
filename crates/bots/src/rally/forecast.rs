//! Where the car will be, and how fast, if it follows some notes.

use games::rally::rules::*;
use games::rally::{Feature, Note, Shape};

/// Seconds in one step of the forecast.
const STEP: f64 = 0.1;

/// The car as a point on the road.
#[derive(Clone, Copy)]
pub struct Ghost {
    pub metre: f64,
    pub speed: f64,
}

impl Ghost {
    /// The ghost some seconds on.
    pub fn after(self, seconds: f64, notes: &[Note], road: &[Feature]) -> Self {
        (0..(seconds / STEP) as usize).fold(self, |ghost, _| ghost.step(notes, road))
    }

    /// The ghost when it gets to `metre`.
    pub fn at(mut self, metre: f64, notes: &[Note], road: &[Feature]) -> Self {
        while self.metre < metre {
            self = self.step(notes, road);
        }
        self
    }

    /// `notes` are in order, with no gaps between them.
    fn step(self, notes: &[Note], road: &[Feature]) -> Self {
        let Self { metre, speed } = self;
        let ahead = notes.iter().filter(|note| note.to > metre).map(|note| (note.from, note.speed));
        let end = (notes.last().map_or(metre, |note| note.to), CRAWL);
        let allowed =
            |(from, entry): (f64, f64)| (entry * entry + 2.0 * BRAKING * (from - metre - speed * STEP).max(0.0)).sqrt();
        let target = ahead.chain([end]).map(allowed).fold(TOP_SPEED, f64::min);

        let (least, most) = match road.iter().find(|feature| (feature.from..feature.to).contains(&metre)) {
            Some(Feature { shape: Shape::Ice { grip }, .. }) => (-grip * GRAVITY, grip * GRAVITY),
            Some(Feature { shape: Shape::Mud { drag }, .. }) => (-BRAKING - drag * speed, ENGINE - drag * speed),
            Some(feature) => (-BRAKING, ENGINE - GRAVITY * (feature.height_at(metre + 1.0) - feature.height_at(metre))),
            None => (-BRAKING, ENGINE),
        };
        let speed = (speed + ((target - speed) / STEP).max(least).min(most) * STEP).max(1.0);
        Self { metre: metre + speed * STEP, speed }
    }
}
