//! The rulebook's sums for a flight. They only predict: the crate itself is flown by the physics.

use super::rules::{GRAVITY, WIND_PUSH};
use serde::{Deserialize, Serialize};

/// One way to throw a crate of a known mass.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    /// Degrees above level.
    pub angle: f64,
    /// Metres a second at the muzzle.
    pub power: f64,
    /// The crate's mass.
    pub kg: f64,
}

impl Shot {
    /// The shot at this angle that comes down at `x`, if the wind allows one.
    pub fn to(x: f64, angle: f64, kg: f64, wind: f64) -> Option<Self> {
        // Range and drift both grow with the square of the power.
        let reach = Self { angle, power: 1.0, kg }.lands(wind);
        (reach > 0.0).then(|| Self { angle, power: (x / reach).sqrt(), kg })
    }

    /// Its forward and upward speeds at the muzzle.
    pub fn velocity(self) -> (f64, f64) {
        let (sin, cos) = libm::sincos(self.angle.to_radians());
        (self.power * cos, self.power * sin)
    }

    /// Seconds until it is level with the muzzle again.
    pub fn seconds(self) -> f64 {
        2.0 * self.velocity().1 / GRAVITY
    }

    /// Metres by which each m/s of wind moves its landing.
    pub fn drift(self) -> f64 {
        let seconds = self.seconds();
        WIND_PUSH / self.kg * seconds * seconds / 2.0
    }

    /// The x at which it comes down through the level of the hoop.
    pub fn lands(self, wind: f64) -> f64 {
        self.velocity().0 * self.seconds() + wind * self.drift()
    }

    /// How far above the muzzle it is on first reaching `x`, if it gets there.
    pub fn rise_at(self, x: f64, wind: f64) -> Option<f64> {
        let (forward, up) = self.velocity();
        let squared = forward * forward + 2.0 * wind * WIND_PUSH / self.kg * x;
        let seconds = (squared >= 0.0).then(|| 2.0 * x / (forward + squared.sqrt()))?;
        Some(up * seconds - GRAVITY * seconds * seconds / 2.0)
    }
}
