//! One spectator's WebSocket. Nothing here waits for it: what it will not take is tried again with the next frame.

use super::channel::Viewing;
use crate::connection::SEND_TIMEOUT;
use crate::metrics::METRICS;
use actix_codec::{Decoder, Encoder};
use actix_http::ws::{CloseCode, Codec, Frame, Message};
use bytes::{Bytes, BytesMut};
use rustix::io::Errno;
use rustix::net::{SendFlags, Shutdown, send, shutdown};
use std::time::Instant;
use tokio::net::TcpStream;

/// Spectators have nothing to say but pings.
pub const MAX_INBOUND: usize = 1024;

/// A message as it goes on the wire, so that it is framed once for all.
pub fn framed(message: Message) -> Bytes {
    let mut wire = BytesMut::new();
    Codec::new().encode(message, &mut wire).expect("a whole message can be framed");
    wire.freeze()
}

/// This also wakes whatever listens on it.
pub fn hang_up(socket: &TcpStream) {
    let _ = shutdown(socket, Shutdown::Both);
}

/// Whether the socket is still of use.
#[derive(PartialEq)]
pub enum Line {
    Open,
    Closed,
}

pub struct Spectator {
    pub viewing: Viewing,
    /// The rest of a message that the socket had no room for, and since when it has had none.
    unsent: Option<(Bytes, Instant)>,
    /// The start of a message from the spectator.
    heard: BytesMut,
    was_told_goodbye: bool,
}

impl Spectator {
    pub fn new(viewing: Viewing, heard: &[u8]) -> Self {
        METRICS.spectators.inc();
        Self { viewing, unsent: None, heard: heard.into(), was_told_goodbye: false }
    }

    pub fn is_clear(&self) -> bool {
        self.unsent.is_none()
    }

    /// Sends a message, or keeps what is left of it. The way must be clear.
    pub fn send(&mut self, socket: &TcpStream, message: &Bytes) -> Line {
        // Straight to the system: tokio would not try until its next turn had found the socket writable.
        let sent = match send(socket, message, SendFlags::empty()) {
            Ok(sent) => sent,
            Err(Errno::WOULDBLOCK | Errno::INTR) => 0,
            Err(_) => return Line::Closed,
        };
        self.unsent = (sent < message.len()).then(|| (message.slice(sent..), Instant::now()));
        Line::Open
    }

    /// Tries again what was left.
    pub fn flush(&mut self, socket: &TcpStream) -> Line {
        let Some((rest, since)) = self.unsent.take() else { return Line::Open };
        let line = self.send(socket, &rest);
        if let Some((_, stalled)) = self.unsent.as_mut().filter(|(left, _)| left.len() == rest.len()) {
            *stalled = since;
            if since.elapsed() > SEND_TIMEOUT {
                METRICS.spectators_dropped.inc();
                return Line::Closed;
            }
        }
        line
    }

    /// Sends a ping, a pong or a goodbye, unless the way is blocked or a goodbye has gone.
    pub fn signal(&mut self, socket: &TcpStream, message: &Bytes) -> Line {
        if self.is_clear() && !self.was_told_goodbye { self.send(socket, message) } else { Line::Open }
    }

    /// Ends what is sent, and leaves the spectator free to answer.
    pub fn say_goodbye(&mut self, socket: &TcpStream, code: CloseCode) {
        self.signal(socket, &framed(Message::Close(Some(code.into()))));
        self.was_told_goodbye = true;
        let _ = shutdown(socket, Shutdown::Write);
    }

    pub fn close(&mut self, socket: &TcpStream, code: CloseCode) -> Line {
        self.say_goodbye(socket, code);
        hang_up(socket);
        Line::Closed
    }

    /// Takes in some of what the spectator has sent. Fails with `WouldBlock` if that is nothing.
    pub fn listen(&mut self, socket: &TcpStream) -> std::io::Result<Line> {
        let mut chunk = [0; MAX_INBOUND];
        let length = socket.try_read(&mut chunk)?;
        self.heard.extend_from_slice(&chunk[..length]);
        let (mut codec, mut ping) = (Codec::new().max_size(MAX_INBOUND), None);
        loop {
            match codec.decode(&mut self.heard) {
                Ok(Some(Frame::Ping(bytes))) => ping = Some(bytes),
                Ok(Some(Frame::Close(_))) => return Ok(self.close(socket, CloseCode::Normal)),
                Ok(Some(_)) => {}
                Ok(None) if length > 0 && self.heard.len() <= 2 * MAX_INBOUND => break,
                Ok(None) | Err(_) => return Ok(self.close(socket, CloseCode::Protocol)),
            }
        }
        // Of several pings, only the last needs an answer.
        Ok(ping.map_or(Line::Open, |bytes| self.signal(socket, &framed(Message::Pong(bytes)))))
    }
}

impl Drop for Spectator {
    fn drop(&mut self) {
        METRICS.spectators.dec();
    }
}
