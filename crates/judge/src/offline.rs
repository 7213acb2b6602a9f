//! Bots against bots, at full speed.

use bots::Driver;
use engine::{Clock, GameKind, MatchRunner, Seed};

/// Plays a whole match with one driver a seat, calling `watch` after each round of orders.
///
/// # Panics
/// If a bot cannot read its view or gives a malformed order: both are faults of the bot.
pub fn play_offline(
    kind: GameKind,
    seed: &Seed,
    drivers: &mut [Driver],
    mut watch: impl FnMut(&MatchRunner),
) -> MatchRunner {
    play_until(kind, seed, drivers, |runner| {
        watch(runner);
        false
    })
}

/// As [`play_offline`], but stops after the first round of orders at which `is_enough`.
pub fn play_until(
    kind: GameKind,
    seed: &Seed,
    drivers: &mut [Driver],
    mut is_enough: impl FnMut(&MatchRunner) -> bool,
) -> MatchRunner {
    let mut runner = MatchRunner::new(kind, Clock::Realtime, seed);
    loop {
        runner.advance_to(drivers.iter().map(Driver::due).min().expect("a match has seats"));
        if runner.outcome().is_some() {
            return runner;
        }
        let tick = runner.tick();
        for (seat, driver) in drivers.iter_mut().enumerate().filter(|(_, driver)| driver.due() <= tick) {
            let orders = driver.take_orders();
            if !orders.is_empty() {
                runner.propose(seat, &tick.to_string(), &orders).expect("a bot's call is well-formed and in time");
            }
        }
        runner.commit();
        for (seat, driver) in drivers.iter_mut().enumerate().filter(|(_, driver)| driver.due() <= tick) {
            driver.look(tick, runner.view(seat).get()).expect("a bot reads its game's view");
        }
        if is_enough(&runner) {
            return runner;
        }
    }
}
