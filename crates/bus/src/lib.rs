//! Frames on their way from match workers to gateways: through Redis streams, or directly within one process.
//!
//! Invariant: any frame may be lost. Nothing here waits or grows without bound, and readers notice gaps by the numbers.

mod streams;

use engine::Viewer;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::Arc;
use tokio::sync::{Notify, mpsc};

/// Frames that one topic's reader may be behind by.
const BACKLOG: usize = 64;

/// One frame's message, and its number.
pub type Numbered = (u64, String);

/// The name of one match's frames through one lens.
pub fn topic(match_id: &str, lens: Viewer) -> String {
    match lens {
        Viewer::Public => format!("frames:{match_id}:public"),
        Viewer::All => format!("frames:{match_id}:all"),
        Viewer::Seat(seat) => format!("frames:{match_id}:{seat}"),
    }
}

/// A process's place on the bus. Clones share it.
#[derive(Clone)]
pub struct Bus {
    readers: Arc<Readers>,
    /// To Redis, if there is one.
    outbox: Option<mpsc::Sender<(String, Numbered)>>,
}

/// The one reader that this process has for each topic.
#[derive(Default)]
struct Readers {
    by_topic: Mutex<HashMap<String, Reader>>,
    joined: Notify,
}

struct Reader {
    frames: mpsc::Sender<Numbered>,
    last: u64,
}

impl Readers {
    fn deliver(&self, topic: &str, frame: Numbered) {
        if let Some(reader) = self.by_topic.lock().get_mut(topic) {
            reader.last = frame.0;
            drop(reader.frames.try_send(frame));
        }
    }
}

impl Bus {
    /// A bus within this process.
    pub fn direct() -> Self {
        Self { readers: Arc::default(), outbox: None }
    }

    /// A bus on Redis, with TLS for a `rediss://` URL. It connects when first used, and again after any failure.
    pub fn redis(url: &str) -> redis::RedisResult<Self> {
        let (client, readers) = (redis::Client::open(url)?, Arc::<Readers>::default());
        let (outbox, queue) = mpsc::channel(streams::OUTBOX);
        tokio::spawn(streams::write(client.clone(), queue));
        tokio::spawn(streams::read(client, readers.clone()));
        Ok(Self { readers, outbox: Some(outbox) })
    }

    /// Sends a frame on, or drops it if the way is full. Numbers must rise within a topic.
    pub fn publish(&self, topic: &str, frame: Numbered) {
        match &self.outbox {
            Some(outbox) => drop(outbox.try_send((topic.into(), frame))),
            None => self.readers.deliver(topic, frame),
        }
    }

    /// Reads a topic until the receiver is dropped, in place of any earlier reader. Old frames may come first.
    pub fn subscribe(&self, topic: &str) -> mpsc::Receiver<Numbered> {
        let (frames, receiver) = mpsc::channel(BACKLOG);
        let mut readers = self.readers.by_topic.lock();
        readers.retain(|_, reader| !reader.frames.is_closed());
        readers.insert(topic.into(), Reader { frames, last: 0 });
        self.readers.joined.notify_one();
        receiver
    }
}
