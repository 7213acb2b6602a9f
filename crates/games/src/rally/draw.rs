//! From a seed to a road.

use super::road::{Feature, Jump, Road, Shape};
use super::rules::*;
use engine::{Dice, round};
use std::f64::consts::PI;

/// The first feature leaves room to reach any speed.
const OPENING_STRAIGHT: f64 = 130.0;
/// A jump runs at least this far past its lip, so that notes which end with it do not slow the take-off.
const RUNOUT: f64 = 44.0;

type Builder = fn(f64, &mut Dice) -> Feature;

/// Hazards are dealt from shuffled packs, so that no road is all of one kind.
const PACK: [Builder; 7] = [crest, crest, gap_jump, gap_jump, kicker, washboard, washboard];

pub(super) fn road(dice: &mut Dice) -> Road {
    let mut features = Vec::new();
    let mut metre = OPENING_STRAIGHT;
    while metre < ROAD_LENGTH {
        let mut pack = PACK;
        dice.shuffle(&mut pack);
        for build in pack {
            let hazard = build(metre, dice);
            features.push(hazard);
            metre = hazard.to + whole(dice, 40.0, 100.0);
            // Mud and ice lie just before the next hazard, where they spoil its run-up or its braking.
            if dice.chance(0.4) {
                let patch = if dice.chance(0.5) { mud(metre, dice) } else { ice(metre, dice) };
                features.push(patch);
                metre = patch.to + whole(dice, 4.0, 16.0);
            }
        }
    }
    Road(features)
}

fn whole(dice: &mut Dice, low: f64, high: f64) -> f64 {
    dice.between(low, high).round()
}

fn crest(from: f64, dice: &mut Dice) -> Feature {
    let length = whole(dice, 30.0, 66.0);
    let height = round(length * dice.between(0.07, 0.11), 1);
    let radius = (length * length / (2.0 * PI * PI * height)).round();
    Feature { from, to: from + length, shape: Shape::Crest { height, radius } }
}

/// The gap is drawn through the speed that just clears it, so that every one can be cleared.
fn gap_jump(from: f64, dice: &mut Dice) -> Feature {
    let (angle, speed) = (whole(dice, 12.0, 18.0), dice.between(15.0, 21.0));
    let gap = (speed * speed * libm::sin(2.0 * angle.to_radians()) / GRAVITY).round();
    jump(from, angle, gap, dice)
}

fn kicker(from: f64, dice: &mut Dice) -> Feature {
    jump(from, whole(dice, 8.0, 16.0), 0.0, dice)
}

fn jump(from: f64, angle: f64, gap: f64, dice: &mut Dice) -> Feature {
    let height = round(dice.between(2.2, 3.4), 1);
    let lip = from + (height / libm::tan(angle.to_radians()) + RAMP_CURVE / 2.0).ceil();
    let depth = round((gap * dice.between(0.08, 0.11)).min(height), 1);
    let landing = (height * dice.between(5.0, 9.0)).round();
    let shape = Shape::Jump(Jump { lip, angle, height, gap, depth, landing });
    Feature { from, to: lip + RUNOUT.max(gap + landing), shape }
}

fn washboard(from: f64, dice: &mut Dice) -> Feature {
    let spacing = whole(dice, 6.0, 11.0);
    let height = round(spacing * dice.between(0.06, 0.085), 2);
    let ripples = (dice.between(30.0, 50.0) / spacing).round();
    Feature { from, to: from + ripples * spacing, shape: Shape::Washboard { height, spacing } }
}

fn mud(from: f64, dice: &mut Dice) -> Feature {
    Feature { from, to: from + whole(dice, 20.0, 40.0), shape: Shape::Mud { drag: round(dice.between(0.3, 0.65), 2) } }
}

fn ice(from: f64, dice: &mut Dice) -> Feature {
    Feature { from, to: from + whole(dice, 25.0, 50.0), shape: Shape::Ice { grip: round(dice.between(0.08, 0.2), 2) } }
}
