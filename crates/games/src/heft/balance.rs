//! The beam, its two pans and the pieces on them, as rigid bodies.

use super::rules::{
    BEAM_LENGTH, BEAM_STOP_DEGREES, GRAVITY, HANG, PAN_FRICTION, PAN_KG, PAN_THICKNESS, PAN_WIDTH, PIVOT_HEIGHT,
};
use super::{Piece, Shape};
use crate::physics::{self, DT};
use engine::{Seat, Tick, ticks};
use rapier2d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

const BEAM_KG: f32 = 900.0;
/// A spring at the pivot, in N·m a radian, makes the beam's angle show the lead.
const BEAM_SPRING: f32 = 3.0e6;
const BEAM_DAMPER: f32 = 2.2e6;
const HINGE_DAMPER: f32 = 7.0e4;
/// A deck with its hangers, in kg·m². A bare deck's is so low that it shivers under a heavy pile, and the pile creeps.
const PAN_INERTIA: f32 = 3000.0;
/// Stands in for rolling resistance: without it a drum in a hollow never rests.
const DRUM_DAMPING: f32 = 1.5;
/// The balance is at rest once no body has moved faster than this, in m/s or rad/s, for `CALM`.
const STILL_SPEED: f32 = 0.01;
const CALM: Tick = ticks(0.5);
/// Keeps a piece that is set down from starting inside what it rests on.
const CLEARANCE: f32 = 0.004;
/// A piece that is set down hands this much of its weight from the cable to the pan in each tick.
const EASING: f32 = 1.0 / 45.0;
/// Bodies this close count as touching.
const TOUCH: f32 = 0.02;

/// Which way from the pivot a seat's pan hangs.
pub fn outward(seat: Seat) -> f32 {
    [-1.0, 1.0][seat]
}

#[derive(Serialize, Deserialize)]
pub struct Balance {
    pub world: PhysicsWorld,
    beam: RigidBodyHandle,
    /// A pan's origin is the middle of its deck.
    pans: [RigidBodyHandle; 2],
    /// Pieces whose weight is still partly on a cable.
    easing: Vec<RigidBodyHandle>,
    /// Ticks since anything last moved, came or went.
    calm: Tick,
}

impl Balance {
    pub fn new() -> Self {
        let mut world = physics::world(GRAVITY);
        world.integration_parameters.num_solver_iterations = 8;
        world.integration_parameters.num_internal_stabilization_iterations = 2;
        // Recycled contacts lag behind a tilting deck, and leave a pan short of its true tilt.
        world.integration_parameters.contact_recycling = false;
        let pivot = Vector::new(0.0, PIVOT_HEIGHT);
        let post = world.insert_body(RigidBodyBuilder::fixed().translation(pivot));
        let rod = MassProperties::new(Vector::ZERO, BEAM_KG, BEAM_KG * BEAM_LENGTH * BEAM_LENGTH / 12.0);
        let beam = world.insert_body(movable().translation(pivot).additional_mass_properties(rod));
        let stop = BEAM_STOP_DEGREES.to_radians();
        world.insert_impulse_joint(post, beam, RevoluteJointBuilder::new().limits([-stop, stop]));

        let pans = [0, 1].map(|seat| {
            let (end, hang) = (Vector::new(outward(seat) * BEAM_LENGTH / 2.0, 0.0), Vector::new(0.0, HANG as f32));
            let deck = ColliderBuilder::cuboid(PAN_WIDTH as f32 / 2.0, PAN_THICKNESS / 2.0)
                .translation(Vector::new(0.0, -PAN_THICKNESS / 2.0))
                .mass_properties(MassProperties::new(Vector::ZERO, PAN_KG as f32, PAN_INERTIA))
                .friction(PAN_FRICTION);
            let (pan, _) = world.insert(movable().translation(pivot + end - hang), deck);
            world.insert_impulse_joint(beam, pan, RevoluteJointBuilder::new().local_anchor1(end).local_anchor2(hang));
            pan
        });
        Self { world, beam, pans, easing: Vec::new(), calm: 0 }
    }

    /// Whether everything has come to rest, so that a step would change nothing.
    pub fn is_still(&self) -> bool {
        self.calm >= CALM
    }

    pub fn step(&mut self) {
        self.spring_and_damp();
        self.easing.retain(|&body| {
            let Some(body) = self.world.bodies.get_mut(body) else { return false };
            body.set_gravity_scale((body.gravity_scale() + EASING).min(1.0), true);
            body.gravity_scale() < 1.0
        });
        self.world.step();
        let is_slow = |body: &RigidBody| body.linvel().length().max(body.angvel().abs()) < STILL_SPEED;
        let is_calm = self.easing.is_empty() && self.world.bodies.iter().all(|(_, body)| is_slow(body));
        self.calm = if is_calm { self.calm + 1 } else { 0 };
    }

    /// Torques, because joint motors this stiff do not converge: they hold a loaded pan a fifth short of its true tilt.
    fn spring_and_damp(&mut self) {
        let [left, right] = self.pans.map(|pan| (pan, 0.0, HINGE_DAMPER));
        for (body, spring, damper) in [(self.beam, BEAM_SPRING, BEAM_DAMPER), left, right] {
            let body = &mut self.world.bodies[body];
            let torque = -spring * body.rotation().im - damper * body.angvel();
            body.reset_torques(false);
            body.add_torque(torque, false);
        }
    }

    pub fn beam(&self) -> &Pose {
        self.pose(self.beam)
    }

