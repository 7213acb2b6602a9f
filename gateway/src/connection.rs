//! One client's connection, with the limits that the HTTP server lacks.

use std::io::{ErrorKind, IoSlice, Result};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Instant, Sleep, sleep};

/// A client that takes nothing for this long is dropped.
pub const SEND_TIMEOUT: Duration = Duration::from_secs(10);
/// So is one that is silent through a whole span of this length. The server would wait for ever for the rest of a
/// chunked body that it has already refused.
const SILENCE: Duration = Duration::from_secs(120);
/// The server makes a request of everything that it has read, at a hundred times the size. Handed this much at a time,
/// it finds its queue full and stops.
const SLICE: usize = 2048;

pub struct Connection {
    pub socket: TcpStream,
    /// Whether the last read took a whole slice.
    must_yield: bool,
    /// Whether anything has come in this span of `silence`. It spares each read a look at the clock.
    was_heard: bool,
    silence: Pin<Box<Sleep>>,
    /// Runs while the socket has no room.
    stall: Option<Pin<Box<Sleep>>>,
}

impl Connection {
    pub fn new(socket: TcpStream) -> Self {
        Self { socket, must_yield: false, was_heard: false, silence: Box::pin(sleep(SILENCE)), stall: None }
    }

    fn poll_silence(&mut self, context: &mut Context<'_>) -> Poll<Result<()>> {
        loop {
            ready!(self.silence.as_mut().poll(context));
            if !std::mem::take(&mut self.was_heard) {
                return Poll::Ready(Err(ErrorKind::TimedOut.into()));
            }
            self.silence.as_mut().reset(Instant::now() + SILENCE);
        }
    }

    fn unless_stalled(&mut self, context: &mut Context<'_>, written: Poll<Result<usize>>) -> Poll<Result<usize>> {
        if written.is_ready() {
            self.stall = None;
            return written;
        }
        ready!(self.stall.get_or_insert_with(|| Box::pin(sleep(SEND_TIMEOUT))).as_mut().poll(context));
        // Or the system would keep what is unsent for minutes more.
        rustix::net::sockopt::set_socket_linger(&self.socket, Some(Duration::ZERO))?;
        Poll::Ready(Err(ErrorKind::TimedOut.into()))
    }
}

impl AsyncRead for Connection {
    fn poll_read(self: Pin<&mut Self>, context: &mut Context<'_>, buffer: &mut ReadBuf<'_>) -> Poll<Result<()>> {
        let connection = self.get_mut();
        if std::mem::take(&mut connection.must_yield) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        let room = buffer.remaining().min(SLICE);
        let mut slice = ReadBuf::new(buffer.initialize_unfilled_to(room));
        if Pin::new(&mut connection.socket).poll_read(context, &mut slice)?.is_pending() {
            return connection.poll_silence(context);
        }
        let length = slice.filled().len();
        buffer.advance(length);
        (connection.was_heard, connection.must_yield) = (true, length == room);
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Connection {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<Result<usize>> {
        let connection = self.get_mut();
        let written = Pin::new(&mut connection.socket).poll_write(context, bytes);
        connection.unless_stalled(context, written)
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        parts: &[IoSlice<'_>],
    ) -> Poll<Result<usize>> {
        let connection = self.get_mut();
        let written = Pin::new(&mut connection.socket).poll_write_vectored(context, parts);
        connection.unless_stalled(context, written)
    }

    fn is_write_vectored(&self) -> bool {
        self.socket.is_write_vectored()
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<()>> {
        Pin::new(&mut self.get_mut().socket).poll_flush(context)
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<()>> {
        Pin::new(&mut self.get_mut().socket).poll_shutdown(context)
    }
}
