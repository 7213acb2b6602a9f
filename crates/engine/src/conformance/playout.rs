//! A match played at random, for the checks to look at.

use crate::{Clock, Dice, Game, GameKind, LogEntry, MatchRunner, Receipt, Seat, Seed, Viewer, ticks};
use serde_json::{Value, json};
use std::any::Any;
use std::ops::Range;

pub const SEEDS: Range<u64> = 0..4;

pub struct Playout {
    pub runner: MatchRunner,
    pub dice: Dice,
    calls: u32,
}

impl Playout {
    pub fn new<G: Game>(n: u64, clock: Clock) -> Self {
        let runner = MatchRunner::new(GameKind::of::<G>(), clock, &Seed::numbered(n));
        Self { runner, dice: Seed::numbered(!n).dice("playout"), calls: 0 }
    }

    pub fn fork(&self) -> Self {
        Self { runner: self.runner.fork(), dice: self.dice.clone(), calls: self.calls }
    }

    pub fn is_on(&self) -> bool {
        self.runner.outcome().is_none()
    }

    pub fn seats(&self) -> Range<Seat> {
        0..self.runner.info().seats.len()
    }

    pub fn game<G: Game>(&mut self) -> &mut G {
        (self.runner.game.as_mut() as &mut dyn Any).downcast_mut().expect("the playout is of this game")
    }

    pub fn act(&mut self, seat: Seat, orders: &[Value]) -> Receipt {
        self.calls += 1;
        let id = self.calls.to_string();
        if let Err(refusal) = self.runner.propose(seat, &id, orders) {
            panic!("{} was refused: {refusal}", json!(orders));
        }
        self.runner.commit();
        self.runner.receipt(seat, &id).expect("a committed call has a receipt").clone()
    }

    /// Every seat gives its example order, which must be taken, and some seconds pass.
    pub fn round(&mut self) {
        for seat in self.seats() {
            if self.is_on() {
                let order = self.runner.example(seat, &mut self.dice);
                let receipt = self.act(seat, std::slice::from_ref(&order));
                assert_eq!(receipt.skipped, [], "the example {order} was not legal");
            }
        }
        let pause = ticks(self.dice.between(0.5, 6.0));
        self.runner.advance_to(self.runner.tick() + pause);
    }

    pub fn finish(&mut self) -> Vec<LogEntry> {
        while self.is_on() {
            self.round();
        }
        self.runner.take_log()
    }

    /// Every byte that `viewer` can get at this moment.
    pub fn shown_to(&self, viewer: Viewer) -> String {
        let runner = &self.runner;
        let state = match viewer {
            Viewer::Seat(seat) => {
                let example = runner.example(seat, &mut Seed::numbered(0).dice("example"));
                json!([runner.view(seat), runner.score(seat), runner.news(seat, 0), example, runner.awaits(seat)])
            }
            Viewer::Public | Viewer::All => Value::Null,
        };
        json!([runner.frame(viewer), state]).to_string()
    }

    pub fn viewers(&self) -> Vec<Viewer> {
        self.seats().map(Viewer::Seat).chain([Viewer::Public, Viewer::All]).collect()
    }

    pub fn shown_to_anyone(&self) -> Vec<String> {
        self.viewers().into_iter().map(|viewer| self.shown_to(viewer)).collect()
    }
}
