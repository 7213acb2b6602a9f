//! What the conformance suite needs to know of RUSH.

use super::floor::Point;
use super::orders::Job;
use super::rules::*;
use super::{Order, Rush, draw};
use engine::conformance::{Cap, Conform};
use engine::{Dice, Seat, Seed, Tick, Viewer};

impl Conform for Rush {
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool {
        self.coming = draw::parcels(&self.floor, dice);
        self.coming.retain(|parcel| parcel.appears > self.tick);
        self.coin = Seed::numbered(dice.below(1 << 30) as u64).dice("coin");
        let announced = self.tick + DOCK_NOTICE;
        for shift in &mut self.shifts {
            if shift.opens > announced {
                (shift.dock, shift.wants) = (dice.below(DOCKS.len()), Goods::Gems);
                shift.opens += 1;
            }
            if shift.closes > announced {
                shift.closes += 1 + dice.below(300) as Tick;
            }
        }
        for seat in (0..2).filter(|&seat| !viewer.sees(seat)) {
            self.carts[seat].queue = [Job::Goto(Point::new(dice.unit() as f32, 0.0))].into();
        }
        true
    }

    /// A job stays secret until the cart starts on it, which it cannot while it is loading or unloading.
    fn secret_choice(&self, seat: Seat) -> Option<([Order; 2], Tick)> {
        let cart = &self.carts[seat];
        let (_, until) = cart.pause.filter(|_| cart.queue.len() < MAX_QUEUE)?;
        Some(([-5.0, 5.0].map(|x| Order::Goto { x, y: 0.0 }), until - self.tick - 1))
    }

    fn caps(&self) -> Vec<Cap> {
        vec![Cap::fullest("jobs", self.carts.iter().map(|cart| cart.queue.len()), MAX_QUEUE)]
    }

    /// Both carts plough through the loose parcels, and deliver none, so that the floor fills up.
    fn crowd(&self, _seat: Seat, _dice: &mut Dice) -> Vec<Order> {
        let spots = self.parcels.iter().map(|parcel| self.spot(parcel));
        spots.map(|spot| Order::Goto { x: spot.x.into(), y: spot.y.into() }).collect()
    }

    fn check_sanity(&self) -> Result<(), String> {
        for (_, body) in self.world.bodies.iter() {
            let at = body.translation();
            let is_indoors = at.x.abs() < HALF_WIDTH && at.y.abs() < HALF_DEPTH;
            if !is_indoors || self.floor.shelves.iter().any(|shelf| shelf.holds(at)) {
                return Err(format!("a body is at {at}, in a wall or a shelf"));
            }
        }
        let carried: usize = self.carts.iter().map(|cart| cart.cargo.len()).sum();
        if self.parcels.len() + carried > MAX_PARCELS || self.carts.iter().any(|cart| cart.cargo.len() > CAPACITY) {
            return Err("the depot or a cart holds too many parcels".into());
        }
        Ok(())
    }
}
