//! Notes by rule of thumb: one speed for the whole of each feature.

use games::rally::rules::*;
use games::rally::{Feature, Jump, Note, Shape};

/// Slow enough to roll through any gap.
const ROLL: f64 = 8.0;
/// For a jump with no gap.
const HOP: f64 = 13.0;

/// One speed for each kind of feature, whatever its size.
pub fn by_kind(road: &[Feature]) -> Vec<Note> {
    let speed = |shape| match shape {
        Shape::Crest { .. } => 14.0,
        Shape::Jump(jump) if jump.gap == 0.0 => HOP,
        Shape::Jump(_) => 19.5,
        Shape::Washboard { .. } => 12.0,
        Shape::Ice { .. } => 15.0,
        Shape::Mud { .. } => TOP_SPEED,
    };
    road.iter().map(|&Feature { from, to, shape }| Note { from, to, speed: speed(shape) }).collect()
}

/// One formula for each kind. Except after mud, it never asks whether the car has room to reach a speed.
pub fn by_measure(road: &[Feature]) -> Vec<Note> {
    let hazard = |place: usize| {
        let after_mud = place > 0 && matches!(road[place - 1].shape, Shape::Mud { .. });
        match road.get(place).map(|feature| feature.shape) {
            Some(Shape::Crest { radius, .. }) => 1.08 * (GRAVITY * radius).sqrt(),
            Some(Shape::Jump(jump)) if jump.gap == 0.0 => HOP,
            Some(Shape::Jump(_)) if after_mud => ROLL,
            Some(Shape::Jump(jump)) => 1.07 * clearing_speed(&jump),
            Some(Shape::Washboard { height, spacing }) => washboard(height, spacing),
            Some(Shape::Mud { .. } | Shape::Ice { .. }) | None => TOP_SPEED,
        }
    };
    let note = |(place, &Feature { from, to, shape }): (usize, &Feature)| {
        // Ice is taken at the speed of what follows it.
        Note { from, to, speed: hazard(place + usize::from(matches!(shape, Shape::Ice { .. }))) }
    };
    road.iter().enumerate().map(note).collect()
}

/// The speed at which a thrown stone would just cross the gap.
fn clearing_speed(jump: &Jump) -> f64 {
    (GRAVITY * jump.gap / libm::sin(2.0 * jump.angle.to_radians())).sqrt()
}

/// The steeper the ripples, the sooner they throw the car.
pub fn washboard(height: f64, spacing: f64) -> f64 {
    30.0 - 250.0 * height / spacing
}
