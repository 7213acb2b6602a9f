//! From the seed to the shelves, the parcels and the docks' timetable.

use super::docks::Shift;
use super::floor::{Floor, Point, Shelf};
use super::parcel::{Parcel, Place, Tag};
use super::rules::*;
use engine::{Dice, Tick, round, ticks};

const SHELF_PAIRS: usize = 3;
/// Every gap lets two carts pass, so no draw can cut the floor in two.
const AISLE: f32 = 2.4;
/// How many parcels are on the belt at kickoff.
const OPENING_PARCELS: usize = 5;

/// Shelves in pairs, mirrored west to east like the carts' starts and the docks.
pub fn floor(dice: &mut Dice) -> Floor {
    let mut shelves: Vec<Shelf> = Vec::new();
    for _ in 0..200 {
        let east = shelf(dice);
        if shelves.len() < 2 * SHELF_PAIRS && !shelves.iter().any(|other| other.grown(AISLE).overlaps(east)) {
            let west = Shelf { min: Point::new(-east.max.x, east.min.y), max: Point::new(-east.min.x, east.max.y) };
            shelves.extend([west, east]);
        }
    }
    Floor::new(shelves)
}

/// One shelf in the east half, clear of the walls, the belt and its own mirror image.
fn shelf(dice: &mut Dice) -> Shelf {
    let along_belt = dice.chance(0.6);
    let mut between = |low: f32, high: f32| round(dice.between(low.into(), high.into()), 1) as f32;
    let size = if along_belt { Point::new(between(3.0, 6.0), 1.0) } else { Point::new(1.0, between(2.5, 4.0)) };
    let x = between(AISLE / 2.0, HALF_WIDTH - AISLE - size.x);
    let y = between(AISLE / 2.0, HALF_DEPTH - AISLE - size.y);
    let min = Point::new(x, if dice.chance(0.5) { y } else { -y - size.y });
    Shelf { min, max: min + size }
}

/// Every parcel of the match, the last to come first.
pub fn parcels(floor: &Floor, dice: &mut Dice) -> Vec<Parcel> {
    let mut parcels: Vec<Parcel> = Vec::new();
    let mut appears = 0;
    while appears + RIDE < PLAY {
        let parcel = parcel(floor, appears, dice);
        if parcels.iter().all(|other| other.tag != parcel.tag) {
            parcels.push(parcel);
        }
        if parcels.len() >= OPENING_PARCELS {
            appears += ticks(dice.between(PARCEL_GAP.0, PARCEL_GAP.1));
        }
    }
    parcels.reverse();
    parcels
}

fn parcel(floor: &Floor, appears: Tick, dice: &mut Dice) -> Parcel {
    let mut roll = dice.unit();
    let drawn = GRADES.iter().find(|grade| {
        roll -= grade.share;
        roll < 0.0
    });
    let grade = drawn.unwrap_or(&GRADES[0]);
    let price = dice.between(grade.price.0, grade.price.1).round();
    Parcel {
        // Tags are drawn, not counted, so that no order can name a parcel before it is seen.
        tag: Tag(1000 + dice.below(9000) as u16),
        goods: grade.goods,
        kg: dice.between(grade.kg.0, grade.kg.1).round() as f32,
        price,
        fade: round(price / grade.life, 1),
        appears,
        place: Place::Belt(resting_place(floor, dice)),
    }
}

/// Somewhere that a parcel can slide to from the belt without meeting a shelf.
fn resting_place(floor: &Floor, dice: &mut Dice) -> Point {
    loop {
        let x = dice.between(-1.0, 1.0) as f32 * BELT_REACH;
        let spot = Point::new(x, dice.between(-1.0, 1.0) as f32 * (HALF_DEPTH - 2.0));
        if floor.is_clear(Point::new(x, 0.0), spot) {
            return spot;
        }
    }
}

/// Every shift of the match. Whenever a dock closes, one that has been shut for a while opens.
pub fn shifts(dice: &mut Dice) -> Vec<Shift> {
    let mut shifts: Vec<Shift> = Vec::new();
    let mut handovers = [0; OPEN_DOCKS];
    while let Some(handover) = handovers.iter_mut().filter(|tick| **tick < PLAY).min() {
        let opens = *handover;
        let is_rested = |dock| shifts.iter().all(|shift| shift.dock != dock || shift.closes + 2 * DOCK_NOTICE < opens);
        let rested: Vec<usize> = (0..DOCKS.len()).filter(|&dock| is_rested(dock)).collect();
        *handover += ticks(dice.between(SHIFT.0, SHIFT.1));
        let wants = [Goods::Mail, Goods::Fruit, Goods::Tools][dice.below(3)];
        shifts.push(Shift { dock: rested[dice.below(rested.len())], opens, closes: *handover, wants });
    }
    shifts
}
