//! The view from the dock.

use super::{CrateView, YardView, promise};
use crate::relay::Relay;
use crate::relay::lane::Lane;
use crate::relay::rules::Goods;
use engine::{TICKS_PER_SECOND, round};
use serde::{Deserialize, Serialize};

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

impl Relay {
    pub(super) fn thrower_view(&self, lane: &Lane) -> ThrowerView {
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
}
