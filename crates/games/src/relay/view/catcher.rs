//! The view from the cart.

use super::{CrateView, YardView, promise};
use crate::relay::cart::Job;
use crate::relay::lane::Lane;
use crate::relay::rules::{BAYS, Goods};
use crate::relay::{Order, Relay};
use engine::round;
use serde::{Deserialize, Serialize};

/// What the catcher sees and has heard.
#[derive(Debug, Serialize, Deserialize)]
pub struct CatcherView {
    /// What the thrower sees too.
    #[serde(flatten)]
    pub yard: YardView,
    /// In m/s, away from the launcher.
    pub wind: f64,
    /// The next change, once it is near.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next_wind: Option<NextWind>,
    /// The catcher's own last wind call.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wind_called: Option<f64>,
    /// The open tickets.
    pub tickets: Vec<TicketView>,
    /// The waiting throws that were called and not turned down.
    pub coming: Vec<ComingView>,
    /// How many have not been called.
    pub uncalled: usize,
    /// The goods of the caught crates, the oldest first.
    pub bin: Vec<Goods>,
    /// The cart's jobs, the present one first.
    pub queue: Vec<Order>,
}

/// A change of the wind.
#[derive(Debug, Serialize, Deserialize)]
pub struct NextWind {
    /// In m/s.
    pub speed: f64,
    /// Until it sets in.
    pub starts_in: u32,
}

/// An open ticket.
#[derive(Debug, Serialize, Deserialize)]
pub struct TicketView {
    /// Its id.
    pub id: String,
    /// What it asks for.
    pub goods: Goods,
    /// What it pays.
    pub pays: u32,
    /// Where.
    pub bay: String,
    /// Until it closes.
    pub closes_in: u32,
    /// Whether the thrower has been told of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub called: bool,
}

/// A throw as the thrower called it.
#[derive(Debug, Serialize, Deserialize)]
pub struct ComingView {
    /// Its crate.
    #[serde(flatten)]
    pub label: CrateView,
    /// Where the thrower says that it will come down.
    pub x: f64,
    /// The wind that `x` allows for.
    pub wind: f64,
    /// Metres further for each m/s of wind beyond that.
    pub drift: f64,
    /// Its speed at the muzzle.
    pub power: f64,
    /// The open ticket that it is promised for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket: Option<String>,
}

impl Relay {
    pub(super) fn catcher_view(&self, lane: &Lane) -> CatcherView {
        let tickets = lane.board.iter().map(|ticket| TicketView {
            id: ticket.id.to_string(),
            goods: ticket.goods,
            pays: ticket.pays,
            bay: BAYS[ticket.bay].0.into(),
            closes_in: self.seconds_until(ticket.closes),
            called: ticket.wanted_at.is_some(),
        });
        let coming = lane.queued().filter_map(|(throw, load)| {
            throw.coming().map(|call| ComingView {
                label: self.crate_view(load),
                x: call.x,
                wind: call.wind,
                drift: round(throw.shot.drift(), 2),
                power: round(throw.shot.power, 1),
                ticket: promise(lane, load.id),
            })
        });
        let queue = lane.cart.jobs.iter().map(|&job| match job {
            Job::Catch { load, x, kg } => {
                Order::Catch { load: load.map(|id| id.to_string()), x: round(x, 1), kg: round(kg, 1) }
            }
            Job::Deliver(id) => Order::Deliver { ticket: id.to_string() },
        });
        CatcherView {
            yard: self.yard_view(lane),
            wind: self.wind,
            next_wind: self.forecast().map(|(from, speed)| NextWind { speed, starts_in: self.seconds_until(from) }),
            wind_called: lane.radio.wind.map(|(speed, _)| speed),
            tickets: tickets.collect(),
            coming: coming.collect(),
            uncalled: lane.throws.iter().filter(|throw| throw.call.is_none()).count(),
            bin: lane.cart.bin.iter().map(|load| load.goods).collect(),
            queue: queue.collect(),
        }
    }
}
