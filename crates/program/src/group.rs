//! A running program, with all that it starts.

use anyhow::{Context, Result};
use parking_lot::{Condvar, Mutex};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};
use std::sync::Arc;
use std::time::Duration;

/// A process group, which is killed when this is dropped. Its leader is left unreaped until then, so that its id cannot
/// pass to another process.
pub struct Group {
    leader: Child,
    exit: Arc<Exit>,
}

#[derive(Default)]
struct Exit {
    status: Mutex<Option<ExitStatus>>,
    told: Condvar,
}

impl Group {
    /// Starts the command as the leader of a new group.
    pub fn start(mut command: Command) -> Result<Self> {
        let started = command.process_group(0).spawn();
        let leader = started.with_context(|| format!("cannot run {:?}", command.get_program()))?;
        let (id, exit) = (Pid::from_child(&leader), Arc::new(Exit::default()));
        let watched = exit.clone();
        std::thread::spawn(move || {
            let status = await_exit(id);
            *watched.status.lock() = Some(status);
            watched.told.notify_all();
        });
        Ok(Self { leader, exit })
    }

    /// How the leader ended, if it has.
    pub fn exit(&self) -> Option<ExitStatus> {
        *self.exit.status.lock()
    }

    /// How the leader ended, if it does so within `limit`.
    pub fn wait(&self, limit: Duration) -> Option<ExitStatus> {
        let mut status = self.exit.status.lock();
        let _ = self.exit.told.wait_while_for(&mut status, |status| status.is_none(), limit);
        *status
    }

    /// Ends it. It is asked first, since coding agents run their commands in other groups, which only they can end.
    pub fn end(&self, last_words: Duration) {
        self.signal(Signal::TERM);
        self.wait(last_words);
        self.signal(Signal::KILL);
    }

    /// It fails only if nobody is left to signal.
    fn signal(&self, signal: Signal) {
        let _ = kill_process_group(Pid::from_child(&self.leader), signal);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        self.signal(Signal::KILL);
        let _ = self.leader.kill().and_then(|()| self.leader.wait());
    }
}

fn await_exit(id: Pid) -> ExitStatus {
    let ended = rustix::io::retry_on_intr(|| waitid(WaitId::Pid(id), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT));
    // As `wait` packs it: an exit code above the low byte, or a signal in it.
    let raw = ended.ok().flatten().and_then(|how| how.exit_status().map(|code| code << 8).or(how.terminating_signal()));
    ExitStatus::from_raw(raw.unwrap_or(Signal::KILL.as_raw()))
}
