//! The threads that write to spectators. A frame goes round a channel's sockets in one loop, at one system call each, and
//! on threads of low priority, so that a crowd never delays an order.

use super::channel::{Next, Recent, Viewing};
use super::socket::{Line, Spectator, framed, hang_up};
use crate::metrics::METRICS;
use actix_http::ws::{CloseCode, Message};
use bytes::Bytes;
use std::cell::RefCell;
use std::collections::HashMap;
use std::future::poll_fn;
use std::io::ErrorKind;
use std::net::TcpStream;
use std::rc::{Rc, Weak};
use std::time::Duration;
use tokio::sync::{mpsc, watch};
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

/// Ingresses cut a socket that has been idle for a minute.
const PING_EVERY: Duration = Duration::from_secs(20);
/// Blocked sockets are tried again this often while no frame comes.
const RETRY: Duration = Duration::from_secs(1);
/// After the last frame, a spectator has this long to close its own end.
const PARTING: Duration = Duration::from_secs(20);
/// Frames wait up to this long, so that those of many channels go out in one run. Each send then costs a tenth less.
const GATHERING: Duration = Duration::from_millis(50);
/// A channel's crowd stays on one thread up to this size, and then spreads.
const STAND_SIZE: usize = 1000;
const ARRIVING: usize = 1024;
/// What the system may hold for one socket. Past it, a slow spectator is skipped ahead.
const SEND_BUFFER: usize = 32 << 10;

type Arrival = (TcpStream, Spectator);

#[derive(Clone)]
pub struct Stands(std::sync::Arc<[mpsc::Sender<Arrival>]>);

struct Seated {
    socket: tokio::net::TcpStream,
    spectator: RefCell<Spectator>,
}

/// One channel's spectators on one thread.
type Stand = RefCell<Vec<Rc<Seated>>>;

impl Stands {
    /// Starts a thread for each core. They say goodbye to their spectators at `stop`.
    pub fn start(stop: &CancellationToken) -> std::io::Result<Self> {
        let start = |_| {
            let ((door, arrivals), stop) = (mpsc::channel(ARRIVING), stop.clone());
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            std::thread::Builder::new().name("spectators".into()).spawn(move || {
                judge::lower_priority(5);
                LocalSet::new().block_on(&runtime, usher(arrivals, stop));
            })?;
            Ok(door)
        };
        (0..judge::cores()).map(start).collect::<std::io::Result<_>>().map(Self)
    }

    /// `heard` is what the spectator has already sent.
    pub async fn seat(&self, socket: TcpStream, viewing: Viewing, heard: &[u8]) -> std::io::Result<()> {
        rustix::net::sockopt::set_socket_send_buffer_size(&socket, SEND_BUFFER)?;
        let thread = (viewing.channel + viewing.place / STAND_SIZE) % self.0.len();
        drop(self.0[thread].send((socket, Spectator::new(viewing, heard))).await);
        Ok(())
    }
}

async fn usher(mut arrivals: mpsc::Receiver<Arrival>, stop: CancellationToken) {
    let mut stands: HashMap<usize, Weak<Stand>> = HashMap::new();
    while let Some((socket, spectator)) = stop.run_until_cancelled(arrivals.recv()).await.flatten() {
        let Ok(socket) = tokio::net::TcpStream::from_std(socket) else { continue };
        let Viewing { channel, recent, .. } = &spectator.viewing;
        let stand = stands.get(channel).and_then(Weak::upgrade).unwrap_or_else(|| {
            let stand = Rc::<Stand>::default();
            stands.retain(|_, stand| stand.strong_count() > 0);
            stands.insert(*channel, Rc::downgrade(&stand));
            spawn_local(keep_serving(stand.clone(), recent.clone()));
            stand
        });
        let (mut round, seated) =
            (Round::new(&recent.clone()), Rc::new(Seated { socket, spectator: spectator.into() }));
        if round.serve(&seated) == Line::Open {
            stand.borrow_mut().push(seated.clone());
            spawn_local(keep_listening(seated));
        }
    }
    for seated in stands.values().filter_map(Weak::upgrade).flat_map(|stand| stand.take()) {
        seated.spectator.borrow_mut().close(&seated.socket, CloseCode::Restart);
    }
}

