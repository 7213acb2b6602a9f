//! A car in a world of its own: a rigid body that its springs and tyres push, and that hits the road when they fail.
//!
//! A wheel is a probe along its strut rather than a body: at half a metre a step, a rolling disc would trip on every
//! joint of the ground's outline. The body's mass is 1, so forces read as accelerations.

use super::driver::Pedals;
use super::road::{Feature, Ground, Road};
use super::rules::*;
use crate::physics;
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

/// The body's outline about its centre of mass, anticlockwise. Its floor meets the road as the springs run out.
pub(super) const OUTLINE: [[f32; 2]; 8] =
    [[-1.5, -FLOOR], [1.5, -FLOOR], [2.05, -0.15], [2.0, 0.15], [0.4, 0.8], [-1.1, 0.8], [-1.95, 0.3], [-2.0, -0.15]];
const FLOOR: f32 = 0.45;
/// How far the rear and front axles are ahead of the centre of mass.
pub(super) const AXLES: [f32; 2] = [-WHEELBASE as f32 / 2.0, WHEELBASE as f32 / 2.0];
/// How far below the centre of mass a hub is when it hangs free.
pub(super) const HANG: f32 = FLOOR + (TRAVEL - WHEEL_RADIUS) as f32;
const INERTIA: f32 = 1.7;
const BODY_FRICTION: f32 = 0.7;

/// The springs' natural frequency, in radians a second.
const OMEGA: f32 = std::f32::consts::TAU * BOUNCE as f32;
/// Of one axle.
const STIFFNESS: f32 = OMEGA * OMEGA / 2.0;
/// Of one axle: 40% of critical.
const DAMPING: f32 = 0.4 * OMEGA;
const SAG: f32 = GRAVITY as f32 / (2.0 * STIFFNESS);
/// More than the driver counts on, which leaves some in hand for a slope.
const BRAKES: f32 = 8.0;
/// The most that the driver can pitch a flying car, in rad/s².
const NUDGE: f32 = 3.0;

/// The rate at which past blows cease to count, per second.
const STRAIN_FADE: f32 = 4.0;
/// A feature's outline is put in the world when the car is this near.
const NEAR: f64 = 6.0;

#[derive(Serialize, Deserialize)]
pub(super) struct Car {
    world: PhysicsWorld,
    body: RigidBodyHandle,
    /// The one raised feature in the world, by its first metre.
    laid: Option<(f64, ColliderHandle)>,
    /// How far each spring is pressed in; 0 for a wheel in the air.
    pub pressed: [f32; 2],
    /// The velocity that recent blows to the body have added up to.
    pub strain: f32,
}

/// A wheel on the ground.
struct Footing {
    at: Vector,
    normal: Vector,
    pressed: f32,
    load: f32,
    ground: Ground,
}

impl Car {
    /// A car at rest on its springs, on level ground at `metre`.
    pub fn new(metre: f64) -> Self {
        let mut world = physics::world(GRAVITY as f32);
        world.integration_parameters.num_solver_iterations = 2;
        // The body is far thicker than it can sink in one step, so it needs no sweeps.
        world.integration_parameters.max_ccd_substeps = 0;
        let half_length = ROAD_LENGTH as f32 / 2.0;
        let level = ColliderBuilder::cuboid(half_length + 500.0, 10.0).translation(Vector::new(half_length, -10.0));
        world.insert_collider(level.friction(BODY_FRICTION), None);

        let hull = ColliderBuilder::convex_polyline(OUTLINE.map(Vector::from).into()).expect("the outline is convex");
        let (body, _) = world.insert(
            RigidBodyBuilder::dynamic()
                .translation(Vector::new(metre as f32, FLOOR + TRAVEL as f32 - SAG))
                .can_sleep(false),
            hull.mass_properties(MassProperties::new(Vector::ZERO, 1.0, INERTIA)).friction(BODY_FRICTION),
        );
        Self { world, body, laid: None, pressed: [SAG; 2], strain: 0.0 }
    }

    pub fn body(&self) -> &RigidBody {
        &self.world.bodies[self.body]
    }

    pub fn metre(&self) -> f64 {
        self.body().translation().x.into()
    }

    /// Negative while it rolls back.
    pub fn speed(&self) -> f64 {
        let velocity = self.body().linvel();
        velocity.length().copysign(velocity.x).into()
    }

    /// How fast it is nearing the ground under the axle that is closer to it, measured square to that ground.
    pub fn closing_speed(&self, road: &Road) -> f64 {
        let [rear, front] = AXLES.map(|axle| {
            let hub = self.hub(axle);
            let ground = road.ground(hub.x.into());
            (f64::from(hub.y) - ground.height, -self.body().linvel().dot(normal(&ground)))
        });
        (if rear.0 < front.0 { rear.1 } else { front.1 }).into()
    }

    /// Where the hub on this axle is when it hangs free.
    fn hub(&self, axle: f32) -> Vector {
        self.body().translation() + *self.body().rotation() * Vector::new(axle, -HANG)
    }

    pub fn is_flying(&self) -> bool {
        self.pressed == [0.0; 2]
    }

