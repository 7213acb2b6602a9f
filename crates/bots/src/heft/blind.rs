//! The best fixed list of orders found for a player that never reads its view.

use games::heft::Order;

/// The first call after the last sale.
const AFTER_THE_SALES: usize = 91;

/// The orders of call number `turn`, at one call every 2 s.
///
/// It bids for every prize, and then builds two towers: the prizes first, and the nearest shelves on top.
pub fn orders(turn: usize) -> Vec<Order> {
    let prizes = 17..=19;
    let lift = |(index, piece): (usize, u32)| Order::Lift {
        piece: format!("p{piece}"),
        x: [-0.8, 0.8][index % 2],
        turn: None,
        drop: None,
    };
    match turn {
        0 => prizes.map(|piece| Order::Bid { piece: format!("p{piece}"), kj: 16.0 }).collect(),
        AFTER_THE_SALES => prizes.chain(1..=12).enumerate().map(lift).chain([Order::Done]).collect(),
        _ => Vec::new(),
    }
}
