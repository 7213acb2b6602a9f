//! JSON that is the same wherever it is written.

use serde::Serialize;
use sha2::{Digest, Sha256};

/// SHA-256 of the value's canonical JSON (RFC 8785), in hex.
///
/// # Panics
/// If the value has no JSON form, as with a map whose keys are not text.
pub fn hash_json(value: &impl Serialize) -> String {
    let json = serde_json_canonicalizer::to_vec(value).expect("hashed values have a JSON form");
    hex::encode(Sha256::digest(json))
}

/// Rounds to `places` decimals, so that the number prints short and never as `-0.0`.
pub fn round(value: impl Into<f64>, places: u32) -> f64 {
    let scale = f64::from(10u32.pow(places));
    (value.into() * scale).round() / scale + 0.0
}
