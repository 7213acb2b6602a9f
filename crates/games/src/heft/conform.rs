//! What the conformance suite needs to know of HEFT.

use super::balance::degrees;
use super::rules::{BEAM_LENGTH, BEAM_STOP_DEGREES, HANG, PAN_THICKNESS, PAN_WIDTH, PIVOT_HEIGHT, YARD_PIECES};
use super::{Heft, Order, Piece};
use engine::conformance::{Cap, Conform};
use engine::{Dice, Seat, Tick, Viewer, round};
use rapier2d::prelude::Vector;

impl Conform for Heft {
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool {
        for side in self.sides.iter_mut().filter(|side| !viewer.sees(side.seat)) {
            side.queue.pop_back();
            side.queue.iter_mut().for_each(|lift| lift.x = dice.between(-1.0, 1.0) as f32);
            for sale in self.sales.iter_mut().filter(|sale| sale.at > self.tick) {
                sale.bids[side.seat] = round(dice.between(0.0, 50.0), 1);
                sale.coin = dice.below(2);
            }
        }
        self.open_sales().next().is_some()
    }

    fn secret_choice(&self, seat: Seat) -> Option<([Order; 2], Tick)> {
        let sale = self.open_sales().next()?;
        let bid = |kj| Order::Bid { piece: self.stock[sale.piece].piece.id.clone(), kj };
        Some(([bid(0.0), bid(self.sides[seat].battery)], sale.at - self.tick - 1))
    }

    /// A piece is queued once at most, so the yard is the cap, and the battery that on bodies.
    fn caps(&self) -> Vec<Cap> {
        let queued = self.sides.iter().map(|side| side.queue.iter().filter(|lift| lift.piece < YARD_PIECES).count());
        vec![Cap::fullest("lifts from the yard", queued, YARD_PIECES)]
    }

    /// The lightest first, which gets the most pieces out of the battery.
    fn crowd(&self, _seat: Seat, dice: &mut Dice) -> Vec<Order> {
        let mut pieces: Vec<_> = self.stock.iter().map(|stock| &stock.piece).collect();
        pieces.sort_by_key(|piece| piece.kg);
        let lift =
            |piece: &Piece| Order::Lift { piece: piece.id.clone(), x: dice.between(-1.1, 1.1), turn: None, drop: None };
        pieces.into_iter().map(lift).collect()
    }

    fn check_sanity(&self) -> Result<(), String> {
        let ensure = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
        for (_, body) in self.balance.world.bodies.iter() {
            ensure(body.translation().is_finite() && body.linvel().length() < 40.0, "a body has blown up")?;
        }
        let beam = self.balance.beam();
        ensure(degrees(beam).abs() < BEAM_STOP_DEGREES + 0.5, "the beam is through its stop")?;
        ensure(beam.translation.distance(Vector::new(0.0, PIVOT_HEIGHT)) < 0.05, "the beam is off its pivot")?;
        for side in &self.sides {
            ensure((0.0..=self.full_battery).contains(&side.battery), "a battery is out of range")?;
            let hinge = *self.balance.pan(side.seat) * Vector::new(0.0, HANG as f32);
            ensure((hinge.distance(beam.translation) - BEAM_LENGTH / 2.0).abs() < 0.05, "a pan is off its hinge")?;
            for body in side.pile() {
                let at = self.balance.pan(side.seat).inverse() * self.balance.world.bodies[body].center_of_mass();
                let inside = at.x.abs() < PAN_WIDTH as f32 / 2.0 - 0.3 && (-PAN_THICKNESS..0.0).contains(&at.y);
                ensure(!inside, "a piece is inside a deck")?;
            }
        }
        Ok(())
    }
}
