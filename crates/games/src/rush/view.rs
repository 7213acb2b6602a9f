//! What a seat reads.

use super::floor::Point;
use super::parcel::{Parcel, Place};
use super::rules::{Goods, ROLES};
use super::{Rush, docks};
use engine::{Seat, round, seconds};
use serde::{Deserialize, Serialize};

/// The depot from one seat.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    /// The seat's own cart.
    pub you: CartView,
    /// The other cart.
    pub rival: CartView,
    /// The parcels on the belt and the floor, nearest first.
    pub parcels: Vec<ParcelView>,
    /// The docks that are open or about to be, nearest first.
    pub docks: Vec<DockView>,
    /// Each shelf as `[west, south, east, north]`.
    pub shelves: Vec<[f64; 4]>,
}

/// A cart.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CartView {
    /// Its name in events.
    pub name: String,
    /// Metres east of the middle.
    pub x: f64,
    /// Metres north of the middle.
    pub y: f64,
    /// What it carries, oldest first.
    pub cargo: Vec<Label>,
    /// Its jobs, such as `fetch p4821`, `deliver b` and `goto -2,0.5`. Of the rival's, only the present one.
    pub queue: Vec<String>,
}

/// What is known of a parcel wherever it is.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Label {
    /// Its name in orders.
    pub id: String,
    /// What it holds.
    pub kind: Goods,
    /// Its mass.
    pub kg: u32,
    /// What it is worth now.
    pub value: u32,
    /// What it loses each second.
    pub fade: f64,
}

/// A parcel that can be fetched.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ParcelView {
    /// What it is.
    #[serde(flatten)]
    pub label: Label,
    /// Metres east of the middle.
    pub x: f64,
    /// Metres north of the middle.
    pub y: f64,
    /// Metres of driving from the seat's cart.
    pub away: u32,
    /// Seconds until it leaves the belt, if it is on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lands_in: Option<f64>,
}

/// A dock that can be delivered to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DockView {
    /// Its name in orders.
    pub id: String,
    /// The goods that it pays extra for.
    pub wants: Goods,
    /// Metres east of the middle.
    pub x: i32,
    /// Metres north of the middle.
    pub y: i32,
    /// Metres of driving from the seat's cart.
    pub away: u32,
    /// Seconds until it opens, if it has yet to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens_in: Option<f64>,
    /// Seconds until it closes, once that is announced.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closes_in: Option<f64>,
}

impl Rush {
    pub(super) fn seat_view(&self, seat: Seat) -> View {
        let away = |place: Point| self.floor.route(self.position(seat), place).metres.round() as u32;
        let parcels = self.parcels.iter().map(|parcel| {
            let spot = self.spot(parcel);
            ParcelView {
                label: self.label(parcel),
                x: round(spot.x, 1),
                y: round(spot.y, 1),
                away: away(spot),
                lands_in: matches!(parcel.place, Place::Belt(_)).then(|| seconds(parcel.lands() - self.tick)),
            }
        });
        let docks = self.known_shifts().map(|shift| {
            let door = docks::door(shift.dock);
            DockView {
                id: docks::name(shift.dock).into(),
                wants: shift.wants,
                x: door.x as i32,
                y: door.y as i32,
                away: away(door),
                opens_in: shift.opens_in(self.tick),
                closes_in: shift.closes_in(self.tick),
            }
        });
        let rival_job = self.carts[1 - seat].job.iter().map(|(job, _)| job.to_string());
        let mut view = View {
            you: self.cart_view(seat, self.carts[seat].queue.iter().map(ToString::to_string).collect()),
            rival: self.cart_view(1 - seat, rival_job.collect()),
            parcels: parcels.collect(),
            docks: docks.collect(),
            shelves: self.floor.bounds(),
        };
        view.parcels.sort_by_key(|parcel| parcel.away);
        view.docks.sort_by_key(|dock| dock.away);
        view
    }

    fn cart_view(&self, seat: Seat, queue: Vec<String>) -> CartView {
        let at = self.position(seat);
        let cargo = self.carts[seat].cargo.iter().map(|parcel| self.label(parcel)).collect();
        CartView { name: ROLES[seat].into(), x: round(at.x, 1), y: round(at.y, 1), cargo, queue }
    }

    fn label(&self, parcel: &Parcel) -> Label {
        Label {
            id: parcel.tag.to_string(),
            kind: parcel.goods,
            kg: parcel.kg as u32,
            value: parcel.value(self.tick) as u32,
            fade: parcel.fade,
        }
    }
}
