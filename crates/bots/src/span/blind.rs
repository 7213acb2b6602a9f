//! The best fixed list of orders found for a player that never reads its view: a remembered bridge.
//!
//! It is a good timber truss for the narrowest gorge. A truss that finds the far cliff by having its orders refused
//! stands in most gorges, but is too wasteful to win in any.

use games::span::{Material, Member, Order};

/// Each member's x1, y1, x2, y2 and size.
const DECK: [[i32; 5]; 5] = [[0, 0, 3, 0, 2], [3, 0, 7, 0, 1], [7, 0, 10, 0, 2], [10, 0, 13, 0, 2], [13, 0, 16, 0, 2]];
const TIMBER: [[i32; 5]; 14] = [
    [0, 0, 2, 3, 8],
    [2, 3, 3, 0, 5],
    [2, 3, 5, 4, 7],
    [3, 0, 5, 4, 5],
    [5, 4, 7, 0, 5],
    [5, 4, 8, 4, 8],
    [7, 0, 8, 4, 3],
    [8, 4, 10, 0, 5],
    [8, 4, 11, 4, 8],
    [10, 0, 11, 4, 5],
    [11, 4, 13, 0, 5],
    [11, 4, 14, 3, 7],
    [13, 0, 14, 3, 5],
    [14, 3, 16, 0, 8],
];

/// The orders of call number `turn`, at one call every 2 s.
pub fn orders(turn: usize) -> Vec<Order> {
    let add = |material| {
        move |[x1, y1, x2, y2, size]: [i32; 5]| Order::add(&Member::new([x1, y1], [x2, y2], material, size as u32))
    };
    let bridge = DECK.map(add(Material::Deck)).into_iter().chain(TIMBER.map(add(Material::Timber)));
    if turn == 0 { bridge.chain([Order::Done]).collect() } else { Vec::new() }
}
