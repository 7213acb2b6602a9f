//! A member of a bridge: what it is made of, what it costs and what it bears.

use super::Point;
use super::rules::STRETCH;
use serde::{Deserialize, Serialize};

/// What a member is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    /// The road itself.
    Deck,
    /// Cheap, weak and quick to buckle.
    Timber,
    /// Strong and dear.
    Steel,
    /// Long and light, and goes slack when pushed.
    Cable,
}

impl Material {
    /// Every material.
    pub const ALL: [Self; 4] = [Self::Deck, Self::Timber, Self::Steel, Self::Cable];

    /// Its name in orders and views.
    pub fn name(self) -> &'static str {
        ["deck", "timber", "steel", "cable"][self as usize]
    }

    /// The pull that size 1 bears, in kN.
    pub fn strength(self) -> f64 {
        [80.0, 50.0, 120.0, 100.0][self as usize]
    }

    /// The length, in metres, up to which it bears as much push as pull.
    pub fn stout(self) -> f64 {
        [4.0, 4.0, 5.0, 0.0][self as usize]
    }

    /// The greatest length of one member, in metres.
    pub fn longest(self) -> f64 {
        [5.0, 7.0, 9.0, 20.0][self as usize]
    }

    /// The mass of a metre at size 1.
    pub fn kg(self) -> f64 {
        [40.0, 10.0, 15.0, 3.0][self as usize]
    }
}

/// The price of a metre of each material at size 1.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Prices {
    /// Of deck.
    pub deck: u32,
    /// Of timber.
    pub timber: u32,
    /// Of steel.
    pub steel: u32,
    /// Of cable.
    pub cable: u32,
}

impl Prices {
    /// The price of one material.
    pub fn of(&self, material: Material) -> u32 {
        [self.deck, self.timber, self.steel, self.cable][material as usize]
    }
}

/// A straight bar or cable, pinned at both ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    /// Its ends: the left one first, or the lower one if it is upright.
    pub ends: [Point; 2],
    /// What it is made of.
    pub material: Material,
    /// Multiplies its strength, stiffness, mass and cost.
    pub size: u32,
}

impl Member {
    /// A member between two points, given in either order.
    pub fn new(from: Point, to: Point, material: Material, size: u32) -> Self {
        Self { ends: [from.min(to), from.max(to)], material, size }
    }

    /// In metres.
    pub fn length(&self) -> f64 {
        let [[x1, y1], [x2, y2]] = self.ends;
        f64::from((x2 - x1).pow(2) + (y2 - y1).pow(2)).sqrt()
    }

    /// Its price, to the nearest whole number.
    pub fn cost(&self, prices: &Prices) -> u32 {
        (f64::from(prices.of(self.material) * self.size) * self.length()).round() as u32
    }

    /// Its mass.
    pub fn kg(&self) -> f64 {
        self.material.kg() * f64::from(self.size) * self.length()
    }

    /// The pull at which it snaps, in kN.
    pub fn pull_limit(&self) -> f64 {
        self.material.strength() * f64::from(self.size)
    }

    /// The push at which it buckles, in kN. A cable's is 0: it goes slack instead.
    pub fn push_limit(&self) -> f64 {
        let stoutness = (self.material.stout() / self.length()).min(1.0);
        self.pull_limit() * stoutness * stoutness
    }

    /// In kN for each metre of stretch.
    pub fn stiffness(&self) -> f64 {
        self.pull_limit() / (STRETCH * self.length())
    }

    /// A force in kN as a share of what it bears. Both are above 0 for a pull and below 0 for a push.
    pub fn load(&self, force: f64) -> f64 {
        match self.material {
            _ if force >= 0.0 => force / self.pull_limit(),
            Material::Cable => 0.0,
            _ => force / self.push_limit(),
        }
    }
}
