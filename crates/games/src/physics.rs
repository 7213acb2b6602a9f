//! What the games share of their use of rapier.

use engine::TICKS_PER_SECOND;
use rapier2d::prelude::*;

/// Seconds in a tick.
pub const DT: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// An empty world that steps one tick at a time. It owns its pipeline, which caches joint indices and so is never shared.
pub fn world(gravity: f32) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.gravity = Vector::new(0.0, -gravity);
    world.integration_parameters.dt = DT;
    world
}

/// The exact pose and motion of every body that can move, for a checksum.
pub fn fingerprint(world: &PhysicsWorld) -> Vec<[u32; 7]> {
    let bits = |body: &RigidBody| {
        let (at, turn, speed) = (body.translation(), body.rotation(), body.linvel());
        [at.x, at.y, turn.re, turn.im, speed.x, speed.y, body.angvel()].map(f32::to_bits)
    };
    world.bodies.iter().map(|(_, body)| body).filter(|body| !body.is_fixed()).map(bits).collect()
}
