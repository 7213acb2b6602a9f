//! The best fixed list of orders found for a player that never reads its view.
//!
//! It is a Warren truss that finds the far cliff by being refused: an order that reaches beyond it is skipped. The
//! same truss is then sent again and again in greater sizes, until the budget refuses those too.

use games::span::rules::{MAX_SIZE, WIDTHS};
use games::span::{Material, Member, Order};

const GRADES: u32 = 18;
const PANEL: i32 = 4;
const HEIGHT: i32 = 3;

/// The orders of call number `turn`, at one call every 2 s.
pub fn orders(turn: usize) -> Vec<Order> {
    match turn as u32 + 1 {
        grade @ ..=GRADES => truss(grade).iter().map(Order::add).collect(),
        _ => vec![Order::Done],
    }
}

fn truss(grade: u32) -> Vec<Member> {
    let size = |share: f64| ((f64::from(grade) * share).ceil() as u32).min(MAX_SIZE);
    let mut members = Vec::new();
    for left in (0..WIDTHS[1]).step_by(PANEL as usize) {
        let peak = [left + PANEL / 2, HEIGHT];
        let leg = |peak, x| Member::new(peak, [x, 0], Material::Timber, size(0.4));
        // Of the decks that start here, only the longest that fits is taken: the others overlap it.
        let deck = |length| Member::new([left, 0], [left + length, 0], Material::Deck, size(0.15));
        members.extend([PANEL, 3, 2].map(deck));
        members.extend([left, left + PANEL].map(|x| leg(peak, x)));
        if left > 0 {
            members.push(Member::new([peak[0] - PANEL, HEIGHT], peak, Material::Steel, size(0.25)));
        }
        // These close the truss if the cliff is 2 or 3 m on, and otherwise hang idle.
        if left >= WIDTHS[0] {
            members.extend([leg([peak[0] - PANEL, HEIGHT], left + 2), leg(peak, left + 3)]);
        }
    }
    members
}
