//! The floor's matches: either the real games, with nothing around them, or none at all.

use anyhow::{Context, Result};
use engine::{Clock, Dice, GameKind, MatchRunner, Seat, Seed, TICKS_PER_SECOND, Tick};
use parking_lot::Mutex;
use serde_json::json;
use std::time::{Duration, Instant};

const VIEW_BYTES: usize = 1400;
/// As in the arena, and all matches catch up in one run.
pub const BEAT: Duration = Duration::from_millis(150);

pub enum Play {
    /// Every call gets this state.
    Nothing(String),
    /// By number. None once it has ended.
    Games(Mutex<Vec<Option<Table>>>),
}

pub struct Table {
    runner: MatchRunner,
    kickoff: Instant,
    dice: Dice,
    calls: u32,
}

impl Play {
    pub fn new(has_games: bool) -> Self {
        let state = json!({"status": "live", "view": "v".repeat(VIEW_BYTES), "example": {"do": "wait", "seconds": 5}});
        if has_games { Self::Games(Mutex::default()) } else { Self::Nothing(state.to_string()) }
    }

    /// Starts a match, and gives its number.
    pub fn open(&self, kind: GameKind) -> usize {
        let Self::Games(tables) = self else { return 0 };
        let (seed, mut tables) = (Seed(protocol::keys::random()), tables.lock());
        let runner = MatchRunner::new(kind, Clock::Realtime, &seed);
        tables.push(Some(Table { runner, kickoff: Instant::now(), dice: seed.dice("examples"), calls: 0 }));
        tables.len() - 1
    }

    pub fn catch_up(&self) {
        if let Self::Games(tables) = self {
            tables.lock().iter_mut().for_each(catch_up);
        }
    }

    /// Carries out a seat's order, if it has given one, and gives its state.
    pub fn state(&self, number: usize, seat: Seat, order: &str) -> Result<String> {
        let mut tables = match self {
            Self::Nothing(state) => return Ok(state.clone()),
            Self::Games(tables) => tables.lock(),
        };
        let table = tables.get_mut(number).context("there is no such match")?;
        catch_up(table);
        let Some(Table { runner, dice, calls, .. }) = table else { return Ok(r#"{"status":"judging"}"#.into()) };
        if !order.is_empty() {
            *calls += 1;
            runner.propose(seat, &calls.to_string(), &[order.parse()?])?;
            runner.commit();
        }
        let (view, example) = (runner.view(seat), runner.raw_example(seat, dice));
        Ok(format!(r#"{{"status":"live","view":{view},"example":{example}}}"#))
    }
}

fn catch_up(table: &mut Option<Table>) {
    table.take_if(|Table { runner, kickoff, .. }| {
        runner.advance_to((kickoff.elapsed().as_secs_f64() * f64::from(TICKS_PER_SECOND)) as Tick);
        drop(runner.take_log());
        runner.outcome().is_some()
    });
}
