//! Simulation that must not slow live play.

use tokio::sync::oneshot;

/// Runs `work` on a thread of its own, at low priority. None if it panics.
pub async fn in_background<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
    let (reply, done) = oneshot::channel();
    std::thread::spawn(move || {
        // Only Linux gives a thread a priority of its own. Where it is refused, the work is still right.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
        drop(reply.send(work()));
    });
    done.await.ok()
}
