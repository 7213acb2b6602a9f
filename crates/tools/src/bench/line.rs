//! A kept-open connection. The load shares the servers' cores, so it goes without the API client's pool and parsing.

use anyhow::{Context, Result, bail};
use http::{Request, Uri, header};
use http_body_util::BodyExt;
use hyper::client::conn::http1::{SendRequest, handshake};
use hyper_util::rt::TokioIo;
use protocol::Status;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::net::SocketAddr;
use tokio::net::TcpStream;

pub struct Line {
    requests: SendRequest<String>,
    host: header::HeaderValue,
}

/// One seat, and what it last saw.
pub struct Chair {
    state: Uri,
    act: Uri,
    pub last: Glimpse,
}

#[derive(Deserialize)]
pub struct Glimpse {
    pub status: Status,
    example: Option<Box<RawValue>>,
}

impl Chair {
    pub fn new(player_url: &str) -> Result<Self> {
        let path = &player_url[player_url.find("/play/").context("that is no player URL")?..];
        let last = Glimpse { status: Status::Waiting, example: None };
        Ok(Self { state: format!("{path}/state").parse()?, act: format!("{path}/act").parse()?, last })
    }
}

impl Line {
    pub async fn open(address: SocketAddr) -> Result<Self> {
        let socket = TcpStream::connect(address).await?;
        socket.set_nodelay(true)?;
        let (requests, connection) = handshake(TokioIo::new(socket)).await?;
        tokio::spawn(connection);
        Ok(Self { requests, host: address.to_string().parse()? })
    }

    /// Gives the seat's example if `orders` and it has one, and otherwise reads its state. Says whether it gave one.
    pub async fn call(&mut self, chair: &mut Chair, orders: bool) -> Result<bool> {
        let example = chair.last.example.as_ref().filter(|_| orders && chair.last.status == Status::Live);
        let (request, body) = match example {
            Some(order) => (Request::post(&chair.act).header(header::CONTENT_TYPE, "application/json"), order.get()),
            None => (Request::get(&chair.state), ""),
        };
        let (is_order, request) = (example.is_some(), request.header(header::HOST, &self.host).body(body.into())?);
        self.requests.ready().await?;
        let (head, reply) = self.requests.send_request(request).await?.into_parts();
        let reply = reply.collect().await?.to_bytes();
        match head.status.as_u16() {
            200 => chair.last = serde_json::from_slice(&reply)?,
            409 => chair.last.status = Status::Judging,
            status => bail!("a call got {status}: {}", String::from_utf8_lossy(&reply)),
        }
        Ok(is_order)
    }
}
