//! The plain Glicko-1 update.

use serde::{Deserialize, Serialize};
use std::f64::consts::{LN_10, PI};

const Q: f64 = LN_10 / 400.0;
/// Growth of the deviation per square-root day: from 50 back to 350 in 180 days.
const C: f64 = 25.8;
const RD_MIN: f64 = 30.0;

/// A strength, and how sure the arena is of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    /// The rating.
    pub r: f64,
    /// Its deviation.
    pub rd: f64,
}

impl Rating {
    /// Where every harness starts.
    pub const NEW: Self = Self { r: 1500.0, rd: 350.0 };

    /// The same rating, less sure after `days` without a match.
    pub fn after_idle(self, days: f64) -> Self {
        Self { r: self.r, rd: (self.rd * self.rd + C * C * days).sqrt().min(Self::NEW.rd) }
    }

    /// A side as one player: the mean rating and the root-mean-square deviation.
    pub fn composite(members: &[Self]) -> Self {
        let mean = |of: fn(&Self) -> f64| members.iter().map(of).sum::<f64>() / members.len() as f64;
        Self { r: mean(|member| member.r), rd: mean(|member| member.rd * member.rd).sqrt() }
    }

    /// The score that this rating should make against `opponent`.
    pub fn expected(self, opponent: Self) -> f64 {
        1.0 / (1.0 + libm::pow(10.0, -opponent.g() * (self.r - opponent.r) / 400.0))
    }

    /// The rating after one match.
    pub fn updated(self, opponent: Self, score: f64, weight: f64) -> Self {
        let (g, expected) = (opponent.g(), self.expected(opponent));
        let precision = 1.0 / (self.rd * self.rd) + Q * Q * g * g * expected * (1.0 - expected);
        Self { r: self.r + Q / precision * g * weight * (score - expected), rd: (1.0 / precision).sqrt().max(RD_MIN) }
    }

    fn g(self) -> f64 {
        1.0 / (1.0 + 3.0 * Q * Q * self.rd * self.rd / (PI * PI)).sqrt()
    }
}
