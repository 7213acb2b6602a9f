//! Replays, and the frames that the replay viewer shows.

use crate::caller::header_text;
use crate::reply::{Reply, Result};
use crate::{Gateway, Shared};
use actix_web::http::header;
use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponse};
use bytes::Bytes;
use engine::Replay;
use protocol::{ApiError, Code, Status};
use quick_cache::sync::Cache;
use std::sync::Arc;
use std::time::Duration;
use store::{gunzip, gzip};
use tokio::sync::Semaphore;

const WAIT_TO_DRAW: Duration = Duration::from_secs(5);

/// Exhibitions store no frames. Theirs are drawn when asked for, one match at a time, and the latest are kept.
pub struct Drawing {
    turn: Arc<Semaphore>,
    drawn: Cache<String, Bytes>,
}

impl Default for Drawing {
    fn default() -> Self {
        Self { turn: Arc::new(Semaphore::new(1)), drawn: Cache::new(64) }
    }
}

/// Sends gzipped JSON as it is stored, or unpacked for a client that does not ask for gzip.
fn send(request: &HttpRequest, packed: Bytes) -> Reply {
    let mut reply = HttpResponse::Ok();
    reply.content_type(header::ContentType::json());
    if header_text(request, header::ACCEPT_ENCODING.as_str()).is_some_and(|accepted| accepted.contains("gzip")) {
        return Ok(reply.insert_header((header::CONTENT_ENCODING, "gzip")).body(packed));
    }
    Ok(reply.body(gunzip(&packed)?))
}

impl Gateway {
    async fn packed_replay(&self, id: &str) -> Result<Vec<u8>> {
        let row = self.find_match(id).await?;
        if row.status == Status::Cancelled {
            return Err(Code::NotFound.because("This match was cancelled, so it has no replay.").into());
        }
        let packed = self.db.read().await?.replay(id).await?.filter(|_| row.replay_hash.is_some());
        Ok(packed.ok_or_else(|| {
            Code::TooEarly.because("The replay holds the seed, so it comes once the match is over and judged.")
        })?)
    }

    async fn draw(&self, packed: Vec<u8>) -> Result<Bytes> {
        let busy = || ApiError::unavailable("Other exhibitions are being drawn.");
        let turn =
            tokio::time::timeout(WAIT_TO_DRAW, self.drawing.turn.clone().acquire_owned()).await.map_err(|_| busy())?;
        let replay: Replay =
            serde_json::from_slice(&gunzip(&packed)?).map_err(|error| store::Error::Damaged(error.to_string()))?;
        let games = self.games;
        let drawn = tokio::task::spawn_blocking(move || {
            (judge::record(games, &replay).map(|frames| gzip(frames.as_bytes())), turn).0
        });
        let frames = drawn.await.map_err(|_| busy())?;
        Ok(frames
            .map_err(|fault| Code::NotFound.because(format!("This match has no frames to show: {fault}.")))?
            .into())
    }
}

/// Download a replay
///
/// `proving-ground verify` checks it.
#[utoipa::path(get, path = "/api/matches/{id}/replay", params(("id" = String, Path)), responses((status = 200, body = Replay)))]
pub async fn replay(gateway: Shared, request: HttpRequest, id: Path<String>) -> Reply {
    send(&request, gateway.packed_replay(&id).await?.into())
}

/// Download a finished match's frames
///
/// A list of the messages that the live socket sends, five for each second of play, with nothing hidden.
#[utoipa::path(get, path = "/api/matches/{id}/frames", params(("id" = String, Path)), responses((status = 200, body = Vec<Object>)))]
pub async fn frames(gateway: Shared, request: HttpRequest, id: Path<String>) -> Reply {
    let packed = gateway.packed_replay(&id).await?;
    let stored = gateway.db.read().await?.frames(&id).await?;
    let frames = match stored {
        Some(frames) => frames.into(),
        None => gateway.drawing.drawn.get_or_insert_async(id.as_str(), gateway.draw(packed)).await?,
    };
    send(&request, frames)
}
