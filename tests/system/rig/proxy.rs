//! A TCP proxy on loopback, for cutting or stalling one link.

use parking_lot::Mutex;
use std::sync::Arc;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{OwnedReadHalf, OwnedWriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;

pub struct Proxy {
    pub port: u16,
    shared: Arc<Shared>,
    accepting: JoinHandle<()>,
}

#[derive(Default)]
struct Shared {
    stalled: watch::Sender<bool>,
    /// Stalls when these bytes are on their way.
    trigger: Mutex<Option<Vec<u8>>>,
    connections: Mutex<Vec<JoinHandle<()>>>,
}

impl Proxy {
    pub async fn to(target: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (port, shared) = (listener.local_addr().unwrap().port(), Arc::<Shared>::default());
        let state = shared.clone();
        let accepting = tokio::spawn(async move {
            while let Ok((near, _)) = listener.accept().await {
                let Ok(far) = TcpStream::connect(("127.0.0.1", target)).await else { continue };
                near.set_nodelay(true).and(far.set_nodelay(true)).unwrap();
                let ((near_in, near_out), (far_in, far_out), shared) =
                    (near.into_split(), far.into_split(), state.clone());
                let mut connections = state.connections.lock();
                connections.retain(|connection| !connection.is_finished());
                connections.push(tokio::spawn(async move {
                    tokio::join!(shared.carry(near_in, far_out), shared.carry(far_in, near_out));
                }));
            }
        });
        Self { port, shared, accepting }
    }

    /// Holds every byte back, or lets all that were held go on, late.
    pub fn stall(&self, stalled: bool) {
        self.shared.stalled.send_replace(stalled);
    }

    pub fn stall_on(&self, bytes: &str) {
        *self.shared.trigger.lock() = Some(bytes.into());
    }

    pub fn is_stalled(&self) -> bool {
        *self.shared.stalled.borrow()
    }

    /// Drops every connection, with whatever is on its way.
    pub fn cut_all(&self) {
        self.shared.connections.lock().drain(..).for_each(|connection| connection.abort());
    }

    /// Drops the oldest connection alone.
    pub fn cut_one(&self) {
        if let Some(oldest) = self.shared.connections.lock().iter().find(|connection| !connection.is_finished()) {
            oldest.abort();
        }
    }
}

impl Shared {
    async fn carry(&self, mut from: OwnedReadHalf, mut to: OwnedWriteHalf) {
        let (mut buffer, mut stalled) = (vec![0; 65_536], self.stalled.subscribe());
        while let Ok(read @ 1..) = from.read(&mut buffer).await {
            let bytes = &buffer[..read];
            if self
                .trigger
                .lock()
                .take_if(|trigger| bytes.windows(trigger.len()).any(|window| window == trigger))
                .is_some()
            {
                self.stalled.send_replace(true);
            }
            drop(stalled.wait_for(|stalled| !stalled).await);
            if to.write_all(bytes).await.is_err() {
                return;
            }
        }
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.accepting.abort();
        self.cut_all();
    }
}
