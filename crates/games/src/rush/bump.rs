//! The physics step, and what a hard bump does to a cart's cargo.

use super::floor::Point;
use super::parcel::{Parcel, Place};
use super::rules::*;
use super::{Rush, depot};
use engine::{Audience, Events, Seat};

/// How far a spilt parcel slides: out of its cart's reach.
const THROW: f32 = 2.5;

impl Rush {
    /// Steps the world. A cart that the other has jolted hard enough loses a parcel.
    pub(super) fn move_bodies(&mut self, events: &mut Events) {
        let velocities = |game: &Self| [0, 1].map(|seat| game.world.bodies[game.carts[seat].body].linvel());
        let before = velocities(self);
        self.world.step();
        let contact = self.world.narrow_phase.contact_pair(self.carts[0].bumper, self.carts[1].bumper);
        if contact.is_some_and(|pair| pair.has_any_active_contact()) {
            for (seat, after) in velocities(self).into_iter().enumerate() {
                if after.distance(before[seat]) >= SPILL_JOLT {
                    self.spill(seat, (after - before[seat]).normalize(), events);
                }
            }
        }
    }

    /// The parcel leaves sideways to the jolt, where neither cart is heading, and on the side with more room.
    fn spill(&mut self, seat: Seat, jolt: Point, events: &mut Events) {
        let Some(parcel) = self.carts[seat].cargo.pop() else { return };
        self.carts[seat].weigh(&mut self.world);
        let at = self.position(seat);
        let exit = |side: Point| self.floor.standing_room(at + side * (CART_RADIUS + 2.0 * PARCEL_HALF));
        let (left, right) = (jolt.perp(), -jolt.perp());
        let side = if exit(left).distance(at) + 0.01 >= exit(right).distance(at) { left } else { right };
        let from = exit(side);
        let body = depot::slide(&mut self.world, parcel.kg, from, from + side * THROW);
        events.alert(Audience::Everyone, format!("A bump knocked {} off {}'s cart.", parcel.tag, ROLES[seat]));
        self.parcels.push(Parcel { place: Place::Floor(body), ..parcel });
    }
}
