//! What a renderer draws: two copies of one yard from the side, in metres, with the launcher at x = 0 and the ground at
//! y = 0. Labels, tickets, the wind and the radio are there only for a viewer who may know them.

pub use super::flight::Fate;

use super::Relay;
use super::cart::{Job, Stance};
use super::flight::{Flight, RIM};
use super::freight::Crate;
use super::lane::{Lane, Role};
use super::rules::*;
use engine::{Tick, Viewer, round};
use serde::Serialize;
use std::collections::BTreeMap;

/// One moment of the match.
#[derive(Debug, Serialize)]
pub struct Scene {
    /// What never changes, and is the same in both lanes.
    pub yard: YardScene,
    /// Metres a second towards greater x.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wind: Option<f64>,
    /// Each side's lane.
    pub lanes: BTreeMap<usize, LaneScene>,
}

/// The ground and the sizes of things on it.
#[derive(Debug, Serialize)]
pub struct YardScene {
    /// The height of the launcher's muzzle and of the net's hoop. The dock is behind the launcher.
    pub deck: f64,
    /// The wall as `[near x, far x, height]`.
    pub wall: [f64; 3],
    /// The x of each end of the cart's travel.
    pub rail: [f64; 2],
    /// Each bay's x, by its name. Bays stand behind the rail.
    pub bays: BTreeMap<&'static str, f64>,
    /// The width of the hoop, which is centred on the cart.
    pub hoop: f64,
    /// The radius of the rim at each end of the hoop.
    pub rim: f64,
    /// Crates are squares with this side.
    pub crate_size: f64,
    /// The strongest wind.
    pub max_wind: f64,
}

/// One side's half of the match.
#[derive(Debug, Serialize)]
pub struct LaneScene {
    /// The crates behind the launcher, at most ten, by id.
    pub dock: BTreeMap<String, DockedScene>,
    /// Degrees above level of the latest throw.
    pub barrel: f64,
    /// How many throws are waiting for the net.
    pub loaded: usize,
    /// The crate in the air, if any, by its id.
    pub flying: BTreeMap<String, FlyingScene>,
    /// How the latest flight ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub landing: Option<LandingScene>,
    /// The catcher.
    pub cart: CartScene,
    /// The open tickets that the viewer may read, by id.
    pub tickets: BTreeMap<String, TicketScene>,
    /// The wind last called on the radio.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wind_called: Option<f64>,
    /// How many crates have been thrown.
    pub thrown: u32,
    /// How many have been caught.
    pub caught: u32,
    /// How many each bay has taken, by its name.
    pub delivered: BTreeMap<&'static str, u32>,
}

/// What is written on a crate.
#[derive(Debug, Serialize)]
pub struct LabelScene {
    /// `tea`, `fruit`, `books`, `tools` or `lamps`.
    pub goods: Goods,
    /// Its mass.
    pub kg: u32,
    /// The hardest jolt that it survives: 15 is fragile and 30 sturdy.
    pub max_g: u32,
}

/// A crate on the dock.
#[derive(Debug, Serialize)]
pub struct DockedScene {
    /// Its place in the line, from 0 for the oldest.
    pub slot: usize,
    /// Its label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<LabelScene>,
    /// Where the thrower has called it to come down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub called_x: Option<f64>,
}

/// A crate in the air.
#[derive(Debug, Serialize)]
pub struct FlyingScene {
    /// Its centre.
    pub x: f64,
    /// Its centre.
    pub y: f64,
    /// Radians anticlockwise, from -pi to pi.
    pub angle: f64,
    /// Whether the mesh is stretched from the rim round it.
    pub in_net: bool,
    /// Its label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<LabelScene>,
}

/// The end of a flight. A caught crate is hauled from here to the bin; any other bursts here.
#[derive(Debug, Serialize)]
pub struct LandingScene {
    /// The crate's id.
    pub id: String,
    /// When it ended. Not to be interpolated, and nor are `at`'s numbers.
    pub tick: Tick,
    /// `caught`, `short`, `long`, `wall`, `rim`, `bounced`, `tore` or `broke`.
    pub fate: Fate,
    /// The crate's centre as `[x, y]`.
    pub at: [f64; 2],
    /// What was in it.
    pub goods: Goods,
}

/// The cart that carries the net.
#[derive(Debug, Serialize)]
pub struct CartScene {
    /// Its centre.
    pub x: f64,
    /// `idle`, `driving`, `setting`, `set`, `braced` (a crate is in the air), `stowing` or `unloading`.
    pub doing: &'static str,
    /// What the net is set for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub net_kg: Option<f64>,
    /// The goods of the caught crates, the oldest first.
    pub bin: Vec<Goods>,
    /// What it is handing over, while it is unloading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub delivery: Option<DeliveryScene>,
}

/// A crate that is going from the bin into a bay.
#[derive(Debug, Serialize)]
pub struct DeliveryScene {
    /// The bay's name.
    pub bay: &'static str,
    /// What is in it.
    pub goods: Goods,
    /// What it earned.
    pub paid: u32,
}

