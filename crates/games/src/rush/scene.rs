//! What a renderer draws: the depot from above, in metres from its middle, with x east and y north.

use super::cart::Pause;
use super::floor::Point;
use super::orders::Job;
use super::parcel::{Parcel, Place};
use super::rules::*;
use super::{Rush, docks};
use engine::{Seat, Viewer, round};
use serde::Serialize;
use std::collections::BTreeMap;

/// One moment of the depot.
#[derive(Debug, Serialize)]
pub struct Scene {
    /// What never changes.
    pub depot: DepotScene,
    /// Every dock, by its name.
    pub docks: BTreeMap<&'static str, DockScene>,
    /// The carts, by seat. Seat 0 starts in the west.
    pub carts: BTreeMap<Seat, CartScene>,
    /// Every parcel, by its id, from the belt until it is delivered or swept away.
    pub parcels: BTreeMap<String, ParcelScene>,
}

/// The building and the sizes of things in it.
#[derive(Debug, Serialize)]
pub struct DepotScene {
    /// From the west wall to the east.
    pub width: f64,
    /// From the south wall to the north.
    pub depth: f64,
    /// Each shelf as `[west, south, east, north]`.
    pub shelves: Vec<[f64; 4]>,
    /// The belt hangs above the carts along y = 0, and runs this far each way from a lift in the middle.
    pub belt_reach: f64,
    /// Carts are discs.
    pub cart_radius: f64,
    /// Parcels are squares with this side.
    pub parcel_size: f64,
    /// A dock's apron is a half disc round its door.
    pub dock_radius: f64,
    /// What a dock multiplies the value of its wanted goods by.
    pub bonus: f64,
}

/// A door in a wall.
#[derive(Debug, Serialize)]
pub struct DockScene {
    /// The middle of the door.
    pub x: f64,
    /// The middle of the door.
    pub y: f64,
    /// `shut`, `opening` (announced, still shut), `open` or `closing` (announced, still open).
    pub state: &'static str,
    /// The goods that it pays extra for, unless it is shut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wants: Option<Goods>,
    /// Whole seconds until it opens or closes, once announced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub countdown: Option<u32>,
}

/// A cart.
#[derive(Debug, Serialize)]
pub struct CartScene {
    /// Its centre.
    pub x: f64,
    /// Its centre.
    pub y: f64,
    /// The way that it points, as a unit vector: unlike an angle, that can be interpolated.
    pub facing_x: f64,
    /// The way that it points.
    pub facing_y: f64,
    /// `idle`, `fetch`, `deliver`, `goto`, `loading` or `unloading`.
    pub doing: &'static str,
    /// What it is driving to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<Stop>,
    /// What the delivery earned, while it is unloading.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paid: Option<u32>,
    /// Its whole queue, for a viewer who may know it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Vec<Stop>>,
}

/// Where a job leads: `{"parcel": id}`, `{"dock": name}` or `{"place": [x, y]}`.
#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Stop {
    /// A key of `parcels`.
    Parcel(String),
    /// A key of `docks`.
    Dock(&'static str),
    /// A place on the floor.
    Place([f64; 2]),
}

/// A parcel.
#[derive(Debug, Serialize)]
pub struct ParcelScene {
    /// `mail`, `fruit`, `tools` or `gems`.
    pub kind: Goods,
    /// Its mass.
    pub kg: u32,
    /// What it was worth when new.
    pub price: u32,
    /// What it is worth now.
    pub value: u32,
    /// Where it is.
    #[serde(flatten)]
    pub on: Whereabouts,
}

/// Where a parcel is, as fields of the parcel: `on` is `belt`, `floor` or `cart`.
#[derive(Debug, Serialize)]
#[serde(tag = "on", rename_all = "snake_case")]
pub enum Whereabouts {
    /// Riding overhead.
    Belt {
        /// Its centre.
        x: f64,
        /// Its centre.
        y: f64,
        /// Where it will slide to.
        bound_for: [f64; 2],
    },
    /// Sliding or lying.
    Floor {
        /// Its centre.
        x: f64,
        /// Its centre.
        y: f64,
        /// Radians anticlockwise, from -pi to pi.
        angle: f64,
    },
    /// Carried, and drawn wherever the cart is.
    Cart {
        /// Whose cart.
        seat: Seat,
        /// Its place in the cargo, from 0.
        slot: usize,
    },
}

