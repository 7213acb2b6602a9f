//! What a seat reads.

use super::Rally;
use super::road::{Feature, Shape};
use super::rules::{MAX_LISTED, ROLES};
use engine::{Seat, round, seconds};
use serde::{Deserialize, Serialize};

/// The race from one seat. The rulebook explains each field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// The seat's car.
    pub you: CarView,
    /// The other car.
    pub rival: CarView,
    /// The seat's notes, each as `[from, to, speed]`.
    pub notes: Vec<[f64; 3]>,
    /// The first metre ahead without a note.
    pub notes_end: f64,
    /// The furthest metre that a note could cover now.
    pub reach: f64,
    /// The features that the car has yet to leave, nearest first.
    pub road: Vec<FeatureView>,
    /// Every feature that starts before this metre is in `road`.
    pub seen_to: f64,
}

/// A car.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CarView {
    /// Its name in events.
    pub car: String,
    /// How far it has come.
    pub metre: f64,
    /// In m/s.
    pub speed: f64,
    /// `waiting`, `driving`, `crawling`, `flying`, `damaged` or `flipped`.
    pub doing: String,
    /// How often it has been wrecked.
    pub wrecks: u32,
    /// Seconds until a wrecked car drives again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restarts_in: Option<f64>,
}

/// A feature, with its measurements under the name of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FeatureView {
    /// Its first metre.
    pub from: u32,
    /// Its last.
    pub to: u32,
    /// What it is.
    #[serde(flatten)]
    pub shape: Shape,
}

impl FeatureView {
    /// The feature described.
    pub fn feature(&self) -> Feature {
        Feature { from: self.from.into(), to: self.to.into(), shape: self.shape }
    }
}

impl Rally {
    pub(super) fn seat_view(&self, seat: Seat) -> View {
        let lane = &self.lanes[seat];
        let mut known = self.road.ahead(lane.metre).iter().take_while(|feature| feature.from < self.seen_to);
        let describe = |&Feature { from, to, shape }| FeatureView { from: from as u32, to: to as u32, shape };
        let road = known.by_ref().take(MAX_LISTED).map(describe).collect();
        View {
            you: self.car_view(seat),
            rival: self.car_view(1 - seat),
            notes: lane.notes.rows(),
            notes_end: lane.notes.end(lane.metre).floor(),
            reach: lane.reach(&self.road),
            road,
            seen_to: known.next().map_or(self.seen_to, |unlisted| unlisted.from),
        }
    }

    fn car_view(&self, seat: Seat) -> CarView {
        let lane = &self.lanes[seat];
        CarView {
            car: ROLES[seat].into(),
            metre: round(lane.metre, 1),
            speed: if lane.wreck.is_some() { 0.0 } else { round(lane.car.speed(), 1) },
            doing: lane.doing(self.tick).into(),
            wrecks: lane.wrecks,
            restarts_in: lane.wreck.map(|wreck| seconds(wreck.ends() - self.tick)),
        }
    }
}
