//! `bench`: this build against its speed targets and its peers, with the real games, the real durable log and real sockets.

mod crowd;
mod dealer;
mod fanout;
mod lab;
mod line;
mod live;
mod memory;
mod process;
mod replays;
mod requests;
mod row;
mod spectators;
mod stack;
mod tables;

use anstream::println;
use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use row::Row;
use stack::Bench;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Milliseconds, at p99, however busy the arena is.
const ORDER_TARGET: f64 = 25.0;

/// What to measure.
#[derive(clap::Args)]
pub struct BenchFlags {
    /// Also run the peers in this folder, and a cluster. Needs node, nginx with nchan, Postgres and Redis
    #[arg(long, value_name = "DIR")]
    peers: Option<PathBuf>,
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
    /// Only these workloads [default: all but capacity, which matches includes]
    #[arg(long, value_enum, value_delimiter = ',', ignore_case = true)]
    only: Vec<Workload>,
    /// The live matches that capacity is tried with
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u16).range(1..=4000))]
    matches: u16,
    /// The seconds over which matches are opened. Under 300 is quicker, but measures no steady state
    #[arg(long, default_value_t = 300, value_parser = clap::value_parser!(u16).range(1..=300))]
    ramp: u16,
    /// How long a steady load is measured for
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u16).range(2..=600))]
    seconds: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum Workload {
    Games,
    Latency,
    Reads,
    Orders,
    Fanout,
    Spectators,
    Matches,
    Capacity,
    Lab,
}

impl BenchFlags {
    fn ramp(&self) -> Duration {
        Duration::from_secs(self.ramp.into())
    }

    fn span(&self) -> Duration {
        Duration::from_secs(self.seconds.into())
    }
}

async fn run(workload: Workload, bench: &Bench, flags: &BenchFlags) -> Result<Vec<Row>> {
    match workload {
        Workload::Games => Ok([memory::match_sizes()?, replays::verification_speed()?].into_iter().flatten().collect()),
        Workload::Latency => live::latency(bench, flags).await,
        Workload::Reads => requests::reads(bench).await,
        Workload::Orders => requests::orders(bench).await,
        Workload::Fanout => fanout::same_frames(bench).await,
        Workload::Spectators => spectators::as_shipped(bench).await,
        Workload::Matches => live::matches(bench, flags).await,
        Workload::Capacity => live::capacity(bench, flags).await,
        Workload::Lab => lab::measure(&bench.binary),
    }
}

async fn run_all(bench: &Bench, flags: &BenchFlags) -> Result<Vec<Row>> {
    let is_wanted = |workload: &&Workload| match &flags.only[..] {
        [] => **workload != Workload::Capacity,
        only => only.contains(workload),
    };
    let mut rows = Vec::new();
    for &workload in Workload::value_variants().iter().filter(is_wanted) {
        eprintln!("Measuring: {workload:?}");
        let measured = tokio::select! {
            measured = run(workload, bench, flags) => measured.with_context(|| format!("{workload:?} could not be measured"))?,
            () = crate::interrupted()? => bail!("interrupted"),
        };
        for row in &measured {
            if flags.json { eprintln!("{row}") } else { println!("{row}") }
        }
        rows.extend(measured);
    }
    Ok(rows)
}

/// So that the load takes as little from the servers as it can.
fn on_one_thread<T: Send, F: Future<Output = Result<T>>>(work: impl FnOnce() -> F + Send) -> Result<T> {
    let run = || tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(work());
    std::thread::scope(|scope| scope.spawn(run).join()).ok().context("the benchmark failed")?
}

/// Runs `binary` as an arena on loopback, measures it and prints the rows. Fails if a target is missed.
pub fn bench(binary: &Path, flags: &BenchFlags) -> Result<()> {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build: its figures are not the product's.");
    }
    let peers = flags
        .peers
        .as_ref()
        .map(|peers| peers.canonicalize().with_context(|| format!("there is no {}", peers.display())));
    let bench = Bench { binary: binary.into(), peers: peers.transpose()? };
    if bench.peers.is_some() {
        let missing: Vec<_> = ["node", "nginx", "pg_isready", "redis-server"]
            .into_iter()
            .filter(|name| which::which(name).is_err())
            .collect();
        ensure!(missing.is_empty(), "--peers needs these programs: {}", missing.join(", "));
    }
    let rows = on_one_thread(|| run_all(&bench, flags))?;
    if flags.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
    }
    ensure!(rows.iter().all(|row| row.ok), "a target was missed");
    Ok(())
}
