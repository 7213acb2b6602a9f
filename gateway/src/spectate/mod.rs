//! Spectators' sockets. Each reads from its channel at its own pace, so a slow one is skipped ahead and slows nobody.

mod channel;
mod feed;

pub use channel::Channels;

use crate::Shared;
use crate::input::{Query, bad};
use crate::metrics::METRICS;
use crate::reply::Reply;
use actix_web::HttpRequest;
use actix_web::web::{Path, Payload};
use actix_ws::{CloseCode, Message, MessageStream, Session};
use channel::Viewing;
use engine::Viewer;
use protocol::Code;
use std::time::Duration;
use tokio::time::{Instant, interval_at, timeout};

pub const MAX_SPECTATORS: usize = 50_000;
/// Ingresses cut a socket that has been idle for a minute.
const PING_EVERY: Duration = Duration::from_secs(20);
/// A spectator that takes nothing for this long is dropped.
const SEND_TIMEOUT: Duration = Duration::from_secs(10);
/// Spectators have nothing to say but pings.
const MAX_INBOUND: usize = 1024;

/// Watch a match
///
/// A WebSocket. It sends `{"type":"keyframe","seq":N,"frame":{…}}`, then `{"type":"change","seq":N+1,"patch":{…}}` with
/// JSON merge patches (RFC 7386). After any gap comes another keyframe. It closes after the last frame.
#[utoipa::path(get, path = "/api/matches/{id}/live", params(("id" = String, Path),
    ("lens" = Option<String>, Query, description = "`public`, `all` or a seat's number. While an owner's seat plays, only an admin may look past `public`"),
    ("after" = Option<u64>, Query, description = "The last `seq` received, to resume after a drop")),
    responses((status = 101, description = "The socket is open")))]
pub async fn live(gateway: Shared, request: HttpRequest, id: Path<String>, payload: Payload) -> Reply {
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
    open(gateway, &request, payload, &row.id, lens)
}

/// Opens the socket, for a caller who may look through `lens`.
pub fn open(gateway: Shared, request: &HttpRequest, payload: Payload, match_id: &str, lens: Viewer) -> Reply {
    let after = Query::of(request)?.read("after", "the seq of a message", |text| text.parse().ok())?;
    if METRICS.spectators.get() >= MAX_SPECTATORS as i64 {
        return Err(Code::ArenaFull
            .because("This gateway has all the spectators that it can take.")
            .retry_in(PING_EVERY)
            .into());
    }
    let (reply, session, inbound) =
        actix_ws::handle(request, payload).map_err(|_| bad("This route is a WebSocket."))?;
    let viewing = channel::join(&gateway, match_id, lens, after);
    actix_web::rt::spawn(async move {
        METRICS.spectators.inc();
        let closing = session.clone();
        let ended =
            gateway.stop.run_until_cancelled(relay(session, inbound.max_frame_size(MAX_INBOUND), viewing)).await;
        if let Some(code) = ended.unwrap_or(Some(CloseCode::Restart)) {
            drop(timeout(SEND_TIMEOUT, closing.close(Some(code.into()))).await);
        }
        METRICS.spectators.dec();
    });
    Ok(reply)
}

/// Returns the code to close with, or None if the socket is beyond that.
async fn relay(mut session: Session, mut inbound: MessageStream, mut viewing: Viewing) -> Option<CloseCode> {
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    loop {
        let sent = tokio::select! {
            message = viewing.next() => match message {
                Some(message) => timeout(SEND_TIMEOUT, session.text(message)).await,
                None => return Some(CloseCode::Normal),
            },
            heard = inbound.recv() => match heard?.ok()? {
                Message::Ping(bytes) => timeout(SEND_TIMEOUT, session.pong(&bytes)).await,
                Message::Close(_) => return Some(CloseCode::Normal),
                _ => continue,
            },
            _ = pings.tick() => timeout(SEND_TIMEOUT, session.ping(b"")).await,
        };
        sent.inspect_err(|_| METRICS.spectators_dropped.inc()).ok()?.ok()?;
    }
}
