//! What happened, and who may know of it.

use crate::{Seat, Tick};
use serde::{Deserialize, Serialize};

/// Whose eyes a match is seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Viewer {
    /// Only what every seat may know.
    Public,
    /// What one seat may know.
    Seat(Seat),
    /// The true state.
    All,
}

impl Viewer {
    /// Whether this viewer may see a secret that `seat` holds.
    pub fn sees(self, seat: Seat) -> bool {
        self == Self::All || self == Self::Seat(seat)
    }
}

/// Who is told of an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    /// Every seat and every spectator.
    Everyone,
    /// One seat.
    Seat(Seat),
    /// The seats of one side.
    Side(usize),
}

/// One line of news.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Event {
    /// When it happened.
    #[schema(value_type = u32)]
    pub tick: Tick,
    /// What happened. Written by the game, never by a player.
    pub text: String,
}

pub(crate) struct Told {
    pub audience: Audience,
    pub text: String,
    pub urgent: bool,
}

/// Where a game reports what happens as it applies an order or steps.
#[derive(Default)]
pub struct Events(pub(crate) Vec<Told>);

impl Events {
    /// News that can wait until a seat next looks.
    pub fn tell(&mut self, audience: Audience, text: impl Into<String>) {
        self.0.push(Told { audience, text: text.into(), urgent: false });
    }

    /// News that needs its seats' attention: it ends their long polls, and stops the world in lockstep.
    pub fn alert(&mut self, audience: Audience, text: impl Into<String>) {
        self.0.push(Told { audience, text: text.into(), urgent: true });
    }
}