/// An open ticket.
#[derive(Debug, Serialize)]
pub struct TicketScene {
    /// What it asks for.
    pub goods: Goods,
    /// What it pays.
    pub pays: u32,
    /// The name of its bay.
    pub bay: &'static str,
    /// The tick at which it closes.
    pub closes: Tick,
    /// `posted`, `called` (the thrower knows of it) or `promised` (a crate is on its way).
    pub state: &'static str,
}

fn label(load: &Crate) -> LabelScene {
    LabelScene { goods: load.goods, kg: load.kg, max_g: load.max_g }
}

impl Relay {
    pub(super) fn scene_for(&self, viewer: Viewer) -> Scene {
        let reads_wind = self.lanes.iter().any(|lane| viewer.sees(Role::Catcher.seat(lane.side)));
        Scene {
            yard: YardScene {
                deck: DECK,
                wall: [WALL.0, WALL.1, round(DECK + self.yard.wall, 2)],
                rail: RAIL.into(),
                bays: BAYS.iter().map(|bay| bay.0).zip(self.yard.bays).collect(),
                hoop: HOOP,
                rim: round(RIM, 2),
                crate_size: CRATE_SIZE,
                max_wind: MAX_WIND,
            },
            wind: reads_wind.then_some(self.wind),
            lanes: self.lanes.iter().map(|lane| (lane.side, lane_scene(lane, viewer))).collect(),
        }
    }
}

fn lane_scene(lane: &Lane, viewer: Viewer) -> LaneScene {
    let [as_thrower, as_catcher] = [Role::Thrower, Role::Catcher].map(|role| viewer.sees(role.seat(lane.side)));
    let hears = as_thrower || as_catcher;
    let dock = lane.dock.iter().enumerate().map(|(slot, load)| {
        let call = lane.throws.iter().find(|throw| hears && throw.load == load.id).and_then(|throw| throw.call);
        let label = (as_thrower || call.is_some()).then(|| label(load));
        (load.id.to_string(), DockedScene { slot, label, called_x: call.map(|call| call.x) })
    });
    let flying = lane.flight.iter().map(|flight| (flight.load.id.to_string(), flying_scene(flight, as_thrower)));
    let readable = lane.board.iter().filter(|ticket| as_catcher || (as_thrower && ticket.wanted_at.is_some()));
    let tickets = readable.map(|ticket| {
        let state = match (ticket.promised, ticket.wanted_at) {
            (Some(_), _) => "promised",
            (None, Some(_)) => "called",
            (None, None) => "posted",
        };
        let (goods, pays, bay, closes) = (ticket.goods, ticket.pays, BAYS[ticket.bay].0, ticket.closes);
        (ticket.id.to_string(), TicketScene { goods, pays, bay, closes, state })
    });
    LaneScene {
        dock: dock.collect(),
        barrel: round(lane.barrel, 1),
        loaded: lane.throws.len(),
        flying: flying.collect(),
        landing: lane.landing.map(|landing| LandingScene {
            id: landing.load.id.to_string(),
            tick: landing.tick,
            fate: landing.fate,
            at: landing.at.map(|metres| round(metres, 2)),
            goods: landing.load.goods,
        }),
        cart: cart_scene(lane, as_catcher),
        tickets: tickets.collect(),
        wind_called: lane.radio.wind.filter(|_| hears).map(|(speed, _)| speed),
        thrown: lane.thrown,
        caught: lane.caught,
        delivered: BAYS.iter().map(|bay| bay.0).zip(lane.delivered).collect(),
    }
}

fn flying_scene(flight: &Flight, as_thrower: bool) -> FlyingScene {
    let at = flight.position();
    FlyingScene {
        x: round(at.x, 2),
        y: round(at.y, 2),
        angle: round(flight.angle(), 2),
        in_net: flight.is_in_net(),
        label: as_thrower.then(|| label(&flight.load)),
    }
}

fn cart_scene(lane: &Lane, as_catcher: bool) -> CartScene {
    let cart = &lane.cart;
    let next_kg = match cart.jobs.front() {
        Some(&Job::Catch { kg, .. }) => Some(kg),
        _ => None,
    };
    let (doing, net_kg, delivery) = match cart.stance {
        Stance::Idle => ("idle", None, None),
        Stance::Driving => ("driving", None, None),
        Stance::Setting { .. } => ("setting", next_kg, None),
        Stance::Set { .. } => ("set", next_kg, None),
        Stance::Braced { kg } => ("braced", Some(kg), None),
        Stance::Stowing { .. } => ("stowing", None, None),
        Stance::Unloading { bay, goods, paid, .. } => {
            ("unloading", None, Some(DeliveryScene { bay: BAYS[bay].0, goods, paid }))
        }
    };
    CartScene {
        x: round(cart.x, 2),
        doing,
        net_kg: net_kg.filter(|_| as_catcher).map(|kg| round(kg, 1)),
        bin: cart.bin.iter().map(|load| load.goods).collect(),
        delivery,
    }
}
