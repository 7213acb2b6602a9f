//! Legal orders are taken.

use super::playout::{Playout, SEEDS};
use crate::{Clock, Game};
use serde_json::Value;

/// The rulebook's examples are well-formed, and a state's example is taken, under both clocks.
pub fn examples_are_legal<G: Game>() {
    for spec in G::INFO.orders {
        let example: Value = spec.example.parse().expect("the rulebook's example is JSON");
        assert_eq!(example["do"], spec.name);
        let read = G::INFO.read_orders(&[example]).expect("the rulebook's example is well-formed");
        assert!(serde_json::from_value::<G::Order>(read[0].clone()).is_ok(), "{} does not fit its type", spec.name);
        assert!(spec.fields.iter().all(|field| !["do", "id", "orders"].contains(&field.name)));
    }
    for (n, clock) in SEEDS.zip([Clock::Realtime, Clock::Lockstep].into_iter().cycle()) {
        let mut play = Playout::new::<G>(100 + n, clock);
        play.finish();
        assert!(play.seats().all(|seat| play.runner.has_played(seat)), "a seat was never shown a game order");
    }
}
