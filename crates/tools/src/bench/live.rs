//! What live matches cost, and how many fit.

use super::row::Row;
use super::stack::{Bench, Stack, folder};
use super::tables::{Tables, Tally};
use super::{BenchFlags, ORDER_TARGET};
use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use std::io::Write;
use std::time::{Duration, Instant};

/// Few enough for every stack to run them at once.
const FEW: usize = 100;
const SOME: usize = 200;

/// A stretch of a steady load. Costs are milliseconds of CPU for each second of each live match.
struct Stretch {
    cost: f64,
    judging: f64,
    live: f64,
    /// The percentage of moves of a match's clock that came over 200 ms late.
    late: f64,
    tally: Tally,
    megabytes: f64,
    /// How many matches awaited their result at the end.
    unjudged: usize,
}

async fn stretch(tables: &Tables<'_>, span: Duration) -> Result<Stretch> {
    let stack = tables.stack;
    let read = async || {
        let series = ["judging_cpu_seconds_total", "clock_lag_seconds_count", "clock_lag_seconds_bucket{le=\"0.2\"}"];
        anyhow::Ok([vec![stack.cpu()], try_join_all(series.map(|series| stack.metric(series))).await?].concat())
    };
    let measure = async {
        let (before, began) = (read().await?, Instant::now());
        tables.tally();
        tokio::time::sleep(span).await;
        let (after, tally, seconds) = (read().await?, tables.tally(), began.elapsed().as_secs_f64());
        let [cpu, judging, moves, on_time] = std::array::from_fn(|index| after[index] - before[index]);
        Ok(Stretch {
            cost: (cpu - judging) * 1e3 / tally.match_seconds,
            judging: judging * 1e3 / tally.match_seconds,
            live: tally.match_seconds / seconds,
            late: 100.0 * (moves - on_time).max(0.0) / moves,
            megabytes: stack.megabytes()?,
            unjudged: stack.unjudged().await?,
            tally,
        })
    };
    tables.during(measure).await
}

async fn few_matches(stack: &Stack, flags: &BenchFlags) -> Result<Stretch> {
    let measured = stretch(&Tables::new(stack, FEW, flags.ramp()), flags.span()).await?;
    ensure!(measured.live > 0.9 * FEW as f64, "a stack kept up with only {:.0} of {FEW} matches", measured.live);
    Ok(measured)
}

/// CPU a match beside the peers, capacity, and growth from the one to the other.
pub async fn matches(bench: &Bench, flags: &BenchFlags) -> Result<Vec<Row>> {
    let mut stacks = vec![bench.single()?, bench.floor()?, bench.real_floor()?];
    if bench.peers.is_some() {
        stacks.extend([bench.node("express", "plain").await?, bench.node("express", "batched").await?]);
        stacks.extend([bench.cluster(1).await?, bench.cluster(4).await?]);
    }
    let few = try_join_all(stacks.iter().map(|stack| few_matches(stack, flags))).await?;
    drop(stacks);
    let cost = |what: &str, cost| Row::plain(format!("CPU a live match, {FEW} matches{what}"), cost, "ms/s");
    let mut rows = vec![cost("", few[0].cost), cost(", judging apart", few[0].judging)];
    rows.push(cost(", beside the floor", few[0].cost).beside(few[1].cost));
    rows.push(cost(", beside the floor with real games and log", few[0].cost).beside(few[2].cost));
    if let [ours, _, _, plain, batched, one_worker, four_workers] = &few[..] {
        rows.extend([
            cost(", beside planck.js on a plain timer", ours.cost).beside(plain.cost).at_least(5.0),
            cost(", beside planck.js batched", ours.cost).beside(batched.cost).at_least(2.5),
            cost(", on a cluster with 1 worker", one_worker.cost),
            cost(", on a cluster with 4 workers", four_workers.cost),
            growth("1 to 4 workers", one_worker, four_workers),
        ]);
    }
    let (capacity, many) = fill(bench, flags).await?;
    rows.extend(capacity);
    // The floor's matches have no age, so they need no long ramp.
    let floor =
        stretch(&Tables::new(&bench.floor()?, flags.matches.into(), Duration::from_secs(2)), flags.span() / 2).await?;
    let name = format!("CPU a live match, {} matches, beside the floor", flags.matches);
    rows.push(Row::plain(name, many.cost, "ms/s").beside(floor.cost));
    rows.push(growth(&format!("{FEW} to {} matches", flags.matches), &few[0], &many));
    Ok(rows)
}

fn growth(what: &str, from: &Stretch, to: &Stretch) -> Row {
    Row::plain(format!("CPU a match, difference from {what}"), 100.0 * (to.cost / from.cost - 1.0).abs(), "%")
        .under(25.0)
}

pub async fn capacity(bench: &Bench, flags: &BenchFlags) -> Result<Vec<Row>> {
    Ok(fill(bench, flags).await?.0)
}

async fn fill(bench: &Bench, flags: &BenchFlags) -> Result<(Vec<Row>, Stretch)> {
    let (stack, wanted) = (bench.single()?, usize::from(flags.matches));
    // Some tables are always between matches.
    let mut many = stretch(&Tables::new(&stack, wanted + wanted.div_ceil(50), flags.ramp()), flags.span()).await?;
    let name = |what: &str| format!("capacity, {wanted} matches: {what}");
    let rows = vec![
        Row::plain(name("live"), many.live, "matches").at_least(wanted as f64),
        Row::plain(name("clock over 200 ms behind"), many.late, "% of moves").under(1.0),
        Row::percentile(&name("order acknowledged"), 50, &mut many.tally.orders)?,
        Row::percentile(&name("order acknowledged"), 99, &mut many.tally.orders)?.under(ORDER_TARGET),
        Row::plain(name("awaiting their result"), many.unjudged as f64, "matches").under(wanted as f64 / 50.0 + 2.0),
        Row::plain(name("memory"), many.megabytes, "MB").under(1000.0),
        Row::plain(name("CPU a live match"), many.cost, "ms/s"),
        Row::plain(name("CPU a live match, judging apart"), many.judging, "ms/s"),
    ];
    Ok((rows, many))
}

/// What one seat waits for in an arena that is far from full.
pub async fn latency(bench: &Bench, flags: &BenchFlags) -> Result<Vec<Row>> {
    let mut syncs = disk_syncs()?;
    let (began, stack) = (Instant::now(), bench.single()?);
    stack.client()?.download("/api/games").await?;
    let mut rows = vec![Row::plain("ready after start", began.elapsed().as_secs_f64() * 1e3, "ms").under(1000.0)];
    let tables = Tables::new(&stack, SOME, Duration::from_secs(8)).reading_by_turns();
    let Tally { mut reads, mut orders, .. } = stretch(&tables, flags.span() / 2).await?.tally;
    for (what, times, target) in [("state read", &mut reads, 1.0), ("order acknowledged", &mut orders, 10.0)] {
        let what = format!("{what} with {SOME} live matches");
        rows.extend([Row::percentile(&what, 50, times)?, Row::percentile(&what, 99, times)?.under(target)]);
    }
    rows.push(Row::percentile("a bare write synced to disk", 99, &mut syncs)?);
    Ok(rows)
}

/// The floor under every order.
fn disk_syncs() -> Result<Vec<Duration>> {
    let mut file = tempfile::tempfile_in(folder()?)?;
    let mut sync = || {
        std::thread::sleep(Duration::from_millis(2));
        let began = Instant::now();
        file.write_all(&[0; 4096]).and_then(|()| file.sync_all()).map(|()| began.elapsed())
    };
    Ok((0..500).map(|_| sync()).collect::<Result<_, _>>()?)
}
