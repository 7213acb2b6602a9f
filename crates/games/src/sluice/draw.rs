//! Seed to arena: the flight, the tide, the pumps and the traffic.

use super::barge::Manifest;
use super::role::Role;
use super::rules::*;
use engine::{Dice, Tick, round, ticks};
use serde::{Deserialize, Serialize};

/// Enough for the last forecast of a match.
const KNOTS: usize = (PLAY / FORECAST_STEP) as usize + FORECAST_POINTS + 2;
/// How many barges wait at each end at the start.
const FIRST_BARGES: usize = 3;

/// The shape of a flight. Heights are measured from the bottom sill.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Site {
    /// The height of the top sill.
    pub lift: f64,
    /// The reservoir's surface.
    pub reservoir_area: f64,
    /// The water over the top sill at the start.
    pub first_depth: f64,
}

impl Site {
    pub fn sills(&self) -> [f64; 3] {
        [self.lift, self.lift / 2.0, 0.0]
    }
}

/// A height that runs straight between knots, one every `FORECAST_STEP`.
#[derive(Serialize, Deserialize)]
pub struct Curve(pub Vec<f64>);

impl Curve {
    pub fn at(&self, tick: Tick) -> f64 {
        let knot = (tick / FORECAST_STEP) as usize;
        let share = f64::from(tick % FORECAST_STEP) / f64::from(FORECAST_STEP);
        self.0[knot] + (self.0[knot + 1] - self.0[knot]) * share
    }
}

pub fn site(dice: &mut Dice) -> Site {
    Site {
        lift: round(dice.between(4.2, 5.8), 1),
        reservoir_area: CHAMBER_AREA * dice.between(11.0, 15.0).round(),
        first_depth: dice.between(2.4, 2.8),
    }
}

/// The sea's level.
pub fn tide(dice: &mut Dice) -> Curve {
    Curve(swell(dice, 0.5, 1.0).into_iter().map(|height| round(2.1 + height, 2)).collect())
}

/// What the pumps have added to the reservoir's level. On the whole they make up only part of what a busy flight draws.
pub fn pumps(dice: &mut Dice) -> Curve {
    let gain = dice.between(0.07, 0.1);
    let swell = swell(dice, 0.35, 0.7);
    Curve(swell.iter().enumerate().map(|(knot, height)| height + gain * knot as f64).collect())
}

/// Highs and lows by turns, uneven in size and spacing, so that the past says little about the next minute.
fn swell(dice: &mut Dice, least: f64, most: f64) -> Vec<f64> {
    let mut sign = if dice.chance(0.5) { 1.0 } else { -1.0 };
    let mut knots = vec![0.0];
    while knots.len() < KNOTS {
        let (from, to, steps) = (knots[knots.len() - 1], sign * dice.between(least, most), 1 + dice.below(3));
        knots.extend((1..=steps).map(|step| from + (to - from) * step as f64 / steps as f64));
        sign = -sign;
    }
    knots.truncate(KNOTS);
    knots
}

/// Every barge that comes to one keeper's end, the first one last.
pub fn traffic(role: Role, dice: &mut Dice) -> Vec<Manifest> {
    let (mut barges, mut arrives) = (Vec::new(), 0);
    while arrives < PLAY {
        let (tonnes, waterplane) = load(dice);
        let leaves = arrives + ticks(dice.between(45.0, 60.0).round());
        barges.push(Manifest { role, number: barges.len() + 1, tonnes, waterplane, arrives, leaves });
        if barges.len() >= FIRST_BARGES {
            arrives += ticks(dice.between(7.0, 11.0).round());
        }
    }
    barges.reverse();
    barges
}

/// A barge's tonnes and waterplane. Beams differ, so the heavier of two need not be the deeper.
pub fn load(dice: &mut Dice) -> (f64, f64) {
    let draught = round(dice.between(1.0, 2.6), 2);
    let tonnes = (draught * dice.between(65.0, 95.0) - HULL).round();
    (tonnes, (tonnes + HULL) / draught)
}
