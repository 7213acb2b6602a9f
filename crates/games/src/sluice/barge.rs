//! A barge: what it carries, the forces on it, and what costs it cargo.

use super::gate::Gate;
use super::masonry::{self, GATE_THICKNESS, GRAVITY};
use super::role::Role;
use super::rules::*;
use super::water::Water;
use engine::{Tick, ticks};
use rapier2d::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle, Vector};
use serde::{Deserialize, Serialize};

/// A running paddle tilts the water, which speeds a loose barge up by this much for each unit of flow.
const SURGE: f32 = 3.0;
/// The most that the lines pull, whether towing or mooring.
const LINE_FORCE: f32 = SURGE * LINES_HOLD as f32;
/// The crew brakes at a rate that the lines can give the heaviest barge.
const BRAKING: f32 = 1.6;
/// How quickly the crew corrects its speed, per second.
const HANDLING: f32 = 8.0;
/// A blow that changes a barge's speed by this much shifts its cargo.
const HARD_KNOCK: f32 = 0.25;
/// One surge costs cargo once, however the barge bounces.
const SHAKEN: Tick = ticks(5.0);

/// What is known of a barge at the end where it waits.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Manifest {
    /// The keeper who may admit it.
    pub role: Role,
    pub number: usize,
    pub tonnes: f64,
    /// Square metres of hull at the waterline.
    pub waterplane: f64,
    pub arrives: Tick,
    pub leaves: Tick,
}

impl Manifest {
    pub fn id(&self) -> String {
        self.role.barge_id(self.number)
    }

    pub fn mass(&self) -> f32 {
        (HULL + self.tonnes) as f32
    }

    /// A cubic metre of water weighs a tonne.
    pub fn draught(&self) -> f64 {
        (HULL + self.tonnes) / self.waterplane
    }
}

/// What cost a barge cargo.
pub enum Mishap {
    Knock,
    Grounding,
}

/// A barge that has been admitted.
#[derive(Serialize, Deserialize)]
pub struct Barge {
    pub manifest: Manifest,
    pub body: RigidBodyHandle,
    pub hull: ColliderHandle,
    /// The basin that it lies in or is making for.
    pub basin: usize,
    /// The gate that it has yet to clear on its way there.
    pub passing: Option<Gate>,
    /// How long it has been aground, since it last dumped cargo.
    pub aground: Option<Tick>,
    /// Ticks left of the shock of hitting a gate.
    pub shaken: Tick,
}

impl Barge {
    /// A barge on its way in through its keeper's gate.
    pub fn admit(manifest: Manifest, world: &mut PhysicsWorld, water: &Water) -> Self {
        let role = manifest.role;
        let (body, hull) = masonry::launch(world, &manifest, water.levels[role.outside()]);
        Self { manifest, body, hull, basin: role.chamber(), passing: Some(role.gate()), aground: None, shaken: 0 }
    }

    pub fn keel(&self, world: &PhysicsWorld) -> Vector {
        world.bodies[self.body].translation()
    }

    /// The next gate on its way and the basin beyond, unless it is leaving the flight.
    pub fn ahead(&self) -> Option<(Gate, usize)> {
        match (self.manifest.role, self.basin) {
            (Role::Upper, 1..=2) => Some((Gate::ALL[self.basin], self.basin + 1)),
            (Role::Lower, 1..=2) => Some((Gate::ALL[self.basin - 1], self.basin - 1)),
            _ => None,
        }
    }

    /// Whether it lies in this basin or has yet to get clear of it.
    pub fn takes_up(&self, basin: usize) -> bool {
        self.basin == basin || self.passing.is_some_and(|gate| (gate as usize..=gate as usize + 1).contains(&basin))
    }

    pub fn is_in_the_way(&self, gate: Gate, world: &PhysicsWorld) -> bool {
        self.passing == Some(gate) || (self.keel(world).x - gate.x()).abs() < (BARGE_LENGTH + GATE_THICKNESS) / 2.0
    }

    /// Sets this tick's forces: buoyancy, the surge, and the lines that work it towards its berth.
    pub fn bear(&self, world: &mut PhysicsWorld, water: &Water) {
        let body = &mut world.bodies[self.body];
        let (keel, speed, mass) = (body.translation(), body.linvel(), self.manifest.mass());
        let basin = masonry::basin_at(keel.x);

        let immersed = (water.levels[basin] as f32 - keel.y).clamp(0.0, BARGE_HEIGHT);
        let stiffness = GRAVITY * self.manifest.waterplane as f32;
        let damping = if immersed > 0.0 { 2.0 * (stiffness * mass).sqrt() } else { 0.0 };
        let lift = stiffness * immersed + damping * (water.rising[basin] as f32 - speed.y);

        let flow = if (1..=2).contains(&basin) { water.flows[basin - 1] + water.flows[basin] } else { 0.0 };
        let surge = SURGE * mass * flow as f32;
        let gap = masonry::berth(self.basin) - keel.x;
        let wanted = (2.0 * BRAKING * gap.abs()).sqrt().min(2.0 * gap.abs()).min(BARGE_SPEED).copysign(gap);
        let lines = (mass * HANDLING * (wanted - speed.x) - surge).clamp(-LINE_FORCE, LINE_FORCE);

        body.reset_forces(false);
        body.add_force(Vector::new(surge + lines, lift), true);
    }

    /// Reads the last step's contacts, and throws cargo overboard if they call for it.
    pub fn suffer(&mut self, world: &mut PhysicsWorld) -> Option<Mishap> {
        let blow: Vector = world.contact_pairs_with(self.hull).map(|pair| pair.total_impulse().abs()).sum();
        let is_held = if self.passing.is_some() { blow != Vector::ZERO } else { blow.y > blow.x };
        let is_stuck = is_held && world.bodies[self.body].linvel().x.abs() < 0.5;
        self.aground = is_stuck.then(|| self.aground.unwrap_or(0) + 1);
        self.shaken = self.shaken.saturating_sub(1);

        let (mishap, loss) = if self.aground == Some(AGROUND) {
            self.aground = Some(0);
            (Mishap::Grounding, GROUNDING_LOSS)
        } else if self.passing.is_none() && self.shaken == 0 && blow.x > HARD_KNOCK * self.manifest.mass() {
            self.shaken = SHAKEN;
            (Mishap::Knock, KNOCK_LOSS)
        } else {
            return None;
        };
        let lost = (self.manifest.tonnes * loss).ceil();
        self.manifest.tonnes -= lost;
        world.colliders[self.hull].set_mass(self.manifest.mass());
        (lost > 0.0).then_some(mishap)
    }
}
