//! One side's flight of locks, and the barges' way through it.

use super::barge::{Barge, Mishap};
use super::draw::Site;
use super::gate::{Gate, GateState, Leaves};
use super::keeper::Keeper;
use super::masonry::{self, GATE_THICKNESS};
use super::role::Role;
use super::rules::*;
use super::water::Water;
use engine::{Audience, Events};
use rapier2d::prelude::PhysicsWorld;
use serde::{Deserialize, Serialize};

/// A barge has cleared a gate once its middle is this far past it.
const CLEAR: f32 = (BARGE_LENGTH + GATE_THICKNESS) / 2.0 + 0.2;

#[derive(Serialize, Deserialize)]
pub struct Flight {
    pub side: usize,
    pub world: PhysicsWorld,
    pub water: Water,
    pub gates: [Leaves; 3],
    pub keepers: [Keeper; 2],
    pub barges: Vec<Barge>,
    /// The tonnes that each keeper's barges have brought through.
    pub through: [f64; 2],
}

impl Flight {
    /// An empty flight with its outer gates open.
    pub fn new(side: usize, site: Site, tide: f64) -> Self {
        let (world, colliders) = masonry::build(&site);
        let gates = Gate::ALL.map(|gate| {
            let to_open = gate != Gate::Middle;
            Leaves { collider: colliders[gate as usize], swing: if to_open { SWING } else { 0 }, to_open }
        });
        let water = Water::new(site, tide);
        Self { side, world, water, gates, keepers: Default::default(), barges: Vec::new(), through: [0.0; 2] }
    }

    pub fn keeper(&self, role: Role) -> &Keeper {
        &self.keepers[role as usize]
    }

    pub fn state(&self, gate: Gate) -> GateState {
        self.gates[gate as usize].state()
    }

    /// How far a paddle is open. The middle one goes only as far as both keepers allow.
    pub fn paddle(&self, gate: Gate) -> f64 {
        let [upper, lower] = &self.keepers;
        [upper.own_paddle, upper.middle_paddle.min(lower.middle_paddle), lower.own_paddle][gate as usize]
    }

    /// The barge of `role`'s that takes up a basin, if any does.
    pub fn occupant(&self, role: Role, basin: usize) -> Option<&Barge> {
        self.barges.iter().find(|barge| barge.manifest.role == role && barge.takes_up(basin))
    }

    pub fn swing_gates(&mut self) {
        self.gates.iter_mut().for_each(|gate| gate.turn(&mut self.world));
    }

    pub fn run_water(&mut self, pumping: f64, tide: f64) {
        let paddles = Gate::ALL.map(|gate| self.paddle(gate));
        self.water.run(pumping, tide, &self.gates, paddles);
    }

    /// Starts every moored barge that has an open gate and a free berth ahead.
    pub fn cast_off(&mut self) {
        for index in 0..self.barges.len() {
            let barge = &self.barges[index];
            let Some((gate, beyond)) = barge.ahead().filter(|_| barge.passing.is_none()) else { continue };
            if self.state(gate) == GateState::Open && self.occupant(barge.manifest.role, beyond).is_none() {
                (self.barges[index].basin, self.barges[index].passing) = (beyond, Some(gate));
            }
        }
    }

    pub fn float_barges(&mut self, events: &mut Events) {
        if self.barges.is_empty() {
            return;
        }
        self.barges.iter().for_each(|barge| barge.bear(&mut self.world, &self.water));
        self.world.step();
        for barge in &mut self.barges {
            let what = match (barge.suffer(&mut self.world), barge.passing) {
                (None, _) => continue,
                (Some(Mishap::Knock), _) => "surged into a gate and lost cargo".into(),
                (Some(Mishap::Grounding), Some(gate)) => {
                    format!("stuck on the {gate} sill in {:.2} m of water and dumped cargo", self.water.depth(gate))
                }
                (Some(Mishap::Grounding), None) => "sat on the chamber's floor and dumped cargo".into(),
            };
            events.tell(Audience::Everyone, format!("{}: {} {what}.", FLIGHTS[self.side], barge.manifest.id()));
        }
    }

    /// Moors the barges that have cleared a gate, and scores those for which it was the last.
    pub fn clear_gates(&mut self, events: &mut Events) {
        self.barges.retain_mut(|barge| {
            let Some(gate) = barge.passing else { return true };
            let role = barge.manifest.role;
            let seaward = barge.keel(&self.world).x - gate.x();
            if (if role == Role::Upper { seaward } else { -seaward }) < CLEAR {
                return true;
            }
            barge.passing = None;
            if barge.ahead().is_some() {
                return true;
            }
            let (name, id, tonnes) = (FLIGHTS[self.side], barge.manifest.id(), barge.manifest.tonnes);
            events.tell(Audience::Everyone, format!("{name}: {id} is through with {tonnes} t."));
            self.through[role as usize] += tonnes;
            self.world.remove_body(barge.body);
            false
        });
    }
}
