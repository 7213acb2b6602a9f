//! The three chess bots: one that grabs, one that looks a move ahead, and one that searches.

mod appraisal;
mod search;

use super::notation::{after, legal_moves, san};
use super::{Chess, Ending, Order, View};
use bots::Brain;
use cozy_chess::{Board, Move};
use engine::{Dice, Seat};
use ratings::Level;
use search::Effort;

/// The bots of chess.
pub struct ChessBrain;

impl Brain for ChessBrain {
    type Game = Chess;

    const REACTION_SECONDS: [f64; 3] = [0.0; 3];

    const MOTIFS: &'static [&'static str] = &[
        "What does my rival's last move threaten?",
        "Can I give mate, or is my rival threatening to?",
        "Is any piece of mine attacked and undefended, or attacked by a cheaper piece?",
        "Can I take a piece that is undefended, or worth more than the one that takes it?",
        "Has either side a fork, a pin or a discovered attack?",
        "After my move, which checks and captures does my rival have?",
        "Would my move draw by stalemate or repetition, and do I want that?",
    ];

    fn decide(level: Level, view: &View, _: f64, dice: &mut Dice) -> Vec<Order> {
        let Some(board) = view.fen.parse::<Board>().ok().filter(|_| !view.legal.is_empty()) else { return Vec::new() };
        let mut moves = legal_moves(&board);
        dice.shuffle(&mut moves);
        let mut search = |effort| search::best(&board, &moves, &view.repeats, effort, dice);
        let chosen = match level {
            Level::Naive => greediest(&board, &moves),
            Level::Good => search(Effort { depth: 2, nodes: 0, noise: 40 }),
            Level::Great => search(Effort { depth: 3, nodes: 2000, noise: 6 }),
        };
        chosen.map(|played| Order::Move { text: san(&board, played) }).into_iter().collect()
    }

    /// No list of moves stays legal without a look at the board, so a blind bot loses on time.
    fn blind(_: Seat, _: usize) -> Vec<Order> {
        Vec::new()
    }
}

/// Mate if there is one, or else the most material now, whatever the reply.
fn greediest(board: &Board, moves: &[Move]) -> Option<Move> {
    let mates = |played| Ending::of(&after(board, played), 1, 0) == Some(Ending::Checkmate);
    moves.iter().copied().max_by_key(|&played| (mates(played), appraisal::gain(board, played)))
}
