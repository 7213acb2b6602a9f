//! The three gates.

use super::rules::*;
use engine::Tick;
use rapier2d::prelude::{ColliderHandle, PhysicsWorld};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A gate, with its paddle and its sill.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Gate {
    /// Between the reservoir and the upper chamber.
    Top,
    /// Between the chambers.
    Middle,
    /// Between the lower chamber and the sea.
    Bottom,
}

impl Gate {
    /// From the reservoir to the sea.
    pub const ALL: [Self; 3] = [Self::Top, Self::Middle, Self::Bottom];

    pub(super) fn x(self) -> f32 {
        self as usize as f32 * CHAMBER_LENGTH
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["top", "middle", "bottom"][*self as usize])
    }
}

/// Where a gate is in its swing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GateState {
    /// It holds water back.
    Shut,
    /// It is swinging open.
    Opening,
    /// Barges may pass.
    Open,
    /// It is swinging shut.
    Shutting,
}

/// The moving part of a gate.
#[derive(Serialize, Deserialize)]
pub struct Leaves {
    pub collider: ColliderHandle,
    /// From 0, shut, to `SWING`, open.
    pub swing: Tick,
    pub to_open: bool,
}

impl Leaves {
    pub fn state(&self) -> GateState {
        match (self.to_open, self.swing) {
            (true, SWING) => GateState::Open,
            (true, _) => GateState::Opening,
            (false, 0) => GateState::Shut,
            (false, _) => GateState::Shutting,
        }
    }

    /// Swings for a tick. The gate is solid unless it is wide open.
    pub fn turn(&mut self, world: &mut PhysicsWorld) {
        self.swing = if self.to_open { SWING.min(self.swing + 1) } else { self.swing.saturating_sub(1) };
        let solid = self.state() != GateState::Open;
        if world.colliders[self.collider].is_enabled() != solid {
            world.colliders[self.collider].set_enabled(solid);
        }
    }
}
