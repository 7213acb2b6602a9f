//! A point thrown over a crest or a jump, as a stand-in for the car.

use games::rally::rules::*;
use games::rally::{Feature, Shape};

/// Metres between the places at which the point is compared with the ground.
const STEP: f64 = 0.5;
/// The speeds tried are this many m/s apart.
const GRAIN: f64 = 0.25;

/// The speeds at which a feature can be taken.
pub struct Limits {
    /// Everything up to this is safe.
    pub steady: f64,
    /// The least and most of a faster band, which clears a gap.
    pub leap: Option<(f64, f64)>,
}

/// Finds the speeds at which no landing is harder than `bearable`.
pub fn limits(feature: &Feature, bearable: f64) -> Limits {
    // The ground beyond the feature is level, and a landing further out than this is too hard anyway.
    let start = if let Shape::Jump(jump) = feature.shape { jump.lip - STEP } else { feature.from };
    let places = ((feature.to + 30.0 - start) / STEP) as usize;
    let ground: Vec<f64> = (0..places).map(|place| feature.height_at(start + place as f64 * STEP)).collect();
    let is_safe = |speed: &f64| hardest_landing(&ground, *speed) <= bearable;
    let mut speeds = (0..).map(|n| CRAWL + f64::from(n) * GRAIN).take_while(|&speed| speed <= TOP_SPEED);

    let steady = speeds.by_ref().take_while(is_safe).last().unwrap_or(CRAWL);
    let mut band = speeds.skip_while(|speed| !is_safe(speed)).take_while(is_safe);
    Limits { steady, leap: band.next().zip(band.last()) }
}

/// The greatest speed, square to the ground, at which the point comes down.
fn hardest_landing(ground: &[f64], speed: f64) -> f64 {
    let stretch = |gradient: f64| (1.0 + gradient * gradient).sqrt();
    let along = |gradient: f64| (speed / stretch(gradient), speed * gradient / stretch(gradient));
    let (mut across, mut up) = along((ground[1] - ground[0]) / STEP);
    let (mut height, mut hardest, mut is_flying) = (ground[1], 0.0_f64, false);
    for pair in ground[1..].windows(2) {
        let (time, gradient) = (STEP / across, (pair[1] - pair[0]) / STEP);
        height += (up - GRAVITY * time / 2.0) * time;
        up -= GRAVITY * time;
        let was_flying = std::mem::replace(&mut is_flying, height > pair[1]);
        if !is_flying {
            if was_flying {
                hardest = hardest.max((across * gradient - up) / stretch(gradient));
            }
            (height, (across, up)) = (pair[1], along(gradient));
        }
    }
    if is_flying { f64::INFINITY } else { hardest }
}
