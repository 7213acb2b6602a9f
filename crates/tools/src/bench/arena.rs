//! An arena to measure: `up` as a child process, in a folder of its own.

use anyhow::{Context, Result};
use client::Client;
use protocol::GameList;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

pub struct Arena {
    pub client: Client,
    _process: Child,
    _folder: tempfile::TempDir,
}

impl Arena {
    /// Returns it with the time from starting the process to its first answer.
    pub async fn start(binary: &Path) -> Result<(Self, Duration)> {
        // Not the system's temporary folder, which may be memory, where a durable write costs nothing.
        let folder = tempfile::Builder::new()
            .prefix("proving-ground-bench")
            .tempdir_in(".")
            .context("cannot write to this folder")?;
        let began = Instant::now();
        let mut process = Command::new(binary)
            .args([
                "up",
                "--listen",
                "127.0.0.1:0",
                "--log",
                "warn",
                "--seats-per-owner",
                "8000",
                "--capacity",
                "2100",
                "--data",
            ])
            .arg(folder.path())
            .env_clear()
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()?;
        let first_line = BufReader::new(process.stdout.take().context("no output")?).lines().next_line().await?;
        let client = Client::new(
            first_line.as_deref().and_then(|line| line.rsplit(' ').next()).context("the arena did not start")?,
        )?;
        client.get::<GameList>("/api/games").await?;
        Ok((Self { client, _process: process, _folder: folder }, began.elapsed()))
    }
}
