//! What a seat would have made otherwise. One plan at two paces shows what pace costs; that plan against the seat's
//! own, at one pace, shows what its choices cost.

use super::{calls, calls_of, skipped, spread};
use crate::guarded;
use crate::offline::play_beside;
use bots::Driver;
use engine::{Act, GameKind, MatchRunner, Replay, Seat, Seed, Tick, is_resignation, round, seconds, ticks};
use protocol::{Estimates, Finding, SeatReport, Trail};
use ratings::Level;

/// The games' gain from speed levels off here.
pub const QUICK: Tick = ticks(2.0);
/// A loss under this share of the best total is within the noise of one simulation.
const TELLING: f64 = 0.1;

pub fn of(kind: GameKind, replay: &Replay, report: &SeatReport, trail: &Trail) -> Option<Estimates> {
    let SeatReport { seat, total, .. } = *report;
    if Level::of_harness(&replay.spec.seats[seat]).is_some()
        || calls(replay).flat_map(|act| &act.orders).any(is_resignation)
    {
        return None;
    }
    let (pace, same_orders_sooner) = (pace(replay, seat), same_orders_sooner(kind, replay, report, trail));
    let at_pace = house_plan(kind, replay, seat, pace)?;
    // Whoever is quick can also wait, so a lower total is only noise.
    let quick = if pace > QUICK { house_plan(kind, replay, seat, QUICK)?.max(at_pace) } else { at_pace };
    let lost_to_pace = (quick - at_pace.max(total)).max(same_orders_sooner.unwrap_or(0.0) - total).max(0.0);
    let lost_to_choices = (at_pace - total).max(0.0);
    let tells = |loss: f64, other: f64| loss > TELLING * quick.max(total) && loss * 2.0 > other;
    Some(Estimates {
        finding: match (tells(lost_to_pace, lost_to_choices), tells(lost_to_choices, lost_to_pace)) {
            (true, true) => Finding::SlowAndWrong,
            (true, false) => Finding::Slow,
            (false, true) => Finding::Wrong,
            (false, false) => Finding::Neither,
        },
        same_orders_sooner,
        pace: seconds(pace),
        house_plan_at_pace: at_pace,
        house_plan_quick: quick,
        lost_to_pace: round(lost_to_pace, 1),
        lost_to_choices: round(lost_to_choices, 1),
    })
}

/// None where they would not be the same decisions: a partner's would change too, or the match takes another course,
/// in which the later orders no longer fit.
fn same_orders_sooner(kind: GameKind, replay: &Replay, report: &SeatReport, trail: &Trail) -> Option<f64> {
    if kind.info.has_teams() {
        return None;
    }
    let ended = play(kind, replay, &sooner(replay, report.seat, trail), &mut [])?;
    let newly_stale = skipped(&ended, replay, report.seat).saturating_sub(report.skipped?);
    let total = ended.outcome()?.totals[kind.info.seats[report.seat].side];
    (newly_stale as f64 <= TELLING * report.orders as f64).then_some(total)
}

/// A seat's median time between calls. One that made none took the whole match.
fn pace(replay: &Replay, seat: Seat) -> Tick {
    let moments = calls_of(replay, seat).map(|act| act.tick);
    let gaps = moments.scan(0, |last, tick| Some(tick - std::mem::replace(last, tick)));
    let median = spread(gaps.filter(|&gap| gap > 0).map(|gap| (gap, 1))).map(|gaps| ticks(gaps.median));
    median.or(replay.log.last().map(engine::LogEntry::tick)).unwrap_or(0).max(QUICK)
}

/// The log, with each of the seat's calls brought forward to [`QUICK`] after its state. They keep their order.
fn sooner(replay: &Replay, seat: Seat, trail: &Trail) -> Vec<Act> {
    let (mut script, mut last): (Vec<Act>, _) = (calls(replay).cloned().collect(), 0);
    for act in script.iter_mut().filter(|act| act.seat == seat) {
        let saved = trail.ages.get(&act.tick).map_or(0, |age| age.saturating_sub(QUICK));
        act.tick = act.tick.saturating_sub(saved).max(last);
        last = act.tick;
    }
    script.sort_by_key(|act| act.tick);
    script
}

/// `great` in the seat. A partner must answer it, so a bot takes that seat too: the same house bot, or else `great` at
/// the partner's own pace.
fn house_plan(kind: GameKind, replay: &Replay, seat: Seat, reaction: Tick) -> Option<f64> {
    let (family, seats) = (bots::family(kind.info.id)?, kind.info.seats);
    let is_ours = |other: Seat| seats[other].side == seats[seat].side;
    let driver = |other: Seat| {
        let bot = |level| Driver::new(family, level, other, Seed([0; 32]).dice("noise"));
        let great = || bot(Level::Great).with_reaction(if other == seat { reaction } else { pace(replay, other) });
        (other, Level::of_harness(&replay.spec.seats[other]).map_or_else(great, bot))
    };
    let mut drivers: Vec<_> = (0..seats.len()).filter(|&other| is_ours(other)).map(driver).collect();
    let script: Vec<Act> = calls(replay).filter(|act| !is_ours(act.seat)).cloned().collect();
    Some(play(kind, replay, &script, &mut drivers)?.outcome()?.totals[seats[seat].side])
}

fn play(kind: GameKind, replay: &Replay, script: &[Act], drivers: &mut [(Seat, Driver)]) -> Option<MatchRunner> {
    let drivers = drivers.iter_mut().map(|(seat, driver)| (*seat, driver)).collect();
    guarded(|| Ok(play_beside(kind, &replay.seed, script, drivers, |_| false))).ok()
}
