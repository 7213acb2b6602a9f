//! For commands that have child processes to stop before they end.

use futures_util::future::select_all;
use tokio::signal::unix::{SignalKind, signal};

/// Catches Ctrl-C, SIGTERM and a closed terminal from now on, and is ready at the first.
pub fn interrupted() -> std::io::Result<impl Future<Output = ()>> {
    let signals = [SignalKind::interrupt(), SignalKind::terminate(), SignalKind::hangup()].map(signal);
    let mut signals = signals.into_iter().collect::<std::io::Result<Vec<_>>>()?;
    Ok(async move {
        select_all(signals.iter_mut().map(|signal| Box::pin(signal.recv()))).await;
    })
}
