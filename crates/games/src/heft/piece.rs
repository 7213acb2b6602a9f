//! The things that are lifted: their shapes and materials.

use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

/// A piece's form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// A squat rectangle.
    Crate,
    /// A long, thin rectangle.
    Plank,
    /// A right triangle, with its right angle at the bottom left.
    Wedge,
    /// A disc.
    Drum,
}

impl Shape {
    const ALL: [Self; 4] = [Self::Crate, Self::Plank, Self::Wedge, Self::Drum];

    fn name(self) -> &'static str {
        ["crate", "plank", "wedge", "drum"][self as usize]
    }

    /// The share of its bounding box that it fills.
    pub fn fill(self) -> f64 {
        match self {
            Self::Crate | Self::Plank => 1.0,
            Self::Wedge => 0.5,
            Self::Drum => std::f64::consts::FRAC_PI_4,
        }
    }
}

/// What a piece is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Material {
    /// Light, and grips well.
    Wood,
    /// Slides at the least tilt.
    Ice,
    /// Shatters under too much load.
    Glass,
    /// Heavy, and grips best.
    Stone,
    /// The densest in a yard.
    Steel,
    /// Only prizes are made of it.
    Gold,
}

impl Material {
    pub(super) const ALL: [Self; 6] = [Self::Wood, Self::Ice, Self::Glass, Self::Stone, Self::Steel, Self::Gold];

    pub(super) fn name(self) -> &'static str {
        ["wood", "ice", "glass", "stone", "steel", "gold"][self as usize]
    }

    /// Kilograms in a square metre of side view.
    pub fn density(self) -> f64 {
        [300.0, 450.0, 600.0, 650.0, 950.0, 1300.0][self as usize]
    }

    /// Its coefficient of friction. Of two things that touch, the lower counts.
    pub fn friction(self) -> f64 {
        [0.7, 0.08, 0.4, 0.8, 0.35, 0.5][self as usize]
    }
}

/// A material and a shape, written as two words: `steel crate`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Kind {
    /// What it is made of.
    pub material: Material,
    /// Its form.
    pub shape: Shape,
}

impl From<Kind> for String {
    fn from(kind: Kind) -> Self {
        [kind.material.name(), kind.shape.name()].join(" ")
    }
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(words: String) -> Result<Self, String> {
        let read = |(material, shape)| {
            let material = Material::ALL.into_iter().find(|known| known.name() == material)?;
            Some(Self { material, shape: Shape::ALL.into_iter().find(|known| known.name() == shape)? })
        };
        words.split_once(' ').and_then(read).ok_or_else(|| format!("no piece is a {words}"))
    }
}

/// One drawn piece. Each side has its own copy of a yard piece; there is only one of a prize.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    /// Its name in orders, such as `p7`.
    pub id: String,
    /// Its material and shape.
    pub kind: Kind,
    /// Its width before any turn, in metres.
    pub w: f64,
    /// Its height before any turn, in metres.
    pub h: f64,
    /// Its mass.
    pub kg: u32,
}

impl Piece {
    /// How it is named in events.
    pub(super) fn title(&self) -> String {
        format!("{} ({}, {} kg)", self.id, String::from(self.kind), self.kg)
    }

    /// Its outline around the middle of its bounding box.
    pub(super) fn outline(&self) -> SharedShape {
        let (x, y) = (self.w as f32 / 2.0, self.h as f32 / 2.0);
        match self.kind.shape {
            Shape::Crate | Shape::Plank => SharedShape::cuboid(x, y),
            Shape::Drum => SharedShape::ball(x),
            Shape::Wedge => {
                SharedShape::convex_polyline(vec![Vector::new(-x, -y), Vector::new(x, -y), Vector::new(-x, y)])
                    .expect("a wedge has an area")
            }
        }
    }
}
