//! The bus on Redis: a stream for each topic, whose entry ids are the frames' numbers.

use crate::metrics::METRICS;
use crate::{BACKLOG, Frame, Readers};
use redis::aio::MultiplexedConnection;
use redis::streams::{StreamMaxlen, StreamReadOptions, StreamReadReply};
use redis::{AsyncCommands, AsyncConnectionConfig, Client, ErrorKind, RedisResult};
use std::sync::Arc;
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use tokio::sync::mpsc;
use tokio::time::sleep;

/// Frames that may wait to be written.
pub const OUTBOX: usize = 8192;
/// Frames kept in a stream: fewer than a reader's backlog, so that it can take them all at once.
const KEPT: usize = BACKLOG / 2;
const EXPIRY_SECONDS: i64 = 30;
/// A new topic is picked up when the blocking read in progress returns.
const BLOCK_MILLISECONDS: usize = 100;
/// Frames of many matches are gathered for this long, since each read names every topic.
const GATHER: Duration = Duration::from_millis(10);
const TIMEOUT: Duration = Duration::from_secs(2);
const RETRY: Duration = Duration::from_millis(250);

/// A connection that is made again after it fails, and says so once for each outage.
struct Redial {
    client: Client,
    connection: Option<MultiplexedConnection>,
    failing: bool,
}

impl Redial {
    fn new(client: Client) -> Self {
        Self { client, connection: None, failing: false }
    }

    async fn connection(&mut self) -> RedisResult<MultiplexedConnection> {
        if let Some(connection) = &self.connection {
            return Ok(connection.clone());
        }
        let config =
            AsyncConnectionConfig::new().set_connection_timeout(Some(TIMEOUT)).set_response_timeout(Some(TIMEOUT));
        let connection = self.client.get_multiplexed_async_connection_with_config(&config).await?;
        Ok(self.connection.insert(connection).clone())
    }

    async fn note(&mut self, done: RedisResult<()>) {
        let was_failing = std::mem::replace(&mut self.failing, done.is_err());
        if let Err(error) = done {
            METRICS.redis_failures.inc();
            if !was_failing {
                tracing::warn!(%error, "Redis is not answering: spectators wait, and play goes on");
            }
            self.connection = None;
            sleep(RETRY).await;
        }
    }
}

pub async fn write(client: Client, mut queue: mpsc::Receiver<(String, Frame)>) {
    let (mut redis, mut batch) = (Redial::new(client), Vec::new());
    while queue.recv_many(&mut batch, OUTBOX).await > 0 {
        let mut pipe = redis::pipe();
        for (topic, Frame { seq, message, made }) in batch.drain(..) {
            let made = made.duration_since(UNIX_EPOCH).unwrap_or_default().as_micros().to_string();
            pipe.xadd_maxlen(&topic, StreamMaxlen::Equals(KEPT), format!("{seq}-0"), &[("m", message), ("t", made)])
                .ignore();
            pipe.expire(&topic, EXPIRY_SECONDS).ignore();
        }
        let done = async { pipe.exec_async(&mut redis.connection().await?).await }.await;
        // Redis refuses a number below the stream's last, which is how a stale worker's frames are kept out.
        let done = done.or_else(|error| if is_stale(&error) { Ok(()) } else { Err(error) });
        redis.note(done).await;
    }
}

fn is_stale(error: &redis::RedisError) -> bool {
    matches!(error.kind(), ErrorKind::Server(_)) && error.to_string().contains("equal or smaller")
}

/// Has its own connection, since a blocking read stalls everything behind it.
pub async fn read(client: Client, readers: Arc<Readers>) {
    let mut redis = Redial::new(client);
    loop {
        let (topics, ids): (Vec<String>, Vec<String>) = {
            let by_topic = readers.by_topic.lock();
            let open = by_topic.iter().filter(|(_, reader)| !reader.frames.is_closed());
            open.map(|(topic, reader)| (topic.clone(), format!("{}-0", reader.last))).unzip()
        };
        if topics.is_empty() {
            readers.joined.notified().await;
            continue;
        }
        let done = async {
            let options = StreamReadOptions::default().block(BLOCK_MILLISECONDS);
            let reply: Option<StreamReadReply> =
                redis.connection().await?.xread_options(&topics, &ids, &options).await?;
            for stream in reply.unwrap_or_default().keys {
                for entry in stream.ids {
                    let number = entry.id.split('-').next().and_then(|number| number.parse().ok());
                    if let Some((seq, message)) = number.zip(entry.get("m")) {
                        let made = entry.get("t").and_then(|at| UNIX_EPOCH.checked_add(Duration::from_micros(at)));
                        readers
                            .deliver(&stream.key, Frame { seq, message, made: made.unwrap_or_else(SystemTime::now) });
                    }
                }
            }
            Ok(())
        }
        .await;
        redis.note(done).await;
        sleep(GATHER).await;
    }
}
