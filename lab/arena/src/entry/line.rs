//! An arena's client, for code that blocks.

use anyhow::Result;
use client::{Client, LONGEST_OUTAGE};
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

pub const PAUSE: Duration = Duration::from_millis(100);

pub struct Line {
    runtime: Runtime,
    client: Client,
}

impl Line {
    pub fn to(server: &str) -> Result<Self> {
        Ok(Self { runtime: Builder::new_current_thread().enable_all().build()?, client: Client::new(server)? })
    }

    pub fn once<T>(&self, request: impl AsyncFn(&Client) -> client::Result<T>) -> client::Result<T> {
        self.runtime.block_on(request(&self.client))
    }

    /// Makes a request until the arena answers it. Each is safe to repeat.
    pub fn persist<T>(&self, request: impl AsyncFn(&Client) -> client::Result<T>) -> client::Result<T> {
        self.runtime.block_on(client::persist(LONGEST_OUTAGE, || request(&self.client), |_| {}))
    }
}
