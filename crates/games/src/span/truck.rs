//! A truck: one rigid body on two sprung axles, which press on the deck as hard as it presses on them.

use super::rules::{GRAVITY, RUN_UP, SPEED, WHEELBASE};
use super::structure::{MEETS_ROCK, Structure};
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

/// The body's length and height.
pub const BODY: [f32; 2] = [4.4, 1.4];
/// From the road up to the middle of the body, at rest.
pub const RIDE: f32 = 1.2;
/// The suspension's natural frequency, in radians a second.
const BOUNCE: f32 = 7.0;
const DAMPING_RATIO: f32 = 0.7;
/// A wheel further than this under a surface has fallen past it.
const TRAVEL: f32 = 0.8;

#[derive(Serialize, Deserialize)]
pub struct Truck {
    pub tonnes: f64,
    pub body: RigidBodyHandle,
}

impl Truck {
    /// A truck at full speed on the left bank.
    pub fn arrive(world: &mut PhysicsWorld, tonnes: f64) -> Self {
        let body = RigidBodyBuilder::dynamic()
            .translation(Vector::new(-RUN_UP as f32, RIDE))
            .linvel(Vector::new(SPEED as f32, 0.0))
            .can_sleep(false);
        let shape = ColliderBuilder::cuboid(BODY[0] / 2.0, BODY[1] / 2.0).mass(tonnes as f32 * 1000.0);
        Self { tonnes, body: world.insert(body, shape.collision_groups(MEETS_ROCK)).0 }
    }

    /// Applies this tick's forces between each axle and what it stands on. Returns the level of the lower of those
    /// two surfaces, or `None` if an axle has nothing under it.
    pub fn bear_down(&self, bridge: &mut Structure, width: f32) -> Option<f32> {
        bridge.world.bodies[self.body].reset_forces(false);
        bridge.world.bodies[self.body].reset_torques(false);
        let [rear, front] = [-0.5, 0.5].map(|end| self.press(bridge, width, end * WHEELBASE as f32));
        Some(rear?.min(front?))
    }

    fn press(&self, bridge: &mut Structure, width: f32, axle: f32) -> Option<f32> {
        let body = &bridge.world.bodies[self.body];
        let wheel = *body.position() * Vector::new(axle, -RIDE);
        let footing = bridge.footing(wheel.x);
        let on_bank = wheel.x < 0.0 || wheel.x >= width;
        let surface = if on_bank { 0.0 } else { footing.as_ref()?.height };
        let squeeze = surface - wheel.y;
        if squeeze > TRAVEL || body.rotation().re < 0.7 {
            return None;
        }
        // The damper works against the body's own rise and fall: against the deck's, it would shake a light joint.
        let damper = 2.0 * DAMPING_RATIO * BOUNCE * body.velocity_at_point(wheel).y;
        let spring = GRAVITY as f32 + BOUNCE * BOUNCE * squeeze;
        let lift = if spring > 0.0 { (spring - damper).clamp(0.0, 3.0 * GRAVITY as f32) } else { 0.0 };
        let force = Vector::new(0.0, lift * self.tonnes as f32 * 1000.0 / 2.0);
        bridge.world.bodies[self.body].add_force_at_point(force, wheel, false);
        for (joint, share) in footing.iter().filter(|_| !on_bank).flat_map(|footing| footing.shares) {
            bridge.world.bodies[joint].add_force(-force * share, false);
        }
        Some(surface)
    }
}
