//! Replays, and the frames that the replay viewer shows.

use crate::packing::accepts_gzip;
use crate::reply::{Reply, Result};
use crate::{Gateway, Shared};
use actix_web::http::header;
use actix_web::web::Path;
use actix_web::{HttpRequest, HttpResponse};
use bytes::Bytes;
use engine::Replay;
use flate2::bufread::GzDecoder;
use protocol::{Code, Status};
use std::io::{Cursor, Read};
use store::{MatchRow, gzip};

const PIECE: usize = 16 << 10;

/// Sends gzipped JSON as it is stored, or unpacked for a client that does not ask for gzip.
fn send(request: &HttpRequest, packed: Bytes) -> Reply {
    let mut reply = HttpResponse::Ok();
    reply.content_type(header::ContentType::json());
    if accepts_gzip(request) {
        return Ok(reply.insert_header((header::CONTENT_ENCODING, "gzip")).body(packed));
    }
    // A piece at a time, so that a client that does not read holds little.
    let mut plain = GzDecoder::new(Cursor::new(packed));
    let pieces = std::iter::from_fn(move || {
        let mut piece = Vec::with_capacity(PIECE);
        let read = plain.by_ref().take(PIECE as u64).read_to_end(&mut piece);
        read.map(|length| (length > 0).then(|| Bytes::from(piece))).transpose()
    });
    Ok(reply.streaming(futures_util::stream::iter(pieces)))
}

impl Gateway {
    /// Refuses a match that has no replay, or none yet.
    pub async fn check_judged(&self, id: &str) -> Result<MatchRow> {
        let row = self.find_match(id).await?;
        if row.status == Status::Cancelled {
            return Err(Code::NotFound.because("This match was cancelled, so it has no replay or report.").into());
        }
        let too_early =
            || Code::TooEarly.because("That comes once the match is over and judged, since it draws on the seed.");
        Ok(Some(row).filter(|row| row.replay_hash.is_some()).ok_or_else(too_early)?)
    }

    /// Of a match that is known to be judged.
    pub async fn packed_replay(&self, id: &str) -> Result<Vec<u8>> {
        let lost = || store::Error::Damaged("a judged match has no replay".into());
        Ok(self.db.read().await?.replay(id).await?.ok_or_else(lost)?)
    }

    async fn draw(&self, id: &str) -> Result<Bytes> {
        let games = self.games;
        let unplayable = |fault| Code::NotFound.because(format!("This match has no frames to show: {fault}."));
        let draw = move |replay| Ok(gzip(judge::record(games, &replay).map_err(unplayable)?.as_bytes()).into());
        self.resimulate(id, &self.resimulated.frames, draw).await
    }
}

/// Download a replay
///
/// `proving-ground verify` checks it.
#[utoipa::path(get, path = "/api/matches/{id}/replay", params(("id" = String, Path)), responses((status = 200, body = Replay)))]
pub async fn replay(gateway: Shared, request: HttpRequest, id: Path<String>) -> Reply {
    gateway.check_judged(&id).await?;
    send(&request, gateway.packed_replay(&id).await?.into())
}

/// Download a finished match's frames
///
/// A list of the messages that the live socket sends, up to five for each second of play, with nothing hidden.
#[utoipa::path(get, path = "/api/matches/{id}/frames", params(("id" = String, Path)), responses((status = 200, body = Vec<Object>)))]
pub async fn frames(gateway: Shared, request: HttpRequest, id: Path<String>) -> Reply {
    gateway.check_judged(&id).await?;
    let stored = gateway.db.read().await?.frames(&id).await?;
    let frames = match stored {
        Some(frames) => frames.into(),
        None => gateway.draw(&id).await?,
    };
    send(&request, frames)
}
