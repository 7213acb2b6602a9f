//! The house bots' own route, behind the cluster secret.

use engine::{Clock, Seat};
use ratings::Level;
use serde::{Deserialize, Serialize};

/// A house-bot process reporting for duty. Each report renews its lease on the seats that it holds.
#[derive(Debug, Serialize, Deserialize)]
pub struct HouseReport {
    /// The process, by an id that it made at start.
    pub host: String,
    /// The game versions that it has bots for.
    pub games: Vec<String>,
    /// How many exhibitions of each game to keep on.
    pub exhibitions: usize,
    /// Whether it is stopping, and offers its seats to its peers.
    pub leaving: bool,
}

/// Every seat that the process now holds.
#[derive(Serialize, Deserialize)]
pub struct HouseDuty {
    /// The seats.
    pub seats: Vec<HouseSeat>,
}

/// A seat for a house bot.
#[derive(Clone, Serialize, Deserialize)]
pub struct HouseSeat {
    /// The last part of its player URL.
    pub token: String,
    /// The game.
    pub game: String,
    /// The seat.
    pub seat: Seat,
    /// Which bot plays it.
    pub level: Level,
    /// The match's clock.
    pub clock: Clock,
}
