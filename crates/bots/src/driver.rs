//! A brain with a reaction time. Live and offline matches drive a bot through this alone.

use crate::Family;
use engine::{Dice, Seat, Tick, seconds};
use ratings::Level;
use serde_json::Value;

/// Something taken from a bot, to show that a game needs it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handicap {
    /// It plays a fixed list of orders and never reads its view.
    Blind,
    /// Its radio calls are not sent.
    Muted,
    /// It gives one game order and stops.
    Passenger,
}

/// One bot in one seat. It looks, thinks for its reaction time, gives its orders and looks again.
pub struct Driver {
    family: &'static Family,
    level: Level,
    seat: Seat,
    reaction: Tick,
    dice: Dice,
    due: Tick,
    orders: Vec<Value>,
    handicap: Option<Handicap>,
    has_played: bool,
}

impl Driver {
    /// The house bot of this level. Its first look is due at once.
    pub fn new(family: &'static Family, level: Level, seat: Seat, dice: Dice) -> Self {
        Self {
            family,
            level,
            seat,
            reaction: family.reaction(level),
            dice,
            due: 0,
            orders: Vec::new(),
            handicap: None,
            has_played: false,
        }
    }

    /// The same brain, quicker or slower.
    pub fn with_reaction(self, reaction: Tick) -> Self {
        Self { reaction: reaction.max(1), ..self }
    }

    /// The same bot, with something taken from it.
    pub fn with_handicap(self, handicap: Option<Handicap>) -> Self {
        Self { handicap, ..self }
    }

    /// Ticks from a look to its orders.
    pub fn reaction(&self) -> Tick {
        self.reaction
    }

    /// The tick at which it gives its orders and looks again.
    pub fn due(&self) -> Tick {
        self.due
    }

    /// The orders decided at the last look, to be given once they are [`due`](Self::due).
    pub fn take_orders(&mut self) -> Vec<Value> {
        std::mem::take(&mut self.orders)
    }

    /// Shows the bot its seat's view, as JSON, at `tick`.
    pub fn look(&mut self, tick: Tick, view: &str) -> serde_json::Result<()> {
        let time_left = seconds(self.family.game.play_ticks.saturating_sub(tick));
        let decided = match self.handicap {
            Some(Handicap::Blind) => (self.family.blind)(self.seat, (tick / self.reaction) as usize),
            Some(Handicap::Passenger) if self.has_played => Vec::new(),
            _ => (self.family.decide)(self.level, view, time_left, &mut self.dice)?,
        };
        let may_talk = !matches!(self.handicap, Some(Handicap::Muted | Handicap::Passenger));
        let most = if self.handicap == Some(Handicap::Passenger) { 1 } else { usize::MAX };
        self.orders =
            decided.into_iter().filter(|&(_, play)| play || may_talk).map(|(order, _)| order).take(most).collect();
        self.has_played |= !self.orders.is_empty();
        self.due = tick + self.reaction;
        Ok(())
    }
}
