//! What a keeper reads.

use super::Sluice;
use super::barge::Barge;
use super::gate::{Gate, GateState};
use super::radio::Radio;
use super::role::Role;
use super::rules::*;
use super::water::PUMP_INTAKE;
use engine::{Seat, TICKS_PER_SECOND, Tick, round, seconds};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One keeper's view of its own flight.
#[derive(Debug, Serialize, Deserialize)]
pub struct View {
    /// Which end it keeps.
    pub role: Role,
    /// Its flight's name in events.
    pub flight: String,
    /// Seconds since the start.
    pub clock: f64,
    /// All three gates.
    pub gates: BTreeMap<Gate, GateView>,
    /// `(clock, depth)` at its own gate.
    pub forecast: Vec<(u32, f64)>,
    /// About how much one filling lowers the reservoir. Only the upper keeper knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lockful: Option<f64>,
    /// The barges that it may admit.
    pub waiting: Vec<WaitingView>,
    /// Both keepers' admitted barges.
    pub in_flight: Vec<BargeView>,
    /// Its jobs, the present one first.
    pub queue: Vec<String>,
    /// Why the present one cannot be done yet.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub held_up: Option<String>,
    /// The partner's present job, or `idle`.
    pub partner_job: String,
    /// The partner's calls.
    pub heard: Radio,
    /// Its own.
    pub said: Radio,
}

/// A gate.
#[derive(Debug, Serialize, Deserialize)]
pub struct GateView {
    /// Where it is in its swing.
    pub state: GateState,
    /// How far its paddle is open.
    pub paddle: f64,
    /// The difference in level across it.
    pub head: f64,
    /// The water over its sill once it is level.
    pub depth: f64,
}

/// A barge outside the keeper's gate.
#[derive(Debug, Serialize, Deserialize)]
pub struct WaitingView {
    /// Its id.
    pub id: String,
    /// Its cargo.
    pub tonnes: u32,
    /// How deep it floats.
    pub draught: f64,
    /// When it gives up, on the clock.
    pub leaves: u32,
}

/// An admitted barge.
#[derive(Debug, Serialize, Deserialize)]
pub struct BargeView {
    /// Its id.
    pub id: String,
    /// The basin that it is in or making for.
    pub place: Place,
    /// What it is doing.
    pub state: BargeState,
    /// Its cargo, if it is this keeper's barge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tonnes: Option<u32>,
    /// How deep it floats, if it is this keeper's barge.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draught: Option<f64>,
}

/// A body of water.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    /// Above the top gate.
    Reservoir,
    /// Between the top gate and the middle.
    UpperChamber,
    /// Between the middle gate and the bottom.
    LowerChamber,
    /// Below the bottom gate.
    Sea,
}

/// What a barge is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BargeState {
    /// It lies in a chamber.
    Moored,
    /// It is passing a gate.
    Moving,
    /// It is stuck on a sill or a floor.
    Aground,
    /// It has just hit a gate.
    Shaken,
}

impl Barge {
    pub(super) fn state(&self) -> BargeState {
        match (self.aground, self.passing) {
            (Some(_), _) => BargeState::Aground,
            (None, Some(_)) => BargeState::Moving,
            (None, None) if self.shaken > 0 => BargeState::Shaken,
            (None, None) => BargeState::Moored,
        }
    }
}

impl Sluice {
    /// The depth at a keeper's own gate at the next few changes of pace, if no more water is drawn.
    pub(super) fn forecast(&self, seat: Seat) -> Vec<(u32, f64)> {
        let top = self.flights[seat / 2].water.depth(Gate::Top);
        let depth = |tick| match Role::of(seat) {
            Role::Upper => (top + self.pumps.at(tick) - self.pumps.at(self.tick)).max(PUMP_INTAKE.min(top)),
            Role::Lower => self.tide.at(tick),
        };
        let moments = (1..=FORECAST_POINTS as Tick).map(|ahead| (self.tick / FORECAST_STEP + ahead) * FORECAST_STEP);
        moments.map(|tick| (tick / TICKS_PER_SECOND, round(depth(tick), 2))).collect()
    }

    pub(super) fn seat_view(&self, seat: Seat) -> View {
        let (flight, role) = (&self.flights[seat / 2], Role::of(seat));
        let (keeper, partner, water) = (flight.keeper(role), flight.keeper(role.partner()), &flight.water);
        let gate = |gate| GateView {
            state: flight.state(gate),
            paddle: flight.paddle(gate),
            head: round(water.head(gate).abs(), 2),
            depth: round(water.depth(gate), 2),
        };
        let admitted = |barge: &Barge| {
            let known = Some(barge.manifest).filter(|manifest| manifest.role == role);
            BargeView {
                id: barge.manifest.id(),
                place: [Place::Reservoir, Place::UpperChamber, Place::LowerChamber, Place::Sea][barge.basin],
                state: barge.state(),
                tonnes: known.map(|manifest| manifest.tonnes as u32),
                draught: known.map(|manifest| round(manifest.draught(), 2)),
            }
        };
        let waiting = keeper.waiting.iter().map(|barge| WaitingView {
            id: barge.id(),
            tonnes: barge.tonnes as u32,
            draught: round(barge.draught(), 2),
            leaves: barge.leaves / TICKS_PER_SECOND,
        });
        let lockful = water.site.lift / 2.0 * CHAMBER_AREA / (water.site.reservoir_area + CHAMBER_AREA);
        View {
            role,
            flight: FLIGHTS[flight.side].into(),
            clock: seconds(self.tick),
            gates: Gate::ALL.into_iter().map(|name| (name, gate(name))).collect(),
            forecast: self.forecast(seat),
            lockful: (role == Role::Upper).then(|| round(lockful, 2)),
            waiting: waiting.collect(),
            in_flight: flight.barges.iter().map(admitted).collect(),
            queue: keeper.queue.iter().map(|job| job.describe(role)).collect(),
            held_up: flight.hindrance(role, self.tick).map(Into::into),
            partner_job: partner.doing(role.partner()),
            heard: partner.radio.current(self.second()),
            said: keeper.radio.current(self.second()),
        }
    }
}
