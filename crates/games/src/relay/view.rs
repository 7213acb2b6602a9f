//! What each role may know. Times are whole seconds from now, and places are metres from the launcher.

use super::cart::Job;
use super::freight::{Crate, CrateId};
use super::lane::{Lane, Role};
use super::rules::*;
use super::{Order, Relay};
use engine::{Seat, TICKS_PER_SECOND, Tick, round};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One seat's view.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum View {
    /// From the dock.
    Thrower(ThrowerView),
    /// From the cart.
    Catcher(CatcherView),
}

/// What both partners see.
#[derive(Debug, Serialize, Deserialize)]
pub struct YardView {
    /// The side that they play for.
    pub side: usize,
    /// How far the wall rises above the launcher and the net.
    pub wall: f64,
    /// Each bay's x, by its name.
    pub bays: BTreeMap<String, f64>,
    /// Where the cart is.
    pub net_x: f64,
    /// The crate in the air.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flying: Option<String>,
}

/// What the thrower sees and has heard.
#[derive(Debug, Serialize, Deserialize)]
pub struct ThrowerView {
    /// What the catcher sees too.
    #[serde(flatten)]
    pub yard: YardView,
    /// The crates that can be thrown, queued ones included.
    pub dock: Vec<CrateView>,
    /// The throws that are waiting for the net.
    pub queue: Vec<ThrowView>,
    /// The open tickets that the catcher has called.
    pub wants: Vec<WantView>,
    /// The wind last called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wind: Option<WindCall>,
}

/// A crate and its label.
#[derive(Debug, Serialize, Deserialize)]
pub struct CrateView {
    /// Its id.
    #[serde(rename = "crate")]
    pub id: String,
    /// What it holds.
    pub goods: Goods,
    /// Its mass.
    pub kg: u32,
    /// The hardest jolt that it survives.
    pub max_g: u32,
    /// Until it is taken off the dock.
    pub leaves_in: u32,
}

/// A waiting throw.
#[derive(Debug, Serialize, Deserialize)]
pub struct ThrowView {
    /// Its crate.
    #[serde(rename = "crate")]
    pub id: String,
    /// Where it would come down without wind.
    pub calm_x: f64,
    /// Metres further for each m/s of wind.
    pub drift: f64,
    /// Where it stands on the radio.
    pub radio: Standing,
    /// The open ticket that it is promised for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticket: Option<String>,
}

/// What has been said of a waiting throw.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    /// The catcher has not been told of it.
    Uncalled,
    /// It has.
    Called,
    /// The catcher has turned it down.
    Passed,
}

/// A ticket as the catcher called it.
#[derive(Debug, Serialize, Deserialize)]
pub struct WantView {
    /// Its id.
    pub ticket: String,
    /// What it asks for.
    pub goods: Goods,
    /// What it pays.
    pub pays: u32,
    /// Where the catcher wants the crate to come down.
    pub x: f64,
    /// Until it closes.
    pub closes_in: u32,
    /// The crate promised for it, while that is queued, in the air or in the bin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub promised: Option<String>,
}

/// The wind as the catcher called it.
#[derive(Debug, Serialize, Deserialize)]
pub struct WindCall {
    /// In m/s.
    pub speed: f64,
    /// Since the call.
    pub seconds_ago: u32,
}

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
    pub(super) fn seat_view(&self, seat: Seat) -> View {
        let lane = &self.lanes[seat / 2];
        match Role::of(seat) {
            Role::Thrower => View::Thrower(self.thrower_view(lane)),
            Role::Catcher => View::Catcher(self.catcher_view(lane)),
        }
    }

    pub(super) fn seconds_until(&self, tick: Tick) -> u32 {
        tick.saturating_sub(self.tick) / TICKS_PER_SECOND
    }

    fn yard_view(&self, lane: &Lane) -> YardView {
        YardView {
            side: lane.side,
            wall: self.yard.wall,
            bays: BAYS.iter().zip(self.yard.bays).map(|(bay, x)| (bay.0.into(), x)).collect(),
            net_x: round(lane.cart.x, 1),
            flying: lane.flight.as_ref().map(|flight| flight.load.id.to_string()),
        }
    }

    fn crate_view(&self, load: &Crate) -> CrateView {
        let Crate { id, goods, kg, max_g, leaves } = *load;
        CrateView { id: id.to_string(), goods, kg, max_g, leaves_in: self.seconds_until(leaves) }
    }

    fn thrower_view(&self, lane: &Lane) -> ThrowerView {
        let queue = lane.throws.iter().map(|throw| ThrowView {
            id: throw.load.to_string(),
            calm_x: round(throw.shot.lands(0.0), 1),
            drift: round(throw.shot.drift(), 2),
            radio: throw
                .call
                .map_or(Standing::Uncalled, |call| if call.passed { Standing::Passed } else { Standing::Called }),
            ticket: promise(lane, throw.load),
        });
        let wants = lane.wants().map(|(ticket, x)| WantView {
            ticket: ticket.id.to_string(),
            goods: ticket.goods,
            pays: ticket.pays,
            x,
            closes_in: self.seconds_until(ticket.closes),
            promised: ticket.promised.map(|id| id.to_string()),
        });
        ThrowerView {
            yard: self.yard_view(lane),
            dock: lane.dock.iter().map(|load| self.crate_view(load)).collect(),
            queue: queue.collect(),
            wants: wants.collect(),
            wind: lane
                .radio
                .wind
                .map(|(speed, at)| WindCall { speed, seconds_ago: (self.tick - at) / TICKS_PER_SECOND }),
        }
    }

    fn catcher_view(&self, lane: &Lane) -> CatcherView {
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

fn promise(lane: &Lane, id: CrateId) -> Option<String> {
    lane.board.iter().find(|ticket| ticket.promised == Some(id)).map(|ticket| ticket.id.to_string())
}
