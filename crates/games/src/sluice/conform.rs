//! What the conformance suite needs to know of SLUICE.

use super::barge::Manifest;
use super::flight::Flight;
use super::gate::{Gate, GateState};
use super::role::Role;
use super::rules::*;
use super::water::Water;
use super::{Order, Sluice, draw, masonry};
use engine::conformance::{Cap, Conform};
use engine::{Dice, Seat, Tick, Viewer, ticks};
use rapier2d::prelude::Vector;

/// How far a hull may sink into stone or timber, which the solver allows for a few ticks.
const GIVE: f32 = 0.3;

impl Conform for Sluice {
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool {
        let now = (self.tick / FORECAST_STEP) as usize;
        for (role, curve) in [(Role::Upper, &mut self.pumps), (Role::Lower, &mut self.tide)] {
            let is_read = (0..2).any(|side| viewer.sees(role.seat(side)));
            let known = now + 1 + if is_read { FORECAST_POINTS } else { 0 };
            curve.0[known..].iter_mut().for_each(|height| *height += dice.between(0.1, 0.3));
        }
        let mut reload = |barge: &mut Manifest| {
            (barge.tonnes, barge.waterplane) = draw::load(dice);
            barge.leaves += ticks(1.0);
        };
        self.coming.iter_mut().flatten().for_each(&mut reload);
        let second = self.second();
        for flight in &mut self.flights {
            let knows = |role: Role| viewer.sees(role.seat(flight.side));
            for role in Role::BOTH.into_iter().filter(|&role| !knows(role)) {
                let keeper = &mut flight.keepers[role as usize];
                keeper.waiting.iter_mut().for_each(&mut reload);
                if !knows(role.partner()) {
                    keeper.radio.call_depth(second, second + 1, 8.88);
                }
            }
            for barge in flight.barges.iter_mut().filter(|barge| !knows(barge.manifest.role)) {
                let before = barge.manifest.draught();
                reload(&mut barge.manifest);
                let keel = barge.keel(&flight.world) + Vector::Y * (before - barge.manifest.draught()) as f32;
                flight.world.bodies[barge.body].set_translation(keel, true);
            }
        }
        true
    }

    fn secret_choice(&self, _seat: Seat) -> Option<([Order; 2], Tick)> {
        let at = f64::from(self.second() + 30);
        // The end of the match shows everything.
        let lasts = ticks(5.0).min(PLAY - self.tick - 1);
        Some(([1.5, 2.5].map(|metres| Order::Depth { at, metres }), lasts))
    }

    fn caps(&self) -> Vec<Cap> {
        let keepers = || self.flights.iter().flat_map(|flight| &flight.keepers);
        vec![
            Cap::fullest("jobs", keepers().map(|keeper| keeper.queue.len()), MAX_QUEUE),
            Cap::fullest("depth calls", keepers().map(|keeper| keeper.radio.depths.len()), DEPTHS_KEPT),
            Cap::fullest("barge calls", keepers().map(|keeper| keeper.radio.barges.len()), BARGES_KEPT),
        ]
    }

    /// Rounds with every paddle wide open and whichever barge is first, and a radio that never stops.
    fn crowd(&self, seat: Seat, dice: &mut Dice) -> Vec<Order> {
        let (keeper, own) = (self.keeper(seat), Role::of(seat).gate());
        let work = |gate| [Order::Paddle { gate, to: 1.0, head: None }, Order::Open { gate, at: None }];
        let swap = [Order::Admit { barge: None }, Order::Shut { gate: own }].into_iter().chain(work(Gate::Middle));
        let round = work(own).into_iter().chain(swap).chain([Order::Shut { gate: Gate::Middle }]);
        let jobs = round.cycle().take(if keeper.queue.is_empty() { MAX_QUEUE } else { 0 });
        let barges =
            keeper.waiting.iter().map(|barge| Order::Barge { barge: barge.id(), tonnes: 111.0, draught: 1.11 });
        let depth = Order::Depth { at: dice.between(300.0, 400.0), metres: 1.11 };
        jobs.chain(barges).chain([depth]).collect()
    }

    fn check_sanity(&self) -> Result<(), String> {
        self.flights.iter().try_for_each(|flight| {
            let water = &flight.water;
            let first = Water::new(water.site, self.tide.at(0)).held();
            let made = water.held() + water.spent - water.pumped - first;
            if made.is_nan() || made.abs() > 1e-3 {
                return Err(format!("{made} cubic metres of water came from nowhere"));
            }
            flight.check_barges()
        })
    }
}

impl Flight {
    fn check_barges(&self) -> Result<(), String> {
        let site = &self.water.site;
        for barge in &self.barges {
            let keel = barge.keel(&self.world);
            let basin = masonry::basin_at(keel.x);
            let is_through = |gate: Gate| {
                let is_solid =
                    self.state(gate) != GateState::Open || keel.y < site.sills()[gate as usize] as f32 - GIVE;
                is_solid && (keel.x - gate.x()).abs() < BARGE_LENGTH / 2.0 - GIVE
            };
            let is_on_site = keel.is_finite() && (keel.x - Gate::Middle.x()).abs() < 2.0 * CHAMBER_LENGTH;
            if !is_on_site
                || keel.y < masonry::floors(site)[basin] as f32 - GIVE
                || Gate::ALL.into_iter().any(is_through)
            {
                return Err(format!("{} is at {keel}, in a gate or the masonry", barge.manifest.id()));
            }
        }
        Ok(())
    }
}
