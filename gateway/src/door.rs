//! Who gets in as the process runs out of files. The last connections are kept for matches in play, and the very last
//! files for the arena's own use.
//!
//! A new socket gets the lowest number that is free, so its number says how many files are open, of whatever kind.

use crate::connection::Connection;
use crate::packing;
use crate::reply::Refused;
use actix_http::error::DispatchError;
use actix_http::{ConnectionType, Extensions};
use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{Error, ResponseError};
use protocol::ApiError;
use rustix::net::{SendFlags, send};
use rustix::process::{Resource, getrlimit};
use serde_json::json;
use std::net::SocketAddr;
use std::os::fd::AsRawFd;
use tokio::net::TcpStream;

/// However many the system allows, since each connection also takes memory.
const MAX_FILES: usize = 100_000;

#[derive(Clone, Copy)]
pub struct Door {
    crowded_at: usize,
    full_at: usize,
}

/// Marks a connection that is good for one request of a player's.
struct Crowded;

impl Door {
    pub fn of_this_process() -> Self {
        let files = getrlimit(Resource::Nofile).current.map_or(MAX_FILES, |limit| MAX_FILES.min(limit as usize));
        Self { crowded_at: files * 7 / 8, full_at: files * 31 / 32 }
    }

    /// A burst is accepted faster than it can be turned away, and running out of files stops all accepting for half a
    /// second. So accepting waits once each thread has this many.
    pub fn connections_a_thread(self) -> usize {
        self.full_at / judge::cores()
    }

    /// Takes a new connection in, or turns it away unread.
    pub fn open(self, socket: TcpStream) -> Result<(Connection, Option<SocketAddr>), DispatchError> {
        if socket.as_raw_fd() as usize >= self.full_at {
            let body = format!("{}\n", json!(Refused(no_room()).counted()));
            let head = "HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-type: application/json";
            let reply = format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len());
            let _ = send(&socket, reply.as_bytes(), SendFlags::empty());
            return Err(DispatchError::Io(std::io::ErrorKind::ConnectionRefused.into()));
        }
        let peer = socket.peer_addr().ok();
        Ok((Connection::new(socket), peer))
    }

    pub fn mark(self, connection: &Connection, marks: &mut Extensions) {
        if connection.socket.as_raw_fd() as usize >= self.crowded_at {
            marks.insert(Crowded);
        }
    }
}

/// `unavailable`, since that is the refusal on which a player sends the same request again.
fn no_room() -> ApiError {
    ApiError::unavailable("This gateway has all the connections that it can take, and nothing was done.")
}

fn is_for_play(path: &str) -> bool {
    (path.starts_with("/play/") && !path.ends_with("/live")) || path == "/mcp" || path == "/house/duty"
}

/// It calls `pack` itself, because each layer of middleware costs every request an allocation.
pub async fn admit(request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    let is_crowded = request.conn_data::<Crowded>().is_some();
    let mut reply = if is_crowded && !is_for_play(request.path()) {
        request.into_response(Refused(no_room()).error_response())
    } else {
        packing::pack(request, next).await?
    };
    if is_crowded {
        reply.response_mut().head_mut().set_connection_type(ConnectionType::Close);
    }
    Ok(reply)
}
