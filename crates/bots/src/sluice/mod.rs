//! SLUICE's house bots. Each plays either keeper.

mod blind;
mod outlook;
mod round;
mod style;

use crate::Brain;
use engine::{Dice, Seat};
use games::sluice::{Order, Role, Sluice, View};
use ratings::Level;
use style::STYLES;

/// A keeper who works round after round, and differs by level in how far it looks ahead and how finely it pours.
pub struct LockKeeper;

impl Brain for LockKeeper {
    type Game = Sluice;

    const REACTION_SECONDS: [f64; 3] = [STYLES[0].reaction, STYLES[1].reaction, STYLES[2].reaction];

    const SURE_LEAD: (Level, f64) = (Level::Good, 30.0);

    const MOTIFS: &'static [&'static str] = &[
        "Is my queue about to run dry, or is its first job held up?",
        "Is my partner waiting for me at the middle gate?",
        "Will each sill be deep enough for this barge at the time that it gets there?",
        "Is the surge at this paddle safe for every barge in the chamber, my partner's too?",
        "Have I radioed my depths and the barge that I admitted?",
        "Which waiting barge carries the most and can still clear the last gate in time?",
    ];

    fn decide(level: Level, view: &View, _time_left: f64, dice: &mut Dice) -> Vec<Order> {
        round::orders(&STYLES[level as usize], view, dice)
    }

    fn blind(seat: Seat, turn: usize) -> Vec<Order> {
        blind::orders(Role::of(seat), turn)
    }
}
