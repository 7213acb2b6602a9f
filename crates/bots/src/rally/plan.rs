//! The great bot's notes: as fast as a traced flight allows, slow only where it matters, and over a gap only when the
//! run-up will do.

use super::flight::{self, Limits};
use super::forecast::Ghost;
use super::thumb;
use games::rally::rules::*;
use games::rally::{Feature, Note, Shape, View};

/// The car should have settled at its speed this many metres before a lip.
const BEFORE_LIP: f64 = 11.0;
/// By this many metres past a lip the rear wheels have left it.
const PAST_LIP: f64 = 3.0;
/// The share of a crest, at each end, on which the road presses the car down.
const CREST_FOOT: f64 = 0.1;
/// The landing to allow off a crest: little, because the dip at its foot loads the springs too.
const CREST_LANDING: f64 = 2.7;
/// The landing to allow off a jump with no gap.
const HOP_LANDING: f64 = 5.0;
/// The landing to allow in or beyond a gap.
const GAP_LANDING: f64 = 4.8;
/// A leap needs a run-up that gives this many m/s more than just clears the gap.
const IN_HAND: f64 = 0.8;

/// One note for each feature. `delay` is the seconds until they arrive, in which the car drives on.
pub fn notes(view: &View, road: &[Feature], delay: f64) -> Vec<Note> {
    let given: Vec<Note> = view.notes.iter().map(|&[from, to, speed]| Note { from, to, speed }).collect();
    let now = Ghost { metre: view.you.metre, speed: view.you.speed };
    let then = now.after(delay - view.you.restarts_in.unwrap_or(0.0), &given, road);

    let limits: Vec<Limits> = road.iter().map(limits).collect();
    let mut calls: Vec<Note> = road.iter().zip(&limits).map(|(feature, limits)| call(feature, limits.steady)).collect();
    for (place, feature) in road.iter().enumerate() {
        if let (Shape::Jump(jump), Some((least, most))) = (feature.shape, limits[place].leap)
            && feature.from >= view.notes_end
            && then.metre < jump.lip
        {
            let speed = least + (most - least) * 0.55;
            let mut bolder = calls.clone();
            bolder[place] = Note { speed, to: jump.lip + PAST_LIP, ..calls[place] };
            let held = written(view, &given, &slowed_for_ice(road, bolder.clone()));
            if then.at(jump.lip, &held, road).speed >= (least + IN_HAND).min(speed - 0.1) {
                calls = bolder;
            }
        }
    }
    slowed_for_ice(road, calls)
}

fn limits(feature: &Feature) -> Limits {
    match feature.shape {
        Shape::Crest { .. } => Limits { leap: None, ..flight::limits(feature, CREST_LANDING) },
        Shape::Jump(jump) if jump.gap == 0.0 => Limits { leap: None, ..flight::limits(feature, HOP_LANDING) },
        Shape::Jump(_) => flight::limits(feature, GAP_LANDING),
        Shape::Washboard { height, spacing } => Limits { steady: thumb::washboard(height, spacing), leap: None },
        Shape::Mud { .. } | Shape::Ice { .. } => Limits { steady: TOP_SPEED, leap: None },
    }
}

/// A note for just the part of a feature that can throw the car.
fn call(feature: &Feature, speed: f64) -> Note {
    let length = feature.to - feature.from;
    let (from, to) = match feature.shape {
        Shape::Crest { .. } => (feature.from + CREST_FOOT * length, feature.to - CREST_FOOT * length),
        Shape::Jump(jump) => (jump.lip - BEFORE_LIP, jump.lip + jump.gap + PAST_LIP),
        Shape::Washboard { .. } | Shape::Mud { .. } | Shape::Ice { .. } => (feature.from, feature.to),
    };
    Note { from: from.round(), to: to.round(), speed }
}

/// Slows each stretch of ice to the speed that the brakes can still shed before the next note.
fn slowed_for_ice(road: &[Feature], mut calls: Vec<Note>) -> Vec<Note> {
    for (place, pair) in road.windows(2).enumerate() {
        if let Shape::Ice { .. } = pair[0].shape {
            let next = calls[place + 1];
            calls[place].speed = (next.speed * next.speed + 2.0 * BRAKING * (next.from - pair[0].to)).sqrt();
        }
    }
    calls
}

/// The notes that the car would hold: those given, and then these calls, flat out in between.
fn written(view: &View, given: &[Note], calls: &[Note]) -> Vec<Note> {
    let mut notes = given.to_vec();
    let mut end = view.notes_end;
    for &call in calls.iter().filter(|call| call.to > view.notes_end) {
        notes.extend([Note { from: end, to: call.from, speed: TOP_SPEED }, call]);
        end = call.to;
    }
    notes.push(Note { from: end, to: ROAD_LENGTH, speed: TOP_SPEED });
    notes
}