    pub fn is_overturned(&self) -> bool {
        self.body().rotation().re < 0.0
    }

    pub fn fingerprint(&self) -> Vec<[u32; 7]> {
        physics::fingerprint(&self.world)
    }

    /// Plays one tick: in one step while the car cruises on the level, and otherwise in two.
    pub fn roll(&mut self, road: &Road, pedals: Pedals) {
        let metre = self.metre();
        let mut near = road.ahead(metre - NEAR).iter().take_while(|feature| feature.from < metre + NEAR);
        let raised = near.find(|feature| !feature.shape.is_level());
        self.lay(raised);
        let steps = if raised.is_some() || self.pressed.contains(&0.0) { 2 } else { 1 };
        for _ in 0..steps {
            self.step(road, pedals, physics::DT / steps as f32);
        }
    }

    fn lay(&mut self, feature: Option<&Feature>) {
        if self.laid.map(|(from, _)| from) == feature.map(|feature| feature.from) {
            return;
        }
        if let Some((_, old)) = self.laid.take() {
            self.world.remove_collider(old);
        }
        self.laid = feature.map(|feature| {
            // Right to left makes the side below solid.
            let points = feature.profile().rev().map(|(x, y)| Vector::new(x as f32, y as f32)).collect();
            let outline = ColliderBuilder::oriented_polyline(points, None).friction(BODY_FRICTION);
            (feature.from, self.world.insert_collider(outline, None))
        });
    }

    fn step(&mut self, road: &Road, pedals: Pedals, dt: f32) {
        let footings = AXLES.map(|axle| self.footing(road, axle));
        self.pressed = footings.each_ref().map(|footing| footing.as_ref().map_or(0.0, |footing| footing.pressed));
        let (force, torque) =
            if self.is_flying() { (Vector::ZERO, self.nudge(pedals)) } else { self.tyres(&footings, pedals, dt) };

        let body = &mut self.world.bodies[self.body];
        body.reset_forces(false);
        body.reset_torques(false);
        body.add_force(force, false);
        body.add_torque(torque, false);
        let unhindered = body.linvel() + (force + self.world.gravity) * dt;
        self.world.integration_parameters.dt = dt;
        self.world.step();
        // Whatever the forces do not explain, the road did to the body.
        self.strain = self.strain * (1.0 - STRAIN_FADE * dt) + self.body().linvel().distance(unhindered);
    }

    /// Where the wheel on this axle meets the road, if it does, and how hard its spring and damper push.
    fn footing(&self, road: &Road, axle: f32) -> Option<Footing> {
        let body = self.body();
        let up = *body.rotation() * Vector::Y;
        let hub = self.hub(axle);
        let ground = road.ground(hub.x.into());
        let normal = normal(&ground);
        let lean = up.dot(normal);
        let sunk = WHEEL_RADIUS as f32 - (hub.y - ground.height as f32) * normal.y;
        // A strut that lies nearly along the ground carries nothing.
        if sunk <= 0.0 || lean < 0.5 {
            return None;
        }
        let pressed = (sunk / lean).min(TRAVEL as f32);
        let at = hub + up * pressed - normal * WHEEL_RADIUS as f32;
        let closing = -body.velocity_at_point(at).dot(normal);
        Some(Footing { at, normal, pressed, load: (STIFFNESS * pressed + DAMPING * closing).max(0.0), ground })
    }

    /// The force and torque from the wheels. The pull is shared by load, and no tyre gives more than its grip.
    fn tyres(&self, footings: &[Option<Footing>; 2], pedals: Pedals, dt: f32) -> (Vector, f32) {
        let body = self.body();
        let total_load = footings.iter().flatten().map(|footing| footing.load).sum::<f32>().max(f32::EPSILON);
        footings.iter().flatten().fold((Vector::ZERO, 0.0), |(force, torque), footing| {
            let forward = -footing.normal.perp();
            let speed = body.linvel().dot(forward);
            let (mud, climb) = (footing.ground.drag as f32 * speed, GRAVITY as f32 * forward.y);
            let wanted = match pedals {
                Pedals::Seek(acceleration) => (acceleration as f32 + mud + climb).clamp(-BRAKES, ENGINE as f32),
                Pedals::Locked => (climb - speed / (4.0 * dt)).clamp(-BRAKES, BRAKES),
            };
            let (share, grip) = (footing.load / total_load, footing.ground.grip as f32 * footing.load);
            let push = footing.normal * footing.load + forward * ((wanted * share).clamp(-grip, grip) - mud * share);
            (force + push, torque + (footing.at - body.translation()).perp_dot(push))
        })
    }

    /// The torque with which the driver levels a flying car, by spinning or braking its wheels.
    fn nudge(&self, pedals: Pedals) -> f32 {
        let body = self.body();
        match pedals {
            Pedals::Seek(_) => INERTIA * (-9.0 * body.rotation().im - 6.0 * body.angvel()).clamp(-NUDGE, NUDGE),
            Pedals::Locked => 0.0,
        }
    }
}

fn normal(ground: &Ground) -> Vector {
    Vector::new(-ground.gradient as f32, 1.0).normalize()
}
