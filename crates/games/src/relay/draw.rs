//! From a seed to a yard and its day's work.

use super::freight::{Crate, Id, Ticket};
use super::lane::Yard;
use super::rules::*;
use engine::{Dice, Tick, round, ticks};

/// The crates on the dock, and the tickets on the board, at kickoff.
const FIRST_CRATES: u32 = 7;
const FIRST_TICKETS: u32 = 5;
/// A ticket that opened later than this before the end could hardly be filled.
const LAST_ORDERS: Tick = ticks(15.0);

pub fn yard(dice: &mut Dice) -> Yard {
    let wall = round(dice.between(WALL_RISE.0, WALL_RISE.1), 1);
    Yard { wall, bays: BAYS.map(|(_, near, far)| round(dice.between(near, far), 1)) }
}

/// Every crate of the match, the first one last.
pub fn crates(dice: &mut Dice) -> Vec<Crate> {
    let mut bag = Vec::new();
    let mut crates: Vec<Crate> = (1..FIRST_CRATES + PLAY / CRATE_GAP)
        .map(|number| Crate {
            id: Id(number),
            goods: from_bag(&mut bag, dice),
            kg: by_ratio(CRATE_KG, dice),
            max_g: MAX_G[dice.below(MAX_G.len())],
            leaves: CRATE_STAY + number * CRATE_GAP - FIRST_CRATES * CRATE_GAP,
        })
        .collect();
    crates.reverse();
    crates
}

/// Every ticket of the match, the first one last. Those up at kickoff have already run for a while.
pub fn tickets(dice: &mut Dice) -> Vec<Ticket> {
    let (mut bag, head_start) = (Vec::new(), FIRST_TICKETS * TICKET_GAP);
    let mut tickets: Vec<Ticket> = (1..=FIRST_TICKETS + (PLAY - LAST_ORDERS) / TICKET_GAP)
        .map(|number| Ticket {
            id: Id(number),
            goods: from_bag(&mut bag, dice),
            bay: dice.below(BAYS.len()),
            pays: by_ratio(PAYS, dice),
            opens: (number * TICKET_GAP).saturating_sub(head_start),
            closes: number * TICKET_GAP + ticks(dice.between(TICKET_LIFE.0, TICKET_LIFE.1)) - head_start,
            wanted_at: None,
            promised: None,
        })
        .collect();
    tickets.reverse();
    tickets
}

/// The wind at kickoff, and its changes with the first one last.
pub fn winds(dice: &mut Dice) -> (f64, Vec<(Tick, f64)>) {
    let first = round(dice.between(-MAX_WIND, MAX_WIND), 1);
    let (mut changes, mut from, mut wind) = (Vec::new(), 0, first);
    while from < PLAY {
        from += ticks(dice.between(WIND_SPELL.0, WIND_SPELL.1));
        wind = round(dice.between((wind - WIND_STEP).max(-MAX_WIND), (wind + WIND_STEP).min(MAX_WIND)), 1);
        changes.push((from, wind));
    }
    changes.reverse();
    (first, changes)
}

/// Goods come from a bag that holds two of each, so that no kind is missing for long.
fn from_bag(bag: &mut Vec<Goods>, dice: &mut Dice) -> Goods {
    if bag.is_empty() {
        *bag = Goods::ALL.repeat(2);
    }
    bag.swap_remove(dice.below(bag.len()))
}

/// A whole number for which each doubling within the range is equally likely.
pub fn by_ratio((low, high): (f64, f64), dice: &mut Dice) -> u32 {
    (low * libm::pow(high / low, dice.unit())).round() as u32
}
