//! An export, sent as it is written.

use crate::exchange::query;
use crate::refusal::Refusal;
use crate::veil;
use crate::visit::Lab;
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse};
use futures_util::{StreamExt, stream};
use lab_arena::{ExportFlags, ExportFormat};
use std::io::{ErrorKind, Write};
use tokio::sync::mpsc::{Sender, channel};

/// How far the writer may be ahead of the reader.
const CHUNKS_AHEAD: usize = 4;

struct Chunks(Sender<Result<Bytes, Refusal>>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.blocking_send(Ok(Bytes::copy_from_slice(bytes))).map_err(|_| ErrorKind::BrokenPipe)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A failure before the first byte is a refusal. A later one breaks the connection, so no part passes for the whole.
pub async fn export(lab: Lab, request: HttpRequest) -> Result<HttpResponse, Refusal> {
    let flags: ExportFlags = query(&request)?;
    let content_type = match flags.format {
        ExportFormat::Jsonl => "application/jsonl",
        ExportFormat::Pgn => "application/x-chess-pgn",
        ExportFormat::Replay => "application/json",
        ExportFormat::Skill => "text/markdown; charset=utf-8",
    };
    let (chunks, mut written) = channel(CHUNKS_AHEAD);
    actix_web::rt::spawn(async move {
        let out = Chunks(chunks.clone());
        let write =
            move |lab: &Lab| veil::check(&lab.bench, &flags.record).and_then(|()| lab.bench.export(&flags, out));
        if let Err(refusal) = lab.perform(write).await {
            drop(chunks.send(Err(refusal)).await);
        }
    });
    let first = written.recv().await.transpose()?;
    let rest = stream::poll_fn(move |context| written.poll_recv(context));
    Ok(HttpResponse::Ok().content_type(content_type).streaming(stream::iter(first.map(Ok)).chain(rest)))
}
