//! The solid parts of a flight, seen from the side: x runs from the top gate towards the sea.

use super::barge::Manifest;
use super::draw::Site;
use super::gate::Gate;
use super::rules::*;
use crate::physics;
use rapier2d::prelude::*;

pub const GRAVITY: f32 = 9.81;
/// A gate and its sill are this thick.
pub const GATE_THICKNESS: f32 = 0.5;
/// The gates stand this far above the top sill, clear of the fullest reservoir.
const GATE_TOP: f64 = 6.0;
/// Wet timber on slimy stone: a barge that is pressed against a sill still rises with the water.
const FRICTION: f32 = 0.03;

/// The bed of each basin. The outer two are deep enough for any barge at any level.
pub fn floors(site: &Site) -> [f64; 4] {
    let [top, middle, bottom] = site.sills();
    [top - 3.0, middle - 1.5, bottom - 1.5, bottom - 3.0]
}

/// The middle of a basin, where barges lie.
pub fn berth(basin: usize) -> f32 {
    (basin as f32 - 0.5) * CHAMBER_LENGTH
}

/// The basin that holds this point.
pub fn basin_at(x: f32) -> usize {
    Gate::ALL.iter().filter(|gate| x > gate.x()).count()
}

/// A world with the beds, sills and gates, and each gate's collider.
pub fn build(site: &Site) -> (PhysicsWorld, [ColliderHandle; 3]) {
    let mut world = physics::world(GRAVITY);
    // Nothing is stacked or jointed, so one pass solves it.
    world.integration_parameters.num_solver_iterations = 1;
    let mut block = |x: f32, width: f32, low: f64, high: f64| {
        let shape = ColliderBuilder::cuboid(width / 2.0, (high - low) as f32 / 2.0).friction(FRICTION);
        world.insert_collider(shape.translation(Vector::new(x, (high + low) as f32 / 2.0)), None)
    };
    for (basin, floor) in floors(site).into_iter().enumerate() {
        block(berth(basin), CHAMBER_LENGTH, -6.0, floor);
    }
    let gates = Gate::ALL.map(|gate| {
        let sill = site.sills()[gate as usize];
        block(gate.x(), GATE_THICKNESS, -6.0, sill);
        block(gate.x(), GATE_THICKNESS, sill, site.lift + GATE_TOP)
    });
    (world, gates)
}

/// Floats a barge outside its first gate. The body's origin is the middle of its keel.
pub fn launch(world: &mut PhysicsWorld, manifest: &Manifest, level: f64) -> (RigidBodyHandle, ColliderHandle) {
    let keel = Vector::new(berth(manifest.role.outside()), (level - manifest.draught()) as f32);
    let body = RigidBodyBuilder::dynamic().translation(keel).lock_rotations().can_sleep(false);
    // Barges never meet: each way has its own side of a chamber, and none sets out for a berth that is taken.
    let groups = InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(Group::GROUP_1);
    let hull = ColliderBuilder::cuboid(BARGE_LENGTH / 2.0, BARGE_HEIGHT / 2.0)
        .translation(Vector::new(0.0, BARGE_HEIGHT / 2.0))
        .collision_groups(groups)
        .friction(FRICTION)
        .mass(manifest.mass());
    world.insert(body, hull)
}
