//! A truck's way over a bridge, in a test or in the trial.

use super::Gorge;
use super::design::Design;
use super::rules::{MAX_SAG, RUN_UP};
use super::structure::Structure;
use super::truck::Truck;
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

/// How fast a truck that has been lost comes to a stop, as rapier's linear damping.
const BRAKES: f32 = 0.9;

#[derive(Serialize, Deserialize)]
pub struct Crossing {
    pub bridge: Structure,
    pub truck: Truck,
    width: f32,
    /// The furthest that the road has sunk under a wheel.
    pub sag: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Driving,
    Across,
    /// The road sank too far.
    Sank,
    /// A wheel had no deck under it.
    Fell,
}

impl Crossing {
    pub fn new(gorge: &Gorge, design: &Design, tonnes: f64) -> Self {
        let mut bridge = Structure::erect(gorge, &design.attached(gorge));
        let truck = Truck::arrive(&mut bridge.world, tonnes);
        Self { bridge, truck, width: gorge.width as f32, sag: 0.0 }
    }

    pub fn truck_body(&self) -> &RigidBody {
        &self.bridge.world.bodies[self.truck.body]
    }

    pub fn step(&mut self) -> Progress {
        let road = self.truck.bear_down(&mut self.bridge, self.width);
        self.bridge.step();
        let Some(road) = road else { return Progress::Fell };
        self.sag = self.sag.max(-road);
        if -road > MAX_SAG as f32 {
            Progress::Sank
        } else if self.truck_body().translation().x >= self.width + RUN_UP as f32 {
            Progress::Across
        } else {
            Progress::Driving
        }
    }

    /// Takes the truck away and sends another.
    pub fn send(&mut self, tonnes: f64) {
        self.bridge.world.remove_body(self.truck.body);
        self.truck = Truck::arrive(&mut self.bridge.world, tonnes);
    }

    /// Leaves the truck and the bridge to fall where they will.
    pub fn wreck(&mut self) {
        self.bridge.let_fall();
        self.bridge.world.bodies[self.truck.body].set_linear_damping(BRAKES);
    }
}
