//! The best fixed list found: the same round again and again, with whichever barge is first in line.

use games::sluice::{Gate, Order, Role};

/// Turns from one round to the next.
const TURNS: usize = 14;
const OWN_PADDLE: f64 = 0.9;
const MIDDLE_PADDLE: f64 = 0.55;

pub fn orders(role: Role, turn: usize) -> Vec<Order> {
    if !turn.is_multiple_of(TURNS) {
        return Vec::new();
    }
    let gate = role.gate();
    vec![
        Order::Paddle { gate, to: OWN_PADDLE, head: None },
        Order::Paddle { gate, to: 1.0, head: Some(1.0) },
        Order::Open { gate, at: None },
        Order::Admit { barge: None },
        Order::Shut { gate },
        Order::Paddle { gate: Gate::Middle, to: MIDDLE_PADDLE, head: None },
        Order::Paddle { gate: Gate::Middle, to: 1.5 * MIDDLE_PADDLE, head: Some(2.2) },
        Order::Open { gate: Gate::Middle, at: None },
        Order::Shut { gate: Gate::Middle },
    ]
}
