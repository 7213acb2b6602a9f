//! What a renderer draws: the road from the side, in metres, with x along it from the start line and y up.
//!
//! The ground is at y = 0 except on a feature with `heights`. Both cars drive copies of this one road and never touch.

use super::Rally;
use super::car::{AXLES, HANG, OUTLINE};
use super::road::Feature;
use super::rules::*;
use engine::{Seat, TICKS_PER_SECOND, Tick, Viewer, round};
use serde::Serialize;
use std::collections::BTreeMap;

/// A feature has its `heights` from when a car is this far before it until that car is this far past it.
const DETAIL: f64 = 200.0;

/// One moment of the race.
#[derive(Debug, Serialize)]
pub struct Scene {
    /// The build that both cars share. It never changes.
    pub model: ModelScene,
    /// Whole seconds until the start, while the cars are held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countdown: Option<u32>,
    /// The road beyond this metre is not yet known.
    pub seen_to: u32,
    /// Every feature revealed so far, by its first metre. They never overlap.
    pub features: BTreeMap<u32, FeatureScene>,
    /// The cars, by seat: 0 is amber and 1 is blue.
    pub cars: BTreeMap<Seat, CarScene>,
}

/// A car's shape in its own frame: x forward and y up from its centre of mass.
#[derive(Debug, Serialize)]
pub struct ModelScene {
    /// The body's corners, anticlockwise.
    pub outline: [[f64; 2]; 8],
    /// The x of the rear axle and of the front one.
    pub axles: [f64; 2],
    /// Wheels are discs, which have turned by the car's x over this radius.
    pub wheel_radius: f64,
}

/// A stretch that is not plain road.
#[derive(Debug, Serialize)]
pub struct FeatureScene {
    /// `crest`, `jump`, `washboard`, `mud` or `ice`.
    pub kind: &'static str,
    /// Its first metre.
    pub from: u32,
    /// Its last.
    pub to: u32,
    /// The ground's y at each whole metre from `from` to `to`. Left out for mud and ice, which are level, and for a
    /// feature more than 200 m from both cars.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heights: Option<Vec<f64>>,
}

/// A car.
#[derive(Debug, Serialize)]
pub struct CarScene {
    /// Its centre of mass. It leaps when a wreck is set back on the road, which is when `restarts_in` goes.
    pub x: f64,
    /// Its centre of mass.
    pub y: f64,
    /// The way that its nose points, as a unit vector: unlike an angle, that can be interpolated.
    pub facing_x: f64,
    /// The way that its nose points.
    pub facing_y: f64,
    /// The y of the rear wheel's hub in the car's frame, which moves with the spring.
    pub rear_hub: f64,
    /// The same for the front wheel.
    pub front_hub: f64,
    /// In m/s.
    pub speed: f64,
    /// `waiting`, `driving`, `crawling`, `flying`, `damaged` or `flipped`.
    pub doing: &'static str,
    /// How near recent blows to the body have come to wrecking it, from 0 to 1. Above 0 it is scraping the road.
    pub strain: f64,
    /// How often it has been wrecked.
    pub wrecks: u32,
    /// Whole seconds until it drives again, while it is damaged or flipped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub restarts_in: Option<u32>,
    /// Its pace notes as `[from, to, speed]`, for a viewer who may know them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub notes: Option<Vec<[f64; 3]>>,
}

impl Rally {
    pub(super) fn scene_for(&self, viewer: Viewer) -> Scene {
        let known = self.road.0.iter().take_while(|feature| feature.from < self.seen_to);
        Scene {
            model: ModelScene {
                outline: OUTLINE.map(|corner| corner.map(|length| round(length, 2))),
                axles: AXLES.map(|axle| round(axle, 2)),
                wheel_radius: WHEEL_RADIUS,
            },
            countdown: (self.tick < COUNTDOWN).then(|| self.seconds_until(COUNTDOWN)),
            seen_to: self.seen_to as u32,
            features: known.map(|feature| (feature.from as u32, self.feature_scene(feature))).collect(),
            cars: (0..2).map(|seat| (seat, self.car_scene(seat, viewer))).collect(),
        }
    }

    fn seconds_until(&self, tick: Tick) -> u32 {
        (tick - self.tick).div_ceil(TICKS_PER_SECOND)
    }

    fn feature_scene(&self, feature: &Feature) -> FeatureScene {
        let is_near = self.lanes.iter().any(|lane| (feature.from - DETAIL..feature.to + DETAIL).contains(&lane.metre));
        let heights = || feature.profile().map(|(_, height)| round(height, 2)).collect();
        FeatureScene {
            kind: feature.shape.name(),
            from: feature.from as u32,
            to: feature.to as u32,
            heights: (is_near && !feature.shape.is_level()).then(heights),
        }
    }

    fn car_scene(&self, seat: Seat, viewer: Viewer) -> CarScene {
        let lane = &self.lanes[seat];
        let (at, facing) = (lane.car.body().translation(), lane.car.body().rotation());
        let [rear_hub, front_hub] = lane.car.pressed.map(|pressed| round(pressed - HANG, 2));
        CarScene {
            x: round(at.x, 2),
            y: round(at.y, 2),
            facing_x: round(facing.re, 3),
            facing_y: round(facing.im, 3),
            rear_hub,
            front_hub,
            speed: round(lane.car.speed(), 1),
            doing: lane.doing(self.tick),
            strain: round((f64::from(lane.car.strain) / WRECKING_BLOW).min(1.0), 1),
            wrecks: lane.wrecks,
            restarts_in: lane.wreck.map(|wreck| self.seconds_until(wreck.ends())),
            notes: viewer.sees(seat).then(|| lane.notes.rows()),
        }
    }
}
