//! What each role may know. Times are whole seconds from now, and places are metres from the launcher.

mod catcher;
mod thrower;

pub use catcher::{CatcherView, ComingView, NextWind, TicketView};
pub use thrower::{Standing, ThrowView, ThrowerView, WantView, WindCall};

use super::Relay;
use super::freight::{Crate, CrateId};
use super::lane::{Lane, Role};
use super::rules::{BAYS, Goods};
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
}

fn promise(lane: &Lane, id: CrateId) -> Option<String> {
    lane.board.iter().find(|ticket| ticket.promised == Some(id)).map(|ticket| ticket.id.to_string())
}
