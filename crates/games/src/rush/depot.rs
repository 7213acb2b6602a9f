//! The depot's bodies. It is seen from above, so there is no gravity, and the floor acts as drag.

use super::floor::{Floor, Point, Shelf};
use super::rules::*;
use crate::physics;
use rapier2d::prelude::*;

/// Thick enough that nothing is ever squeezed through.
const WALL: f32 = 4.0;

/// rapier moves a body first and drags it after. A push scaled by this gives the speeds and distances of the rulebook.
pub const AFTER_DRAG: f32 = 1.0 / (1.0 + DRAG * physics::DT);

/// The walls and the shelves.
pub fn build(floor: &Floor) -> PhysicsWorld {
    let mut world = physics::world(0.0);
    let (inner, outer) = (Point::new(HALF_WIDTH, HALF_DEPTH), Point::new(HALF_WIDTH + WALL, HALF_DEPTH + WALL));
    let walls = [
        Shelf { min: -outer, max: Point::new(-inner.x, outer.y) },
        Shelf { min: Point::new(inner.x, -outer.y), max: outer },
        Shelf { min: -outer, max: Point::new(outer.x, -inner.y) },
        Shelf { min: Point::new(-outer.x, inner.y), max: outer },
    ];
    for Shelf { min, max } in walls.iter().chain(&floor.shelves) {
        let half = (*max - *min) / 2.0;
        world.insert_collider(ColliderBuilder::cuboid(half.x, half.y).translation(*min + half).friction(0.0), None);
    }
    world
}

/// An empty cart. It is round and slippery, so that it slides past whatever it cannot push.
pub fn cart(world: &mut PhysicsWorld, at: Point) -> (RigidBodyHandle, ColliderHandle) {
    let body = RigidBodyBuilder::dynamic().translation(at).linear_damping(DRAG).lock_rotations();
    world.insert(body, ColliderBuilder::ball(CART_RADIUS).mass(CART_KG).friction(0.0).restitution(0.3))
}

/// A parcel, thrown just hard enough to stop at `to` if nothing is in its way.
pub fn slide(world: &mut PhysicsWorld, kg: f32, from: Point, to: Point) -> RigidBodyHandle {
    let speed = (to - from) * DRAG * AFTER_DRAG;
    let body = RigidBodyBuilder::dynamic().translation(from).linvel(speed).linear_damping(DRAG).angular_damping(4.0);
    world.insert(body, ColliderBuilder::cuboid(PARCEL_HALF, PARCEL_HALF).mass(kg).friction(0.1)).0
}
