//! What the tests are built from.

mod api;
mod arena;
mod process;
mod proxy;
mod services;
mod spectator;

pub use api::{Api, Player, Reply, Seat, text};
pub use arena::{Arena, Cluster, Options, Shape};
pub use process::{Process, binary, free_port, run};
pub use proxy::Proxy;
pub use services::{Database, Postgres, Redis, make_certificate};
pub use spectator::Spectator;

use std::time::{Duration, Instant};

/// Generous, since it only ever delays a failure.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Defines a test twice: on `up`, and on a cluster. Its body gets the `Shape` to start.
macro_rules! on_both {
    ($(async fn $name:ident($shape:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            async fn check($shape: crate::rig::Shape) $body

            #[tokio::test]
            async fn on_sqlite() {
                check(crate::rig::Shape::Single).await;
            }

            #[tokio::test]
            async fn on_postgres() {
                check(crate::rig::Shape::Cluster).await;
            }
        }
    )*};
}

/// A file of the repository's.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"))
}

/// The items of a JSON list, or none.
pub fn list(value: &serde_json::Value) -> &[serde_json::Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub async fn pause(seconds: f64) {
    tokio::time::sleep(Duration::from_secs_f64(seconds)).await;
}

/// Tries until there is something.
pub async fn eventually<T>(what: &str, mut probe: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = probe().await {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting until {what}");
        pause(0.05).await;
    }
}

/// Waits until something holds.
pub async fn until(what: &str, mut holds: impl AsyncFnMut() -> bool) {
    eventually(what, async || holds().await.then_some(())).await;
}

/// Whether the long proofs are wanted: `tests/run --long`.
pub fn is_long() -> bool {
    std::env::var_os("LONG_PROOFS").is_some()
}

/// A size: small by default, large for the long proofs, or as an environment variable says.
pub fn size(name: &str, small: usize, large: usize) -> usize {
    std::env::var(name).map_or(if is_long() { large } else { small }, |size| size.parse().unwrap())
}
