//! The controller: from pace notes to pedals.

use super::notes::Notes;
use super::rules::*;

/// Seconds in which the driver means to close a gap in speed.
const RESPONSE: f64 = 0.15;

/// What the driver asks of the car.
#[derive(Clone, Copy)]
pub(super) enum Pedals {
    /// This acceleration along the road, as far as the engine, the brakes and the grip allow.
    Seek(f64),
    /// Full brakes and no steering in the air: the car is wrecked.
    Locked,
}

/// Aims for the noted speed, or for less where a slower stretch is within braking distance.
pub(super) fn pedals(notes: &Notes, metre: f64, speed: f64) -> Pedals {
    let soon = metre + speed * RESPONSE;
    let allowed = |(from, entry): (f64, f64)| (entry * entry + 2.0 * BRAKING * (from - soon).max(0.0)).sqrt();
    let target = notes.changes(metre).map(allowed).fold(notes.speed_at(metre), f64::min);
    Pedals::Seek((target - speed) / RESPONSE)
}
