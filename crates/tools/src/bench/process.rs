//! The servers that are measured, as child processes, and what Linux says that they use.

use anyhow::{Context, Result};
use rustix::process::{Pid, Signal, kill_process};
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::process::{Child, Command, Stdio};
use std::time::Duration;
use tokio::time::{sleep, timeout};

const STARTING: Duration = Duration::from_secs(60);

/// It ends when dropped.
pub struct Process {
    child: Child,
    /// What ends it at once, with its own children.
    pub fatal: Signal,
}

impl Process {
    pub fn start(command: &mut Command) -> Result<Self> {
        let child = command.stdin(Stdio::null()).stdout(Stdio::piped()).spawn();
        Ok(Self {
            child: child.with_context(|| format!("cannot run {:?}", command.get_program()))?,
            fatal: Signal::KILL,
        })
    }

    /// The address at the end of its first line.
    pub fn announced(&mut self) -> Result<SocketAddr> {
        let mut line = String::new();
        BufReader::new(self.child.stdout.as_mut().context("it has no output")?).read_line(&mut line)?;
        line.trim().rsplit("http://").next().and_then(|address| address.parse().ok()).context("a server did not start")
    }

    /// The seconds of CPU used so far, by it and by its children, living or not.
    pub fn cpu(&self) -> f64 {
        let stats = std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(|entry| {
            let pid: u32 = entry.file_name().to_str()?.parse().ok()?;
            let stat = std::fs::read_to_string(entry.path().join("stat")).ok()?;
            let fields: Vec<&str> = stat.rsplit_once(") ")?.1.split(' ').collect();
            let is_ours = pid == self.child.id() || fields[1].parse() == Ok(self.child.id());
            is_ours.then(|| fields[11..15].iter().filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>())
        });
        stats.sum::<f64>() / rustix::param::clock_ticks_per_second() as f64
    }

    pub fn megabytes(&self) -> Result<f64> {
        resident_megabytes(self.child.id())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.child), self.fatal);
        drop(self.child.wait());
    }
}

pub fn resident_megabytes(pid: u32) -> Result<f64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).context("measuring needs Linux")?;
    let kilobytes =
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse::<f64>().ok());
    Ok(kilobytes.context("a server has stopped")? / 1024.0)
}

pub fn free_address() -> Result<SocketAddr> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?)
}

/// Waits until a server that is starting passes a check.
pub async fn await_ready(what: &str, mut is_ready: impl AsyncFnMut() -> bool) -> Result<()> {
    let waiting = async {
        while !is_ready().await {
            sleep(Duration::from_millis(50)).await;
        }
    };
    timeout(STARTING, waiting).await.with_context(|| format!("{what} did not start"))
}
