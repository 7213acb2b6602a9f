//! The best fixed list of orders found for a player that never reads its view.

use games::heft::Order;

/// The orders of call number `turn`, at one call every 2 s.
pub fn orders(turn: usize) -> Vec<Order> {
    let lift = |piece: usize, x| Order::Lift { piece: format!("p{piece}"), x, turn: None, drop: None };
    match turn {
        0 => (1..=16).map(|piece| lift(piece, [-0.7, 0.7][piece % 2])).collect(),
        _ => Vec::new(),
    }
}
