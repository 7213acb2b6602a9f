//! A brain with a reaction time. Live and offline matches drive a bot through this alone.

use crate::Family;
use engine::{Dice, Seat, Tick};
use ratings::Level;
use serde_json::Value;

/// One bot in one seat. It looks, thinks for its reaction time, gives its orders and looks again.
pub struct Driver {
    family: &'static Family,
    level: Level,
    seat: Seat,
    reaction: Tick,
    dice: Dice,
    due: Tick,
    orders: Vec<Value>,
}

impl Driver {
    /// The house bot of this level. Its first look is due at once.
    pub fn new(family: &'static Family, level: Level, seat: Seat, dice: Dice) -> Self {
        Self { family, level, seat, reaction: family.reaction(level), dice, due: 0, orders: Vec::new() }
    }

    /// The same brain, quicker or slower.
    pub fn with_reaction(self, reaction: Tick) -> Self {
        Self { reaction: reaction.max(1), ..self }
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
        self.orders = (self.family.decide)(self.level, self.seat, view, &mut self.dice)?;
        self.due = tick + self.reaction;
        Ok(())
    }
}
