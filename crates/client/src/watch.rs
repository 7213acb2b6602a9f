//! Watching a match.

use crate::{Client, Error, Result, refusal};
use futures_util::StreamExt;
use protocol::Broadcast;
use reqwest::{Method, StatusCode, Upgraded, header};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes, handshake};

/// An open WebSocket of frames.
pub struct Watching(WebSocketStream<Upgraded>);

impl Client {
    /// Opens the WebSocket at a path or URL, such as `/api/matches/ID/live`.
    pub async fn watch(&self, target: &str) -> Result<Watching> {
        // Upgraded by the HTTP client, so that it takes the same proxy and certificates as every other request.
        let request = (self.request(Method::GET, target))
            .header(header::CONNECTION, "upgrade")
            .header(header::UPGRADE, "websocket")
            .header(header::SEC_WEBSOCKET_VERSION, "13")
            .header(header::SEC_WEBSOCKET_KEY, handshake::client::generate_key());
        let reply = request.send().await?;
        if reply.status() != StatusCode::SWITCHING_PROTOCOLS {
            return Err(refusal(reply.status(), &reply.bytes().await?));
        }
        let config = WebSocketConfig::default().read_buffer_size(2048);
        Ok(Watching(WebSocketStream::from_raw_socket(reply.upgrade().await?, Role::Client, Some(config)).await))
    }
}

impl Watching {
    /// The next message as it was sent. None once the socket has closed.
    pub async fn text(&mut self) -> Option<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.0.next().await?.ok()? {
                return Some(text);
            }
        }
    }

    /// The next message.
    pub async fn next(&mut self) -> Result<Broadcast> {
        crate::parse(self.text().await.ok_or_else(|| Error::Foreign("the socket closed".into()))?.as_bytes())
    }
}