    pub fn pan(&self, seat: Seat) -> &Pose {
        self.pose(self.pans[seat])
    }

    pub fn pose(&self, body: RigidBodyHandle) -> &Pose {
        self.world.bodies[body].position()
    }

    /// A body's pose as measured from the middle of a deck.
    pub fn pose_on(&self, seat: Seat, body: RigidBodyHandle) -> Pose {
        self.pan(seat).inv_mul(self.pose(body))
    }

    /// The height above the deck of the highest point of `pile`.
    pub fn top(&self, seat: Seat, pile: impl Iterator<Item = RigidBodyHandle>) -> f32 {
        pile.map(|body| self.collider(body).shape().compute_aabb(&self.pose_on(seat, body)).maxs.y).fold(0.0, f32::max)
    }

    /// The height of `pile` at `x` along the deck.
    pub fn height_at(&self, seat: Seat, pile: impl Iterator<Item = RigidBodyHandle>, x: f32) -> f32 {
        const ABOVE: f32 = 12.0;
        let ray = Ray::new(Vector::new(x, ABOVE), Vector::NEG_Y);
        pile.filter_map(|body| self.collider(body).shape().cast_ray(&self.pose_on(seat, body), &ray, ABOVE, true))
            .fold(0.0, |height, fall| height.max(ABOVE - fall))
    }

    /// The height at which `outline`, lowered at `x`, first meets `pile` or the level of the deck.
    pub fn landing(
        &self,
        seat: Seat,
        pile: impl Iterator<Item = RigidBodyHandle> + Clone,
        outline: &SharedShape,
        x: f32,
        turn: f32,
    ) -> f32 {
        let on_deck = -outline.compute_aabb(&Pose::new(Vector::ZERO, turn)).mins.y;
        let above = self.top(seat, pile.clone()) + on_deck + 0.1;
        let start = Pose::new(Vector::new(x, above), turn);
        let meets = |body| {
            let (pose, shape) = (self.pose_on(seat, body), self.collider(body).shape());
            let options = ShapeCastOptions::with_max_time_of_impact(above);
            cast_shapes(&start, Vector::NEG_Y, &**outline, &pose, Vector::ZERO, shape, options).ok().flatten()
        };
        pile.filter_map(meets).fold(on_deck, |height, hit| height.max(above - hit.time_of_impact)) + CLEARANCE
    }

    /// Lets a piece go, moving as the pan under it does.
    pub fn release(&mut self, seat: Seat, piece: &Piece, pose: Pose) -> RigidBodyHandle {
        let pan = &self.world.bodies[self.pans[seat]];
        let body = movable()
            .pose(pose)
            .linvel(pan.velocity_at_point(pose.translation))
            .angvel(pan.angvel())
            .angular_damping(if piece.kind.shape == Shape::Drum { DRUM_DAMPING } else { 0.0 })
            // A dropped piece covers more than a plank's thickness in a tick.
            .soft_ccd_prediction(0.5);
        let collider = ColliderBuilder::new(piece.outline())
            .mass(piece.kg as f32)
            .friction(piece.kind.material.friction() as f32)
            .friction_combine_rule(CoefficientCombineRule::Min);
        self.calm = 0;
        self.world.insert(body, collider).0
    }

    /// Hands a released piece's weight over by degrees, so that it jolts neither pan.
    pub fn ease(&mut self, body: RigidBodyHandle) {
        self.world.bodies[body].set_gravity_scale(0.1, true);
        self.easing.push(body);
    }

    pub fn remove(&mut self, body: RigidBodyHandle) {
        self.world.remove_body(body);
        self.calm = 0;
    }

    /// The kilograms that pressed down on a body in the last step.
    pub fn load_on(&self, body: RigidBodyHandle) -> f32 {
        let own = self.world.bodies[body].colliders()[0];
        let downward = |pair: &ContactPair| pair.total_impulse().y * if pair.collider1 == own { 1.0 } else { -1.0 };
        let impulse: f32 = self.world.narrow_phase.contact_pairs_with(own).map(|pair| downward(pair).max(0.0)).sum();
        impulse / DT / GRAVITY
    }

    /// The pan, and every body that touches it directly or through others.
    pub fn borne_by(&self, seat: Seat) -> Vec<RigidBodyHandle> {
        let mut borne = vec![self.pans[seat]];
        let mut next = 0;
        while let Some(&body) = borne.get(next) {
            let pairs = self.world.narrow_phase.contact_pairs_with(self.world.bodies[body].colliders()[0]);
            for pair in pairs.filter(|pair| pair.find_deepest_contact().is_some_and(|(_, point)| point.dist < TOUCH)) {
                for collider in [pair.collider1, pair.collider2] {
                    let other = self.world.colliders.get(collider).and_then(Collider::parent);
                    borne.extend(other.filter(|other| !borne.contains(other)));
                }
            }
            next += 1;
        }
        borne
    }

    fn collider(&self, body: RigidBodyHandle) -> &Collider {
        &self.world.colliders[self.world.bodies[body].colliders()[0]]
    }
}

/// The whole world rests at once, by not being stepped. rapier's own sleep is off, because a contact that wakes
/// reports twice its load for a step, which would shatter glass.
fn movable() -> RigidBodyBuilder {
    RigidBodyBuilder::dynamic().can_sleep(false)
}

/// A pose's turn in degrees, anticlockwise.
pub fn degrees(pose: &Pose) -> f32 {
    libm::atan2f(pose.rotation.im, pose.rotation.re).to_degrees()
}
