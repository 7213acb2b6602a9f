//! The controller that turns a cart's job into the force of its motor.

use super::Rush;
use super::depot::AFTER_DRAG;
use super::floor::Point;
use super::orders::Job;
use super::rules::*;
use crate::physics::DT;
use engine::{Seat, Tick};

/// Finding a route costs more than the rest of a tick, and a cart moves little in this time.
const REROUTE_EVERY: Tick = 5;
/// How briskly the motor corrects the cart's velocity, per second.
const GAIN: f32 = 8.0;
/// Speed allowed for each metre still to go.
const APPROACH: f32 = 2.5;
/// A rival nearer than this is steered round.
const LOOKOUT: f32 = 3.0;
/// A rival that moves the same way at this many m/s is followed, not passed.
const LEADING: f32 = 0.5;
/// Carts whose centres are this close have met.
const TOUCHING: f32 = 2.0 * CART_RADIUS + 0.02;
/// The gap between two carts' centres when one passes the other.
const BERTH: f32 = 2.0 * CART_RADIUS + 0.3;

impl Rush {
    /// Runs the motor for one tick. A cart without a job coasts to a halt, and can be pushed about.
    pub(super) fn drive(&mut self, seat: Seat) {
        let Some(wanted) = self.wanted_velocity(seat) else { return };
        let cart = &mut self.carts[seat];
        let body = &mut self.world.bodies[cart.body];
        let force = (wanted * DRAG + (wanted - body.linvel()) * GAIN) * (CART_KG + cart.load_kg());
        body.apply_impulse(force.clamp_length_max(MOTOR) * DT * AFTER_DRAG, true);
        if body.linvel().length() > 0.3 {
            cart.facing = body.linvel().normalize();
        }
    }

    fn wanted_velocity(&mut self, seat: Seat) -> Option<Point> {
        if self.carts[seat].pause.is_some() {
            return Some(Point::ZERO);
        }
        let (job, since) = self.carts[seat].job?;
        let (at, goal) = (self.position(seat), self.floor.standing_room(self.destination(job)?));
        if (self.tick - since).is_multiple_of(REROUTE_EVERY) {
            self.carts[seat].via = self.floor.route(at, goal).via;
        }
        let cart = &self.carts[seat];
        let straight = (cart.via.unwrap_or(goal) - at).normalize_or_zero();
        let to_go = at.distance(goal);
        // A `goto` rams, but then works its way past: two equal motors would shove head to head for good.
        let rams = matches!(job, Job::Goto(_)) && at.distance(self.position(1 - seat)) > TOUCHING;
        let heading = if rams { straight } else { self.swerve(seat, straight, to_go) };
        Some(heading * top_speed(cart.load_kg()).min(to_go * APPROACH))
    }

    /// The heading that passes the rival on the nearer side with room, if the rival is in the way.
    fn swerve(&self, seat: Seat, heading: Point, to_go: f32) -> Point {
        let (at, rival) = (self.position(seat), self.position(1 - seat));
        let (ahead, to_left) = (heading.dot(rival - at), heading.perp_dot(rival - at));
        // Two carts that each steered round the other while going the same way would drift off side by side.
        let is_leading = self.world.bodies[self.carts[1 - seat].body].linvel().dot(heading) > LEADING;
        if is_leading || ahead <= 0.0 || ahead > LOOKOUT.min(to_go - CART_RADIUS) || to_left.abs() >= BERTH {
            return heading;
        }
        let left = (rival - at).normalize_or_zero().perp() * BERTH;
        let sides = if to_left >= 0.0 { [rival - left, rival + left] } else { [rival + left, rival - left] };
        let has_room = |side: &Point| self.floor.standing_room(*side).distance(*side) < 0.3;
        sides.into_iter().find(has_room).map_or(heading, |side| (side - at).normalize_or_zero())
    }
}
