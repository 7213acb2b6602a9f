//! Spectators. Each is sent its channel's frames at its own pace, so a slow one is skipped ahead and slows nobody.

mod channel;
mod feed;
mod socket;
mod stands;

pub use channel::Channels;
pub use stands::Stands;

use crate::Shared;
use crate::connection::Connection;
use crate::input::{Query, bad};
use crate::metrics::METRICS;
use crate::reply::Reply;
use actix_codec::Framed;
use actix_http::body::{BodySize, BoxBody, to_bytes};
use actix_http::{ConnectionType, Response, h1, ws};
use actix_web::web::Path;
use actix_web::{HttpMessage, HttpRequest, HttpResponse};
use channel::Viewing;
use engine::Viewer;
use futures_util::SinkExt;
use protocol::Code;
use std::time::Duration;
use tokio::time::timeout;

const MAX_SPECTATORS: i64 = 50_000;
const HANDSHAKE: Duration = Duration::from_secs(10);

/// Marks a request whose connection will come to [`hand_over`]. One with a body does not, whatever it asks for.
pub struct CanHandOver;

/// Watch a match
///
/// A WebSocket. It sends `{"type":"keyframe","seq":N,"frame":{…}}`, then `{"type":"change","seq":N+1,"patch":{…}}` with
/// JSON merge patches (RFC 7386). After any gap comes another keyframe. It closes after the last frame.
#[utoipa::path(get, path = "/api/matches/{id}/live", params(("id" = String, Path),
    ("lens" = Option<String>, Query, description = "`public`, `all` or a seat's number. While an owner's seat plays, only an admin may look past `public`"),
    ("after" = Option<u64>, Query, description = "The last `seq` received, to resume after a drop")),
    responses((status = 101, description = "The socket is open")))]
pub async fn live(gateway: Shared, request: HttpRequest, id: Path<String>) -> Reply {
    let (row, query) = (gateway.find_match(&id).await?, Query::of(&request)?);
    let lens = query.read("lens", "public, all or a seat's number", |text| match text.to_lowercase().as_str() {
        "public" => Some(Viewer::Public),
        "all" => Some(Viewer::All),
        seat => seat.parse().ok().filter(|&seat| seat < row.seats.len()).map(Viewer::Seat),
    })?;
    let is_open = row.exhibition || row.status.is_over();
    let lens = lens.unwrap_or(if is_open { Viewer::All } else { Viewer::Public });
    if lens != Viewer::Public && !is_open && gateway.admin(&request).is_err() {
        return Err(Code::Forbidden.because("While an owner's seat plays, only lens=public is open.").into());
    }
    open(&gateway, &request, &row.id, lens)
}

/// Agrees to a socket, for a caller who may look through `lens`. The answer carries the spectator's place.
pub fn open(gateway: &Shared, request: &HttpRequest, match_id: &str, lens: Viewer) -> Reply {
    let after = Query::of(request)?.read("after", "the seq of a message", |text| text.parse().ok())?;
    if METRICS.spectators.get() >= MAX_SPECTATORS {
        let full = Code::ArenaFull.because("This gateway has all the spectators that it can take.");
        return Err(full.retry_in(Duration::from_secs(20)).into());
    }
    let agreed = ws::handshake(request.head()).ok().filter(|_| request.extensions().contains::<CanHandOver>());
    let mut reply = agreed.ok_or_else(|| bad("This route is a WebSocket."))?.finish();
    reply.extensions_mut().insert((gateway.stands.clone(), channel::join(gateway, match_id, lens, after)));
    Ok(HttpResponse::from(reply).map_into_boxed_body())
}

/// Writes the answer to a request for a WebSocket. If it is yes, the socket goes to the stands; if not, it closes.
pub async fn hand_over(
    mut answer: Response<BoxBody>,
    mut connection: Framed<Connection, h1::Codec>,
) -> std::io::Result<()> {
    let place = answer.extensions_mut().remove::<(Stands, Viewing)>();
    let (mut head, body) = answer.into_parts();
    let body = to_bytes(body).await.unwrap_or_default();
    if place.is_none() {
        head.head_mut().set_connection_type(ConnectionType::Close);
    }
    let write = async {
        connection.feed(h1::Message::Item((head, BodySize::Sized(body.len() as u64)))).await?;
        if !body.is_empty() {
            connection.feed(h1::Message::Chunk(Some(body))).await?;
        }
        SinkExt::<h1::Message<(Response<()>, BodySize)>>::flush(&mut connection).await
    };
    timeout(HANDSHAKE, write).await??;
    let parts = connection.into_parts();
    let Some((stands, viewing)) = place.filter(|_| parts.read_buf.len() <= socket::MAX_INBOUND) else { return Ok(()) };
    stands.seat(parts.io.socket.into_std()?, viewing, &parts.read_buf).await
}
