//! One crate from the muzzle to its fate. Nothing else in a lane moves meanwhile, so a flight has a world of its own.

use super::ballistics::Shot;
use super::freight::Crate;
use super::rules::*;
use crate::physics::{self, DT};
use engine::{Tick, ticks};
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

/// The radius of the hoop's rim.
pub const RIM: f32 = 0.06;
/// The restitution of a crate on anything hard.
const BOUNCE: f32 = 0.3;
/// The slow turn that the launcher gives a crate, in radians a second.
const SPIN: f32 = -1.5;
/// A crate that is still about after this long has lodged somewhere.
const LONGEST: Tick = ticks(8.0);
/// A crate whose centre is lower than this has a corner on the ground.
const GROUNDED: f32 = 0.75 * CRATE_SIZE as f32;

/// How a flight ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    /// The net closed on it.
    Caught,
    /// It fell short of the hoop.
    Short,
    /// It flew beyond the hoop.
    Long,
    /// It struck the wall.
    Wall,
    /// It struck the hoop's rim.
    Rim,
    /// The net was too tight, and threw it back out.
    Bounced,
    /// The net was too slack, and tore.
    Tore,
    /// The net stopped it harder than it could stand.
    Broke,
}

/// The net's hold on a crate that has come through the hoop: a spring to the place where it entered.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Mesh {
    spring: ImpulseJointHandle,
    entry: Vector,
}

#[derive(Serialize, Deserialize)]
pub struct Flight {
    pub load: Crate,
    /// The furthest that it has stretched the net, in metres.
    pub stretch: f32,
    /// Its hardest jolt so far, in g.
    pub jolt: f32,
    /// The x at which it first came down through the level of the hoop.
    pub came_down: Option<f32>,
    world: PhysicsWorld,
    body: RigidBodyHandle,
    ground: RigidBodyHandle,
    wall: ColliderHandle,
    net_x: f32,
    net_kg: f32,
    mesh: Option<Mesh>,
    /// What has gone wrong. It is the crate's fate unless the net still takes it.
    mishap: Option<Fate>,
    age: Tick,
}

impl Flight {
    pub fn launch(load: Crate, shot: Shot, wall: f64, net_x: f64, net_kg: f64) -> Self {
        let mut world = physics::world(GRAVITY as f32);
        let at = |x: f64, y: f64| Vector::new(x as f32, y as f32);
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        let (half_wall, half_height) = ((WALL.1 - WALL.0) / 2.0, (DECK + wall) / 2.0);
        let mut fix = |shape: ColliderBuilder, x, y| {
            world.insert_collider(shape.translation(at(x, y)).restitution(BOUNCE), Some(ground))
        };
        fix(ColliderBuilder::cuboid(200.0, 2.0), 0.0, -2.0);
        fix(ColliderBuilder::ball(RIM), net_x - HOOP / 2.0, DECK);
        fix(ColliderBuilder::ball(RIM), net_x + HOOP / 2.0, DECK);
        let wall = fix(ColliderBuilder::cuboid(half_wall as f32, half_height as f32), WALL.0 + half_wall, half_height);
        let ((forward, up), half) = (shot.velocity(), CRATE_SIZE as f32 / 2.0);
        let body = RigidBodyBuilder::dynamic().translation(at(0.0, DECK)).linvel(at(forward, up)).angvel(SPIN);
        let shape = ColliderBuilder::cuboid(half, half).mass(load.kg as f32).restitution(BOUNCE);
        let (body, _) = world.insert(body.ccd_enabled(true), shape);
        let (net_x, net_kg) = (net_x as f32, net_kg as f32);
        let (stretch, jolt, came_down, mesh, mishap, age) = (0.0, 0.0, None, None, None, 0);
        Self { load, stretch, jolt, came_down, world, body, ground, wall, net_x, net_kg, mesh, mishap, age }
    }

    pub fn position(&self) -> Vector {
        self.world.bodies[self.body].translation()
    }

    pub fn angle(&self) -> f32 {
        let turn = self.world.bodies[self.body].rotation();
        libm::atan2f(turn.im, turn.re)
    }

    pub fn is_in_net(&self) -> bool {
        self.mesh.is_some()
    }

    pub fn bits(&self) -> Vec<[u32; 7]> {
        physics::fingerprint(&self.world)
    }

    /// Flies one tick, and returns the crate's fate once it is settled.
    pub fn step(&mut self, wind: f64) -> Option<Fate> {
        let body = &mut self.world.bodies[self.body];
        let (from, speed_before) = (body.translation(), body.linvel());
        body.reset_forces(false);
        body.add_force(Vector::new((wind * WIND_PUSH) as f32, 0.0), true);
        self.world.step();
        self.age += 1;

        let (at, speed) = (self.position(), self.world.bodies[self.body].linvel());
        if at.y < GROUNDED || self.age >= LONGEST {
            let is_short = self.came_down.unwrap_or(at.x) < self.net_x;
            return self.mishap.or(Some(if is_short { Fate::Short } else { Fate::Long }));
        }
        if let Some(hit) = self.world.contact_pairs().find(|pair| pair.total_impulse_magnitude() > 0.0) {
            let is_wall = [hit.collider1, hit.collider2].contains(&self.wall);
            self.mishap.get_or_insert(if is_wall { Fate::Wall } else { Fate::Rim });
        }
        // Free fall is no jolt.
        let felt = (speed - speed_before) / DT - self.world.gravity;
        self.jolt = self.jolt.max(felt.length() / GRAVITY as f32);
        if self.jolt > self.load.max_g as f32 {
            return self.mishap.or(Some(Fate::Broke));
        }
        match self.mesh {
            Some(mesh) => return self.strain(mesh, at, speed),
            None => self.pass_hoop(from, at),
        }
        None
    }

    fn pass_hoop(&mut self, from: Vector, at: Vector) {
        let level = DECK as f32;
        if from.y <= level || at.y > level {
            return;
        }
        let x = from.x + (at.x - from.x) * (from.y - level) / (from.y - at.y);
        self.came_down.get_or_insert(x);
        if (x - self.net_x).abs() < HOOP as f32 / 2.0 {
            let mut spring = GenericJointBuilder::new(JointAxesMask::empty()).local_anchor1(at);
            for axis in [JointAxis::LinX, JointAxis::LinY] {
                let stiffness = self.net_kg * STIFFNESS as f32;
                spring = spring.motor_model(axis, MotorModel::ForceBased).motor_position(axis, 0.0, stiffness, 0.0);
            }
            self.mesh =
                Some(Mesh { spring: self.world.insert_impulse_joint(self.ground, self.body, spring), entry: at });
        }
    }

    fn strain(&mut self, mesh: Mesh, at: Vector, speed: Vector) -> Option<Fate> {
        let pull = at - mesh.entry;
        self.stretch = self.stretch.max(pull.length());
        let mishap = if self.stretch > TEAR as f32 {
            Fate::Tore
        } else if self.stretch >= GRIP as f32 {
            return (pull.dot(speed) <= 0.0).then_some(Fate::Caught);
        } else if pull.y > 0.0 {
            Fate::Bounced
        } else {
            return None;
        };
        self.world.remove_impulse_joint(mesh.spring);
        (self.mesh, self.mishap) = (None, Some(mishap));
        None
    }
}