fn centimetres(point: Point) -> [f64; 2] {
    [round(point.x, 2), round(point.y, 2)]
}

impl Stop {
    fn of(job: Job) -> Self {
        match job {
            Job::Fetch(tag) => Self::Parcel(tag.to_string()),
            Job::Deliver(dock) => Self::Dock(docks::name(dock)),
            Job::Goto(place) => Self::Place(centimetres(place)),
        }
    }
}

impl Rush {
    pub(super) fn scene_for(&self, viewer: Viewer) -> Scene {
        let loose = self.parcels.iter().map(|parcel| (parcel, self.whereabouts(parcel)));
        let carried = self.carts.iter().enumerate().flat_map(|(seat, cart)| {
            cart.cargo.iter().enumerate().map(move |(slot, parcel)| (parcel, Whereabouts::Cart { seat, slot }))
        });
        let parcels = loose.chain(carried).map(|(parcel, on)| {
            let (kg, price, value) = (parcel.kg as u32, parcel.price as u32, parcel.value(self.tick) as u32);
            (parcel.tag.to_string(), ParcelScene { kind: parcel.goods, kg, price, value, on })
        });
        Scene {
            depot: DepotScene {
                width: round(2.0 * HALF_WIDTH, 2),
                depth: round(2.0 * HALF_DEPTH, 2),
                shelves: self.floor.bounds(),
                belt_reach: round(BELT_REACH, 2),
                cart_radius: round(CART_RADIUS, 2),
                parcel_size: round(2.0 * PARCEL_HALF, 2),
                dock_radius: round(DOCK_RADIUS, 2),
                bonus: BONUS,
            },
            docks: (0..DOCKS.len()).map(|dock| (docks::name(dock), self.dock_scene(dock))).collect(),
            carts: (0..2).map(|seat| (seat, self.cart_scene(seat, viewer))).collect(),
            parcels: parcels.collect(),
        }
    }

    fn whereabouts(&self, parcel: &Parcel) -> Whereabouts {
        let spot = self.spot(parcel);
        let [x, y] = centimetres(spot);
        if let Place::Floor(body) = parcel.place {
            let turn = self.world.bodies[body].rotation();
            return Whereabouts::Floor { x, y, angle: round(libm::atan2f(turn.im, turn.re), 2) };
        }
        // The belt has one speed, so a parcel with a short way to go waits on the lift first.
        let still_to_ride = BELT_REACH * (parcel.lands() - self.tick) as f32 / RIDE as f32;
        let ridden = (spot.x.abs() - still_to_ride).max(0.0);
        Whereabouts::Belt { x: round(ridden.copysign(spot.x), 2), y: 0.0, bound_for: [x, y] }
    }

    fn dock_scene(&self, dock: usize) -> DockScene {
        let shift = self.shift_at(dock);
        let (state, countdown) = match shift.map(|shift| (shift.opens_in(self.tick), shift.closes_in(self.tick))) {
            None => ("shut", None),
            Some((None, None)) => ("open", None),
            Some((None, closes_in)) => ("closing", closes_in),
            Some((opens_in, _)) => ("opening", opens_in),
        };
        let [x, y] = centimetres(docks::door(dock));
        let countdown = countdown.map(|seconds| seconds.ceil() as u32);
        DockScene { x, y, state, wants: shift.map(|shift| shift.wants), countdown }
    }

    fn cart_scene(&self, seat: Seat, viewer: Viewer) -> CartScene {
        let cart = &self.carts[seat];
        let (pause, job) = (cart.pause.map(|(pause, _)| pause), cart.job.map(|(job, _)| job));
        let doing = match (pause, job) {
            (Some(Pause::Loading), _) => "loading",
            (Some(Pause::Unloading), _) => "unloading",
            (None, Some(Job::Fetch(_))) => "fetch",
            (None, Some(Job::Deliver(_))) => "deliver",
            (None, Some(Job::Goto(_))) => "goto",
            (None, None) => "idle",
        };
        let ([x, y], [facing_x, facing_y]) = (centimetres(self.position(seat)), centimetres(cart.facing));
        CartScene {
            x,
            y,
            facing_x,
            facing_y,
            doing,
            target: job.map(Stop::of),
            paid: (pause == Some(Pause::Unloading)).then_some(cart.last_paid as u32),
            plan: viewer.sees(seat).then(|| cart.queue.iter().copied().map(Stop::of).collect()),
        }
    }
}
