//! Bots against bots, or against a log, at full speed.

use bots::Driver;
use engine::{Act, Clock, GameKind, LogEntry, MatchRunner, Seat, Seed, Tick};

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
    is_enough: impl FnMut(&MatchRunner) -> bool,
) -> MatchRunner {
    play_beside(kind, seed, &[], drivers.iter_mut().enumerate().collect(), is_enough)
}

/// The same, where the seats without a driver make the calls of `script`, which are in order of time and from a log.
pub(crate) fn play_beside(
    kind: GameKind,
    seed: &Seed,
    script: &[Act],
    mut drivers: Vec<(Seat, &mut Driver)>,
    mut is_enough: impl FnMut(&MatchRunner) -> bool,
) -> MatchRunner {
    let (mut runner, mut script) = (MatchRunner::new(kind, Clock::Realtime, seed), script.iter().peekable());
    loop {
        let due = drivers.iter().map(|(_, driver)| driver.due()).chain(script.peek().map(|act| act.tick));
        runner.advance_to(due.min().unwrap_or(Tick::MAX));
        if runner.outcome().is_some() {
            return runner;
        }
        let tick = runner.tick();
        while let Some(act) = script.next_if(|act| act.tick <= tick) {
            runner.retrace(&LogEntry::Act(act.clone())).expect("a logged call can be made at any tick");
        }
        for (seat, driver) in drivers.iter_mut().filter(|(_, driver)| driver.due() <= tick) {
            let orders = driver.take_orders();
            if !orders.is_empty() && runner.outcome().is_none() {
                runner.propose(*seat, &tick.to_string(), &orders).expect("a bot's call is well-formed and in time");
            }
        }
        runner.commit();
        for (seat, driver) in drivers.iter_mut().filter(|(_, driver)| driver.due() <= tick) {
            driver.look(tick, runner.view(*seat).get()).expect("a bot reads its game's view");
        }
        if is_enough(&runner) {
            return runner;
        }
    }
}
