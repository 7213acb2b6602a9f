//! An arena's replay as a match of the lab, with one step for each call.

use crate::{Archive, GameStep, Match, MatchSpec, MatchStep, SeatSpec, Table};
use anyhow::{Context, Result, ensure};
use engine::{Act, LogEntry, Ref, Replay, Tick};
use lab_agent::{Bot, Trace};
use ratings::Level;

/// The kind of the Ref of a harness that played in an arena.
pub const ARENA: &str = "arena";

/// Several times what the longest match can hold. Each call is stored with all that its seat could see.
const MOST_CALLS: usize = 50_000;

impl Archive {
    /// Verifies a replay and stores it. `adapt` may change its spec, and is told whether its name is taken; `trace` gives a call's trace.
    pub fn import(
        &self,
        replay: &Replay,
        adapt: impl FnOnce(&mut MatchSpec, bool),
        mut trace: impl FnMut(&Act) -> Option<Trace>,
    ) -> Result<Match> {
        let acts: Vec<&Act> = replay.log.iter().filter_map(LogEntry::as_act).collect();
        ensure!(acts.len() <= MOST_CALLS, "the replay is refused: it has over {MOST_CALLS} calls, which no match has");
        judge::verify(&lab_games::GAMES, replay).context("the replay is refused")?;
        let seats = replay.spec.seats.iter().map(|name| seat_of(name)).collect();
        let mut spec = MatchSpec::new(&replay.hash[..12], replay.spec.game.clone(), seats, replay.seed);
        (spec.clock, spec.imported) = (replay.spec.clock, Some(replay.hash.clone()));
        let kind = spec.code()?.kind;
        ensure!(spec.seats.len() == kind.info.seats.len(), "the replay is refused: it names the wrong number of seats");
        let _alone = self.store.queue("imports")?;
        let is_known = self.store.find::<Match>(&spec.reference)?.is_some();
        adapt(&mut spec, is_known);
        if let Some(known) = self.store.find(&spec.reference)? {
            return Ok(known);
        }

        let (mut table, mut steps) = (Table::new(kind, spec.clock, &spec.seed), Vec::new());
        let mut record = Match::from(spec);
        table.seek(acts.first().map_or(Tick::MAX, |act| act.tick))?;
        for (number, &act) in acts.iter().enumerate() {
            let Act { tick, seat, .. } = *act;
            let seats = vec![GameStep {
                seat,
                request: table.request(seat),
                orders: act.orders.clone(),
                delay: 0,
                trace: trace(act),
            }];
            table.apply(&seats).context("the replay is refused")?;
            table.seek(acts.get(number + 1).map_or(Tick::MAX, |next| next.tick))?;
            let step = MatchStep { step: number, tick, seats, transition: table.transition() };
            record.note(&step);
            steps.push(step);
        }
        ensure!(table.runner().outcome() == Some(&replay.result), "the replay's calls do not lead to its result here");
        (record.is_finished, record.outcome) = (true, Some(replay.result.clone()));
        self.store.put_with(&record, 0, &steps).map(|()| record)
    }
}

fn seat_of(harness: &str) -> SeatSpec {
    let plain = |c: char| if c.is_ascii_alphanumeric() || "-_.".contains(c) { c } else { '-' };
    let name: String = harness.chars().take(40).map(plain).collect();
    let outsider = || Ref::named(ARENA, if name.is_empty() { "unnamed" } else { &name });
    Level::of_harness(harness).map_or_else(outsider, |level| Bot::house(level).reference()).into()
}

/// What an arena would call it. Reports know a house bot by that name.
pub(crate) fn harness_name(plays: &Ref) -> String {
    Level::named(&plays.name).filter(|_| plays.kind == Bot::KIND).map_or_else(|| plays.to_string(), Level::harness)
}