async fn keep_serving(stand: Rc<Stand>, mut recent: watch::Receiver<Recent>) {
    let (ping, mut pinged) = (framed(Message::Ping(Bytes::new())), Instant::now());
    loop {
        let is_over = matches!(timeout(RETRY, recent.changed()).await, Ok(Err(_)));
        sleep_until(judge::on_the_grid(std::time::Instant::now() + GATHERING, GATHERING).into()).await;
        recent.mark_unchanged();
        let (mut round, pings) = (Round::new(&recent), pinged.elapsed() >= PING_EVERY);
        if pings {
            pinged = Instant::now();
        }
        stand.borrow_mut().retain(|seated| {
            // A spectator whose listener has ended has gone.
            let line = if Rc::strong_count(seated) > 1 { round.serve(seated) } else { Line::Closed };
            let (mut spectator, socket) = (seated.spectator.borrow_mut(), &seated.socket);
            let line = match line {
                Line::Open if is_over && spectator.is_clear() => {
                    spectator.say_goodbye(socket, CloseCode::Normal);
                    spawn_local(see_off(Rc::downgrade(seated)));
                    return false;
                }
                Line::Open if pings => spectator.signal(socket, &ping),
                line => line,
            };
            if line == Line::Closed {
                hang_up(socket);
            }
            line == Line::Open
        });
        drop(round);
        if stand.borrow().is_empty() {
            return;
        }
        if is_over {
            sleep(RETRY).await;
        }
    }
}

/// A closed socket answers a late pong with a reset, which would lose a slow spectator its last frames.
async fn see_off(seated: Weak<Seated>) {
    sleep(PARTING).await;
    if let Some(seated) = seated.upgrade() {
        hang_up(&seated.socket);
    }
}

async fn keep_listening(seated: Rc<Seated>) {
    while poll_fn(|context| seated.socket.poll_read_ready(context)).await.is_ok() {
        let heard = seated.spectator.borrow_mut().listen(&seated.socket).map_err(|error| error.kind());
        match heard {
            // One that will not stop talking is heard slowly. Boxed, to keep every spectator's task small.
            Ok(Line::Open) => Box::pin(sleep(Duration::from_millis(250))).await,
            Err(ErrorKind::WouldBlock) => {}
            Ok(Line::Closed) | Err(_) => return,
        }
    }
}

/// One pass over a stand. Nearly all of its spectators need the same message, so the last one looked up is kept.
struct Round {
    recent: watch::Receiver<Recent>,
    latest: Option<u64>,
    last: Option<(Option<u64>, Next)>,
    sent: u64,
}

impl Round {
    fn new(recent: &watch::Receiver<Recent>) -> Self {
        Self { latest: recent.borrow().seq, recent: recent.clone(), last: None, sent: 0 }
    }

    /// Brings a spectator up to date, as far as its socket allows.
    fn serve(&mut self, seated: &Seated) -> Line {
        let (mut spectator, socket) = (seated.spectator.borrow_mut(), &seated.socket);
        let mut line = spectator.flush(socket);
        while line == Line::Open && spectator.is_clear() && spectator.viewing.have != self.latest {
            let have = spectator.viewing.have;
            if self.last.as_ref().is_none_or(|(after, _)| *after != have) {
                self.last = self.recent.borrow().after(have).map(|next| (have, next));
            }
            let Some((_, next)) = &self.last else { break };
            line = spectator.send(socket, &next.message);
            next.note_sent(&spectator.viewing, self.sent);
            (spectator.viewing.have, self.sent) = (Some(next.seq), self.sent + 1);
        }
        line
    }
}

impl Drop for Round {
    fn drop(&mut self) {
        METRICS.frames.inc_by(self.sent);
    }
}
