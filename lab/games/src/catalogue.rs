//! Every game that the lab plays, by name.

use crate::chess::{self, Chess};
use crate::holdem::{self, Holdem};
use bots::Family;
use engine::{Game, GameKind, Registry, UnknownRef};
use std::sync::LazyLock;

/// The arena's games, then the lab's own.
pub static GAMES: LazyLock<Registry<GameKind>> = LazyLock::new(|| {
    let arena = games::GAMES.iter().map(|kind| (kind.info.reference(), *kind));
    arena.chain([GameKind::entry::<Chess>(), GameKind::entry::<Holdem>()]).collect()
});

static FAMILIES: [Family; 2] = [Family::of::<chess::ChessBrain>(), Family::of::<holdem::HoldemBrain>()];

/// A game, with what the lab needs beside its rules.
#[derive(Clone, Copy)]
pub struct LabGame {
    /// Its facts, and how to start a match.
    pub kind: GameKind,
    /// Its three bots.
    pub bots: &'static Family,
    /// Whether the true state holds anything that a seat may not know, such as a draw yet to come.
    pub has_secrets: bool,
    /// Whether only a move changes anything, so that its story is told in steps and not in seconds.
    pub is_turn_based: bool,
}

/// The game called `heft`, `HEFT`, `game:heft` or `game:heft@1.0.0`. Without a version, it is the current one.
pub fn find(name: &str) -> Result<LabGame, UnknownRef> {
    GAMES.find(name).map(|(_, kind)| LabGame::of(kind))
}

/// Every game, in the order of [`GAMES`].
pub fn all() -> impl Iterator<Item = LabGame> {
    GAMES.iter().map(LabGame::of)
}

impl LabGame {
    fn of(kind: &GameKind) -> Self {
        let id = kind.info.id;
        let own = || FAMILIES.iter().find(|family| family.game.id == id);
        let bots = bots::family(id).or_else(own).expect("every game has bots");
        Self {
            kind: *kind,
            bots,
            has_secrets: id != Chess::INFO.id,
            is_turn_based: [Chess::INFO.id, Holdem::INFO.id].contains(&id),
        }
    }
}
