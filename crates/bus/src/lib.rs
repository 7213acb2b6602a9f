//! Frames on their way from match workers to gateways: through Redis streams, or directly within one process.
//!
//! Invariant: any frame may be lost. Nothing here waits or grows without bound, and readers notice gaps by the numbers.

mod metrics;
mod streams;

use engine::Viewer;
use metrics::METRICS;
use parking_lot::Mutex;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};
use std::time::SystemTime;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{Notify, mpsc};

/// Frames that one topic's reader may be behind by.
const BACKLOG: usize = 64;

/// One frame on its way.
pub struct Frame {
    /// Its number.
    pub seq: u64,
    /// What a spectator is sent.
    pub message: String,
    /// When it was published, by its maker's clock.
    pub made: SystemTime,
}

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
    outbox: Option<mpsc::Sender<(String, Frame)>>,
}

/// The one reader that this process has for each topic.
#[derive(Default)]
struct Readers {
    by_topic: Mutex<HashMap<String, Reader>>,
    joined: Notify,
}

struct Reader {
    frames: mpsc::Sender<Frame>,
    last: u64,
}

impl Readers {
    fn deliver(&self, topic: &str, frame: Frame) {
        if let Some(reader) = self.by_topic.lock().get_mut(topic) {
            reader.last = frame.seq;
            offer(&reader.frames, frame);
        }
    }
}

fn offer<T>(queue: &mpsc::Sender<T>, frame: T) {
    if let Err(TrySendError::Full(_)) = queue.try_send(frame) {
        METRICS.overflowed.inc();
    }
}

impl Bus {
    /// A bus within this process.
    pub fn direct() -> Self {
        LazyLock::force(&METRICS);
        Self { readers: Arc::default(), outbox: None }
    }

    /// A bus on Redis, with TLS for a `rediss://` URL. It connects when first used, and again after any failure.
    /// A `password` takes the place of the URL's.
    pub fn redis(url: &str, password: Option<&str>) -> redis::RedisResult<Self> {
        LazyLock::force(&METRICS);
        let mut server: redis::ConnectionInfo = url.parse()?;
        if let Some(password) = password {
            let settings = server.redis_settings().clone().set_password(password);
            server = server.set_redis_settings(settings);
        }
        let (client, readers) = (redis::Client::open(server)?, Arc::<Readers>::default());
        let (outbox, queue) = mpsc::channel(streams::OUTBOX);
        tokio::spawn(streams::write(client.clone(), queue));
        tokio::spawn(streams::read(client, readers.clone()));
        Ok(Self { readers, outbox: Some(outbox) })
    }

    /// Sends a frame on, or drops it if the way is full. Numbers must rise within a topic.
    pub fn publish(&self, topic: &str, seq: u64, message: String) {
        let frame = Frame { seq, message, made: SystemTime::now() };
        METRICS.published.inc();
        match &self.outbox {
            Some(outbox) => offer(outbox, (topic.into(), frame)),
            None => self.readers.deliver(topic, frame),
        }
    }

    /// Reads a topic until the receiver is dropped, in place of any earlier reader. Old frames may come first.
    pub fn subscribe(&self, topic: &str) -> mpsc::Receiver<Frame> {
        let (frames, receiver) = mpsc::channel(BACKLOG);
        let mut readers = self.readers.by_topic.lock();
        readers.retain(|_, reader| !reader.frames.is_closed());
        readers.insert(topic.into(), Reader { frames, last: 0 });
        self.readers.joined.notify_one();
        receiver
    }
}
