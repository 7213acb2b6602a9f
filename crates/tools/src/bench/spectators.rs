//! A full house, as each stack would really serve it, while its matches are played.

use super::ORDER_TARGET;
use super::crowd::{Crowd, ages};
use super::row::Row;
use super::stack::{Bench, Stack};
use super::tables::Tables;
use anyhow::Result;
use std::time::Duration;

const SPECTATORS: usize = 10_000;
const MATCHES: usize = 500;
/// The peer gets this share of both, since its one core cannot serve them all.
const PEERS_SHARE: usize = 4;
const SPAN: Duration = Duration::from_secs(15);

struct House {
    /// Microseconds of CPU a second for each spectator.
    cost: f64,
    ages: Vec<Duration>,
    orders: Vec<Duration>,
}

/// The crowd on one match of RUSH, where something always moves, and then spread over all.
async fn fill(stack: Stack, share: usize) -> Result<[House; 2]> {
    let tables = Tables::new(&stack, MATCHES / share, Duration::from_secs(20));
    let watch = async |paths: &[String]| {
        let before = stack.cores(SPAN / 3).await;
        let crowd = Crowd::gather(stack.address, paths.into(), SPECTATORS / share).await?;
        tokio::time::sleep(Duration::from_secs(2)).await;
        drop((crowd.take(), tables.tally()));
        let (watched, heard, orders) = (stack.cores(SPAN).await, crowd.take(), tables.tally().orders);
        // Frames go on being made for a while after the last spectator.
        drop(crowd);
        tokio::time::sleep(Duration::from_secs(10)).await;
        let unwatched = f64::midpoint(before, stack.cores(SPAN / 3).await);
        anyhow::Ok(House {
            cost: (watched - unwatched) * 1e6 / (SPECTATORS / share) as f64,
            ages: ages(&heard),
            orders,
        })
    };
    let measured = async {
        let paths: Vec<String> =
            tables.opened().iter().map(|opened| format!("/api/matches/{}/live", opened.id)).collect();
        Ok([watch(&paths[2..3]).await?, watch(&paths).await?])
    };
    tables.during(measured).await
}

pub async fn as_shipped(bench: &Bench) -> Result<Vec<Row>> {
    let ours = fill(bench.single()?, 1).await?;
    let peer = if bench.peers.is_some() {
        Some(fill(bench.node("express", "batched").await?, PEERS_SHARE).await?)
    } else {
        None
    };
    let mut rows = Vec::new();
    for (index, (mut ours, of)) in ours.into_iter().zip(["1 match".into(), format!("{MATCHES} matches")]).enumerate() {
        let name = |what: &str| format!("{SPECTATORS} spectators of {of}: {what}");
        let cost = |beside: &str| Row::plain(name(&format!("CPU a spectator{beside}")), ours.cost, "us/s");
        rows.push(
            peer.as_ref()
                .map_or_else(|| cost(""), |peer| cost(", beside Node ws").beside(peer[index].cost).at_least(2.0)),
        );
        rows.push(Row::percentile(&name("frame age"), 99, &mut ours.ages)?.under(250.0));
        rows.push(Row::percentile(&name("order acknowledged"), 99, &mut ours.orders)?.under(ORDER_TARGET));
    }
    Ok(rows)
}
