//! A match that a test plays by hand. Each game's tests add what is its own.

use engine::{Clock, Game, GameKind, MatchRunner, Receipt, Seat, Seed, ticks};
use serde_json::Value;
use std::marker::PhantomData;

pub struct Table<G> {
    pub runner: MatchRunner,
    calls: u32,
    game: PhantomData<G>,
}

impl<G: Game> Table<G> {
    pub fn new(seed: u64) -> Self {
        let runner = MatchRunner::new(GameKind::of::<G>(), Clock::Realtime, &Seed::numbered(seed));
        Self { runner, calls: 0, game: PhantomData }
    }

    pub fn fork(&self) -> Self {
        Self { runner: self.runner.fork(), calls: self.calls, game: PhantomData }
    }

    pub fn act(&mut self, seat: Seat, orders: &[Value]) -> Receipt {
        self.calls += 1;
        let id = self.calls.to_string();
        self.runner.propose(seat, &id, orders).unwrap();
        self.runner.commit();
        self.runner.receipt(seat, &id).unwrap().clone()
    }

    /// Gives orders, and returns the reasons for those that were skipped.
    pub fn offer(&mut self, seat: Seat, orders: &[Value]) -> Vec<String> {
        self.act(seat, orders).skipped.into_iter().map(|skipped| skipped.reason).collect()
    }

    /// Gives orders that must all be taken.
    #[track_caller]
    pub fn order(&mut self, seat: Seat, orders: &[Value]) {
        assert_eq!(self.offer(seat, orders), [""; 0]);
    }

    pub fn pass(&mut self, seconds: f64) {
        self.runner.advance_to(self.runner.tick() + ticks(seconds));
    }

    pub fn view(&self, seat: Seat) -> G::View {
        serde_json::from_str(self.runner.view(seat).get()).unwrap()
    }

    /// The events with these words that `seat` has been told.
    pub fn told(&self, seat: Seat, words: &str) -> Vec<String> {
        let texts = self.runner.news(seat, 0).events.into_iter().map(|event| event.text);
        texts.filter(|text| text.contains(words)).collect()
    }

    pub fn was_told(&self, seat: Seat, words: &str) -> bool {
        !self.told(seat, words).is_empty()
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
