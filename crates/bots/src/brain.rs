//! What a game's bots must define.

use engine::{Dice, Game, GameInfo, Seat, Tick, ticks};
use ratings::Level;
use serde_json::{Value, json};

/// A way to play one game. Another process may take a seat over at any moment, so it decides from the view alone.
pub trait Brain {
    /// The game that it plays.
    type Game: Game;

    /// Seconds from a look to the orders that it leads to, for `naive`, `good` and `great`.
    const REACTION_SECONDS: [f64; 3];

    /// A level, and a lead in the game's unit that it takes on every draw over a side that gives no orders. It is the
    /// proof that no draw of an arena game is unwinnable.
    const SURE_LEAD: (Level, f64) = (Level::Good, 1.0);

    /// Five to eight things for the lab's agents to check before a decision: questions, with no answers.
    const MOTIFS: &'static [&'static str];

    /// The orders to give, with `time_left` seconds to play. `dice` is the bot's own noise, never the match's.
    fn decide(
        level: Level,
        view: &<Self::Game as Game>::View,
        time_left: f64,
        dice: &mut Dice,
    ) -> Vec<<Self::Game as Game>::Order>;

    /// Call number `turn`, at one every two seconds, of the best known fixed list of orders. It must lose to `good`.
    fn blind(seat: Seat, turn: usize) -> Vec<<Self::Game as Game>::Order>;
}

/// One game's three bots, with JSON in place of the game's own types.
pub struct Family {
    /// The game that they play.
    pub game: &'static GameInfo,
    /// Their [`Brain::SURE_LEAD`].
    pub sure_lead: (Level, f64),
    /// Their [`Brain::MOTIFS`].
    pub motifs: &'static [&'static str],
    reaction_seconds: [f64; 3],
    pub(crate) decide: fn(Level, &str, f64, &mut Dice) -> serde_json::Result<Vec<Decided>>,
    pub(crate) blind: fn(Seat, usize) -> Vec<Decided>,
}

/// An order, and whether it is play as opposed to talk.
pub(crate) type Decided = (Value, bool);

fn decided<G: Game>(orders: Vec<G::Order>) -> Vec<Decided> {
    orders.iter().map(|order| (json!(order), G::is_play(order))).collect()
}

impl Family {
    /// The bots that think with `B`.
    pub const fn of<B: Brain>() -> Self {
        Self {
            game: B::Game::INFO,
            sure_lead: B::SURE_LEAD,
            motifs: B::MOTIFS,
            reaction_seconds: B::REACTION_SECONDS,
            decide: |level, view, time_left, dice| {
                Ok(decided::<B::Game>(B::decide(level, &serde_json::from_str(view)?, time_left, dice)))
            },
            blind: |seat, turn| decided::<B::Game>(B::blind(seat, turn)),
        }
    }

    /// How long the house bot of this level takes to react.
    pub fn reaction(&self, level: Level) -> Tick {
        ticks(self.reaction_seconds[level as usize])
    }
}
