//! The rulebook's sums for the net.

use games::relay::rules::*;

/// The furthest stretch that leaves room for error.
const DEEPEST: f64 = TEAR - 0.1;

/// The square of the speed at which a crate comes down at `x`: the wind has worked on it all the way.
pub fn arrival_squared(power: f64, kg: f64, x: f64, wind: f64) -> f64 {
    (power * power + 2.0 * wind * WIND_PUSH / kg * x).max(1.0)
}

/// The stretch at which the net jolts a crate as hard as it can stand.
fn least_stretch(speed_squared: f64, max_g: u32) -> f64 {
    speed_squared / (GRAVITY * f64::from(max_g))
}

/// Whether some setting of the net would stop the crate whole.
pub fn can_hold(speed_squared: f64, max_g: u32) -> bool {
    least_stretch(speed_squared, max_g) < DEEPEST - 0.15
}

/// The setting that leaves the most room between bouncing or breaking on one hand and tearing on the other.
pub fn setting(speed_squared: f64, kg: f64, max_g: u32) -> f64 {
    let stretch = ((least_stretch(speed_squared, max_g).max(GRIP) + TEAR) / 2.0).min(DEEPEST);
    (kg * speed_squared / (STIFFNESS * stretch * stretch)).clamp(NET_KG.0, NET_KG.1)
}
