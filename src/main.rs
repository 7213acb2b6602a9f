//! The command line: parse, wire, run.

mod cli;
mod cluster;
mod completions;
mod custody;
mod data_folder;
mod process;
mod settings;
mod up;

use clap::Parser;
use cli::Command;
use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = Command::parse();
    let ended = match command {
        // The lab works on threads of its own.
        Command::Lab(flags) => lab_cli::run(flags),
        Command::Floor { folder, real } => floor::run(&folder, real),
        command => actix::System::with_tokio_rt(runtime).block_on(run(command)),
    };
    telemetry::flush_traces();
    match ended {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("proving-ground: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Calls and matches have threads of their own. These are for chores, and are few because an idle one is woken whenever
/// another finds work.
fn runtime() -> tokio::runtime::Runtime {
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2));
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build();
    runtime.expect("threads can be started")
}

async fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Up(args) => up::run(args).await,
        Command::Gateway(args) => cluster::gateway(args).await,
        Command::MatchWorker(args) => cluster::match_worker(args).await,
        Command::RatingWorker(args) => cluster::rating_worker(args).await,
        Command::HouseBots(args) => cluster::house_bots(args).await,
        Command::Migrate(args) => cluster::migrate(args).await,
        Command::Play(args) => tools::play(&args).await,
        Command::Lab(_) | Command::Floor { .. } => unreachable!("these run outside the runtime"),
        Command::Backup(args) => custody::back_up(args).await,
        Command::Move(args) => custody::move_to_postgres(args).await,
        Command::Verify { replay } => tools::verify(&replay).await,
        Command::Audit { url, replays, max_mb } => tools::audit(&url, replays, max_mb).await,
        Command::Calibrate(args) => tools::calibrate(&args),
        Command::Completions { shell } => completions::print(shell),
        Command::Bench(args) => {
            process::allow_many_sockets();
            tools::bench(&std::env::current_exe()?, &args)
        }
        Command::Admin(args) => {
            let key = args.key.map_or_else(|| data_folder::admin_key(&args.data), Ok)?;
            tools::admin(&client::Client::new(&args.server)?.with_key(&key), args.act).await
        }
    }
}
