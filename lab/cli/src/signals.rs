//! Ctrl-C. An agent's command runs in a process group of its own, which the terminal does not reach.

use anyhow::Result;
use lab_arena::Workbench;
use std::io::Write;
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

const INTERRUPTED: i32 = 130;
const LOOK_EVERY: Duration = Duration::from_millis(25);

/// What follows a first signal, once the calls in flight are recorded.
#[derive(PartialEq)]
pub enum Afterwards {
    /// The command reports, and ends by itself.
    Report,
    /// The process is ended.
    Exit,
}

pub fn runtime() -> Result<Runtime> {
    Ok(Builder::new_current_thread().enable_all().build()?)
}

/// From now on a signal ends every command, and then this process.
pub fn stop_at_once() -> Result<()> {
    listen(|_| Ok(()))
}

/// From now on a first signal stops all work once its calls in flight are recorded. A second does not wait for them.
pub fn stop_gently(bench: &Workbench, afterwards: Afterwards) -> Result<()> {
    let underway = bench.underway.clone();
    listen(move |runtime| {
        let second = runtime.block_on(async { tools::interrupted() })?;
        underway.close();
        // After a hang-up there is no terminal to tell.
        drop(writeln!(std::io::stderr(), "Stopping once the calls in flight are recorded. Ctrl-C again stops now."));
        runtime.block_on(async {
            let done = async {
                while afterwards == Afterwards::Report || !underway.is_idle() {
                    tokio::time::sleep(LOOK_EVERY).await;
                }
            };
            tokio::select! {
                () = second => {}
                () = done => {}
            }
        });
        Ok(())
    })
}

fn listen(linger: impl FnOnce(&Runtime) -> Result<()> + Send + 'static) -> Result<()> {
    let runtime = runtime()?;
    let first = runtime.block_on(async { tools::interrupted() })?;
    std::thread::spawn(move || {
        runtime.block_on(first);
        drop(linger(&runtime));
        lab_agent::stop_commands();
        std::process::exit(INTERRUPTED)
    });
    Ok(())
}
