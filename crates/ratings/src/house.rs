//! The house bots, as fixed points of the rating scale.

use crate::Rating;
use serde::{Deserialize, Serialize};

/// A house bot's strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Level {
    /// The obvious greedy plan, played slowly.
    Naive,
    /// A sound plan at an agent's pace.
    Good,
    /// Takes real skill to beat.
    Great,
}

impl Level {
    /// Weakest first.
    pub const ALL: [Self; 3] = [Self::Naive, Self::Good, Self::Great];

    /// The level's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Good => "good",
            Self::Great => "great",
        }
    }

    /// The level of that name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name))
    }

    /// The level of the house bot that has this harness name.
    pub fn of_harness(name: &str) -> Option<Self> {
        name.strip_prefix("house:").and_then(Self::named)
    }

    /// Its name as a harness, in every game.
    pub fn harness(self) -> String {
        format!("house:{}", self.name())
    }

    /// Its rating, which never changes.
    pub fn anchor(self) -> f64 {
        match self {
            Self::Naive => 1200.0,
            Self::Good => 1500.0,
            Self::Great => 1800.0,
        }
    }

    /// Its anchor, with the deviation that every house bot has.
    pub fn rating(self) -> Rating {
        Rating { r: self.anchor(), rd: 80.0 }
    }

    /// The level whose anchor is closest to `r`.
    pub fn nearest(r: f64) -> Self {
        let distance = |level: &Self| (level.anchor() - r).abs();
        Self::ALL.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(Self::Good)
    }
}
