//! What a renderer draws: each flight from the side, in metres. x runs from the top gate towards the sea, and y up
//! from the bottom sill. The four basins are the reservoir, the upper chamber, the lower chamber and the sea.

use super::Sluice;
use super::barge::{Barge, Manifest};
use super::flight::Flight;
use super::gate::Gate;
use super::masonry::{self, GATE_THICKNESS};
use super::radio::Radio;
use super::role::Role;
use super::rules::*;
use super::view::BargeState;
use engine::{Viewer, round};
use serde::Serialize;
use std::collections::BTreeMap;

/// One moment of both flights.
#[derive(Debug, Serialize)]
pub struct Scene {
    /// What never changes, and is the same for both.
    pub site: SiteScene,
    /// The flights, by side.
    pub flights: BTreeMap<usize, FlightScene>,
}

/// The masonry and the sizes of things.
#[derive(Debug, Serialize)]
pub struct SiteScene {
    /// The x of the top, middle and bottom gates. Barges come and go within 13 m of the outer two.
    pub gates: [f64; 3],
    /// The y of each gate's sill: a wall as thick as the gate, on which it stands.
    pub sills: [f64; 3],
    /// The y of each basin's bed.
    pub floors: [f64; 4],
    /// Along x.
    pub gate_thickness: f64,
    /// Every barge is a box this long.
    pub barge_length: f64,
    /// From keel to deck.
    pub barge_height: f64,
    /// In square metres.
    pub chamber_area: f64,
    /// In square metres.
    pub reservoir_area: f64,
}

/// One side's flight.
#[derive(Debug, Serialize)]
pub struct FlightScene {
    /// `north` or `south`, as in events.
    pub name: &'static str,
    /// The y of each basin's surface.
    pub levels: [f64; 4],
    /// Cubic metres that the pumps have added to the reservoir.
    pub pumped: i32,
    /// Cubic metres let out to sea.
    pub spent: i32,
    /// The gates, by `top`, `middle` and `bottom`.
    pub gates: BTreeMap<Gate, GateScene>,
    /// The keepers, by `upper` and `lower`.
    pub keepers: BTreeMap<Role, KeeperScene>,
    /// The admitted barges, by id, until they clear their last gate. One each way may share a chamber, side by side.
    pub barges: BTreeMap<String, BargeScene>,
}

/// A gate.
#[derive(Debug, Serialize)]
pub struct GateScene {
    /// From 0, shut, to 1, open.
    pub open: f64,
    /// From 0, shut, to 1.
    pub paddle: f64,
    /// The rush through the paddle, up to about 2.5; negative when it runs away from the sea.
    pub flow: f64,
}

/// A keeper.
#[derive(Debug, Serialize)]
pub struct KeeperScene {
    /// Its present job, such as `open middle` or `admit d3`, or `idle`.
    pub job: String,
    /// The gate that the job is at; its own when it is idle.
    pub at: Gate,
    /// Whether it has consented to the middle paddle.
    pub consents: bool,
    /// The tonnes that its barges have brought through.
    pub through: f64,
    /// The barges outside its gate, by id. The lowest number is first in line.
    pub waiting: BTreeMap<String, LoadScene>,
    /// `[clock, depth]` at its gate, for a viewer who may know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forecast: Option<Vec<(u32, f64)>>,
    /// Its calls, for a viewer who may hear them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radio: Option<Radio>,
}

/// What a barge carries. Both fields are left out for a viewer who may not know: draw it under a tarpaulin.
#[derive(Debug, Serialize)]
pub struct LoadScene {
    /// Its cargo, up to about 220.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tonnes: Option<f64>,
    /// From its waterline down to its keel, up to 2.6.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draught: Option<f64>,
}

/// An admitted barge.
#[derive(Debug, Serialize)]
pub struct BargeScene {
    /// Its middle.
    pub x: f64,
    /// Its waterline, which is at the surface when it floats at rest.
    pub y: f64,
    /// Whether it is bound for the sea.
    pub down: bool,
    /// `moored`, `moving`, `aground` or `shaken` (it has just hit a gate).
    pub state: BargeState,
    /// What it carries.
    #[serde(flatten)]
    pub load: LoadScene,
}

impl Sluice {
    pub(super) fn scene_for(&self, viewer: Viewer) -> Scene {
        let site = &self.flights[0].water.site;
        Scene {
            site: SiteScene {
                gates: Gate::ALL.map(|gate| round(gate.x(), 2)),
                sills: site.sills().map(|y| round(y, 2)),
                floors: masonry::floors(site).map(|y| round(y, 2)),
                gate_thickness: round(GATE_THICKNESS, 2),
                barge_length: round(BARGE_LENGTH, 2),
                barge_height: round(BARGE_HEIGHT, 2),
                chamber_area: CHAMBER_AREA,
                reservoir_area: site.reservoir_area,
            },
            flights: self.flights.iter().map(|flight| (flight.side, self.flight_scene(flight, viewer))).collect(),
        }
    }

    fn flight_scene(&self, flight: &Flight, viewer: Viewer) -> FlightScene {
        let knows = |role: Role| viewer.sees(role.seat(flight.side));
        let load = |manifest: &Manifest| LoadScene {
            tonnes: knows(manifest.role).then_some(manifest.tonnes),
            draught: knows(manifest.role).then(|| round(manifest.draught(), 2)),
        };
        let gate = |gate: Gate| GateScene {
            open: round(f64::from(flight.gates[gate as usize].swing) / f64::from(SWING), 2),
            paddle: flight.paddle(gate),
            flow: round(flight.water.flows[gate as usize], 1),
        };
        let keeper = |role: Role| {
            let keeper = flight.keeper(role);
            KeeperScene {
                job: keeper.doing(role),
                at: keeper.queue.front().and_then(|job| job.gate()).unwrap_or(role.gate()),
                consents: keeper.middle_paddle > 0.0,
                through: flight.through[role as usize],
                waiting: keeper.waiting.iter().map(|barge| (barge.id(), load(barge))).collect(),
                forecast: knows(role).then(|| self.forecast(role.seat(flight.side))),
                radio: (knows(role) || knows(role.partner())).then(|| keeper.radio.current(self.second())),
            }
        };
        let barge = |barge: &Barge| {
            let keel = barge.keel(&flight.world);
            BargeScene {
                x: round(keel.x, 2),
                y: round(f64::from(keel.y) + barge.manifest.draught(), 2),
                down: barge.manifest.role == Role::Upper,
                state: barge.state(),
                load: load(&barge.manifest),
            }
        };
        FlightScene {
            name: FLIGHTS[flight.side],
            levels: flight.water.levels.map(|level| round(level, 2)),
            pumped: flight.water.pumped.round() as i32,
            spent: flight.water.spent.round() as i32,
            gates: Gate::ALL.into_iter().map(|name| (name, gate(name))).collect(),
            keepers: Role::BOTH.into_iter().map(|role| (role, keeper(role))).collect(),
            barges: flight.barges.iter().map(|admitted| (admitted.manifest.id(), barge(admitted))).collect(),
        }
    }
}
