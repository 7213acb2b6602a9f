//! Child processes that end with their test.

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process, prlimit};
use std::fs::File;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};

/// The binary under test: this build's, or the one that `PROVING_GROUND_BIN` names.
pub fn binary() -> Command {
    let path = ["PROVING_GROUND_BIN", "CARGO_BIN_EXE_proving-ground"].into_iter().find_map(std::env::var_os);
    let mut command = Command::new(path.expect("run the tests with cargo, or set PROVING_GROUND_BIN"));
    command.env_clear();
    command
}

/// Runs a command to its end, and returns its exit code and all that it printed.
pub async fn run(args: &[&str]) -> (i32, String) {
    let output = tokio::process::Command::from(binary()).args(args).output().await.unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

/// Below the range that the system hands out by itself, so that a port stays free while its process restarts.
pub fn free_port() -> u16 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    let next = || 21_000 + ((std::process::id() * 997 + TAKEN.fetch_add(1, Ordering::Relaxed)) % 11_000) as u16;
    std::iter::repeat_with(next).find(|&port| TcpListener::bind(("127.0.0.1", port)).is_ok()).unwrap()
}

pub struct Process {
    command: Command,
    child: Child,
    log: PathBuf,
    /// What ends it at once, with its own children.
    pub fatal: Signal,
    pub port: u16,
    pub ops_port: u16,
}

impl Process {
    pub fn start(mut command: Command, log: &Path, port: u16, ops_port: u16) -> Self {
        let file = File::options().create(true).append(true).open(log).unwrap();
        let child = command.stdin(Stdio::null()).stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap();
        Self { command, child, log: log.into(), fatal: Signal::KILL, port, ops_port }
    }

    pub fn signal(&mut self, signal: Signal) {
        if self.child.try_wait().unwrap().is_none() {
            kill_process(Pid::from_child(&self.child), signal).unwrap();
        }
    }

    pub fn kill(&mut self) {
        self.signal(self.fatal);
        self.child.wait().unwrap();
    }

    pub fn has_exited(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Sends SIGTERM and waits for a clean exit.
    pub async fn stop(&mut self) {
        self.signal(Signal::TERM);
        assert!(self.exit().await, "it did not stop cleanly");
    }

    /// Waits for it to end, and says whether it succeeded.
    pub async fn exit(&mut self) -> bool {
        super::eventually("a process exits", async || self.child.try_wait().unwrap()).await.success()
    }

    pub fn restart(&mut self) {
        self.kill();
        self.child = self.command.spawn().unwrap();
    }

    /// Starts it again from a shell that has first run `setup`, such as a `ulimit`.
    pub async fn restart_after(&mut self, setup: &str) {
        self.kill();
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &format!("{setup} && exec \"$0\" \"$@\"")]).arg(self.command.get_program());
        shell.args(self.command.get_args()).env_clear();
        shell.envs(self.command.get_envs().filter_map(|(name, value)| Some((name, value?))));
        *self = Self::start(shell, &self.log, self.port, self.ops_port);
        self.ready().await;
    }

    /// Makes every write to a file fail, or work again. It must be ignoring SIGXFSZ.
    pub fn set_disk_full(&self, is_full: bool) {
        let usual = getrlimit(Resource::Fsize);
        let limit = if is_full { Rlimit { current: Some(0), ..usual } } else { usual };
        prlimit(Some(Pid::from_child(&self.child)), Resource::Fsize, limit).unwrap();
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap_or_default()
    }

    pub async fn ops(&self, path: &str) -> Option<String> {
        let reply = super::Api::at(self.ops_port).try_send("GET", path, None, "").await.ok()?;
        (reply.status == 200).then_some(reply.text)
    }

    pub async fn ready(&self) {
        super::eventually("a role is ready", async || self.ops("/readyz").await).await;
    }

    /// A metric's value, without its prefix; 0 until it is first set.
    pub async fn metric(&self, name: &str) -> f64 {
        let metrics = self.ops("/metrics").await.unwrap_or_default();
        metrics
            .lines()
            .find_map(|line| line.strip_prefix(&format!("proving_ground_{name} "))?.parse().ok())
            .unwrap_or(0.0)
    }

    /// Resident memory, in MB.
    pub fn memory(&self) -> f64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok())
            .unwrap()
            / 1024.0
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            let log = self.log();
            let lines: Vec<&str> = log.lines().collect();
            eprintln!("--- {}\n{}", self.log.display(), lines[lines.len().saturating_sub(12)..].join("\n"));
        }
    }
}
