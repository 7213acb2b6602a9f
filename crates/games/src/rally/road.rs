//! The road: level ground with features on it, and its height at any metre.

use super::rules::{GRIP, RAMP_CURVE};
use serde::{Deserialize, Serialize};
use std::f64::consts::PI;

/// A stretch that is not plain level road. It starts and ends at height 0, on whole metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// Its first metre.
    pub from: f64,
    /// Its last.
    pub to: f64,
    /// What it is.
    pub shape: Shape,
}

/// The kinds of feature, with their measurements in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// One smooth hill.
    Crest {
        /// Of its top.
        height: f64,
        /// Of the curve at its top.
        radius: f64,
    },
    /// A ramp, a hollow and a landing slope.
    Jump(Jump),
    /// A row of ripples.
    Washboard {
        /// From trough to top.
        height: f64,
        /// From top to top.
        spacing: f64,
    },
    /// Level, and slow.
    Mud {
        /// The share of its speed that a car loses each second.
        drag: f64,
    },
    /// Level, and slippery.
    Ice {
        /// The friction between it and a tyre.
        grip: f64,
    },
}

/// A jump's measurements.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Jump {
    /// The metre at which the ramp ends.
    pub lip: f64,
    /// The ramp's, in degrees.
    pub angle: f64,
    /// Of the lip, and of the hollow's far edge.
    pub height: f64,
    /// The hollow's length.
    pub gap: f64,
    /// The hollow's depth.
    pub depth: f64,
    /// The length of the slope beyond it.
    pub landing: f64,
}

/// Rises smoothly from 0 to 1 and falls back, once for each unit of `phase`.
fn swell(phase: f64) -> f64 {
    let sine = libm::sin(PI * phase);
    sine * sine
}

impl Jump {
    /// The ramp's rise for each metre.
    pub fn gradient(&self) -> f64 {
        libm::tan(self.angle.to_radians())
    }

    fn height_at(&self, metre: f64) -> f64 {
        let past = metre - self.lip;
        if past <= 0.0 {
            // A parabola joins the level to the straight part, half of it on each side of where they would meet.
            let gradient = self.gradient();
            let into_curve = (past + self.height / gradient + RAMP_CURVE / 2.0).max(0.0);
            if into_curve < RAMP_CURVE {
                gradient * into_curve * into_curve / (2.0 * RAMP_CURVE)
            } else {
                self.height + gradient * past
            }
        } else if past < self.gap {
            self.height - self.depth * swell(past / self.gap)
        } else {
            self.height * (1.0 - (past - self.gap) / self.landing).max(0.0)
        }
    }
}

impl Shape {
    /// Its name in events and scenes.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Crest { .. } => "crest",
            Self::Jump(_) => "jump",
            Self::Washboard { .. } => "washboard",
            Self::Mud { .. } => "mud",
            Self::Ice { .. } => "ice",
        }
    }

    /// Whether it has no height.
    pub fn is_level(&self) -> bool {
        matches!(self, Self::Mud { .. } | Self::Ice { .. })
    }
}

impl Feature {
    /// The ground's height at `metre`, which is 0 outside the feature.
    pub fn height_at(&self, metre: f64) -> f64 {
        match self.shape {
            _ if metre <= self.from || metre >= self.to => 0.0,
            Shape::Crest { height, .. } => height * swell((metre - self.from) / (self.to - self.from)),
            Shape::Jump(jump) => jump.height_at(metre),
            Shape::Washboard { height, spacing } => height * swell((metre - self.from) / spacing),
            Shape::Mud { .. } | Shape::Ice { .. } => 0.0,
        }
    }

    /// Each of its whole metres, with the height there.
    pub(super) fn profile(&self) -> impl DoubleEndedIterator<Item = (f64, f64)> {
        let metres = (0..=(self.to - self.from) as usize).map(move |n| self.from + n as f64);
        metres.map(|metre| (metre, self.height_at(metre)))
    }
}

/// What a wheel finds at one place.
pub(super) struct Ground {
    pub height: f64,
    pub gradient: f64,
    pub grip: f64,
    pub drag: f64,
}

/// The features, in order. They never overlap.
#[derive(Serialize, Deserialize)]
pub(super) struct Road(pub Vec<Feature>);

impl Road {
    /// The features that end after `metre`.
    pub fn ahead(&self, metre: f64) -> &[Feature] {
        &self.0[self.0.partition_point(|feature| feature.to <= metre)..]
    }

    /// The feature that lies at `metre`.
    pub fn at(&self, metre: f64) -> Option<&Feature> {
        self.ahead(metre).first().filter(|feature| feature.from <= metre)
    }

    /// `metre`, or the end of the feature that lies there.
    pub fn clear_of(&self, metre: f64) -> f64 {
        self.at(metre).map_or(metre, |feature| feature.to)
    }

    pub fn ground(&self, metre: f64) -> Ground {
        /// A tyre bridges anything shorter than twice this.
        const HALF_TREAD: f64 = 0.15;
        let level = Ground { height: 0.0, gradient: 0.0, grip: GRIP, drag: 0.0 };
        let Some(feature) = self.at(metre) else { return level };
        match feature.shape {
            Shape::Mud { drag } => Ground { drag, ..level },
            Shape::Ice { grip } => Ground { grip, ..level },
            _ => {
                let [behind, ahead] = [-HALF_TREAD, HALF_TREAD].map(|offset| feature.height_at(metre + offset));
                Ground { height: (behind + ahead) / 2.0, gradient: (ahead - behind) / (2.0 * HALF_TREAD), ..level }
            }
        }
    }
}
