//! The best play found for a seat that never looks.

use engine::MAX_ORDERS_PER_CALL;
use games::rush::Order;
use games::rush::rules::DOCKS;

/// The orders of call number `turn`. Parcel ids are drawn, so it guesses as many as a call holds, and now and then
/// tries every dock.
pub fn orders(turn: usize) -> Vec<Order> {
    let docks = if turn % 3 == 2 { &DOCKS[..] } else { &[] };
    let guesses =
        (0..MAX_ORDERS_PER_CALL - docks.len()).map(|guess| 1000 + (turn * MAX_ORDERS_PER_CALL + guess) % 9000);
    let fetches = guesses.map(|number| Order::Fetch { parcel: format!("p{number}") });
    fetches.chain(docks.iter().map(|&(dock, ..)| Order::Deliver { dock: dock.into() })).collect()
}
