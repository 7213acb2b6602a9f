//! A server that makes the system calls that any arena must. On one thread it reads each call, syncs each order to disk and
//! writes a state. It has no HTTP library, database, actors or chores.

mod play;

use anyhow::{Context, Result};
use play::Play;
use serde_json::json;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{mpsc, oneshot};

const PAGE: usize = 4096;
/// The log goes round these, written beforehand, so that no sync has to make the file longer.
const PAGES: usize = 256;
/// As in the arena, commits are this far apart once orders come several at a time.
const BUSY_PACE: Duration = Duration::from_millis(4);

/// Orders that wait to be told that they are stored.
type Orders = mpsc::UnboundedSender<oneshot::Sender<()>>;

pub async fn serve(folder: &Path, has_games: bool) -> Result<()> {
    let (log, listener) = (tempfile::tempfile_in(folder)?, TcpListener::bind("127.0.0.1:0").await?);
    log.write_all_at(&vec![0; PAGES * PAGE], 0).and_then(|()| log.sync_all())?;
    println!("The floor is at http://{}", listener.local_addr()?);
    let (play, (orders, unstored)) = (Arc::new(Play::new(has_games)), mpsc::unbounded_channel());
    let accepting = async {
        loop {
            tokio::spawn(answer(listener.accept().await?.0, play.clone(), orders.clone()));
        }
    };
    let beating = async {
        loop {
            tokio::time::sleep(play::BEAT).await;
            play.catch_up();
        }
    };
    tokio::select! {
        failed = accepting => failed,
        failed = beating, if has_games => failed,
        failed = commit(log, unstored) => failed,
    }
}

/// The benchmark writes each request whole and waits for its answer, so one read is one request.
async fn answer(mut socket: TcpStream, play: Arc<Play>, orders: Orders) -> Result<()> {
    socket.set_nodelay(true)?;
    let mut buffer = [0; 1024];
    while let length @ 1.. = socket.read(&mut buffer).await? {
        let (head, body) = str::from_utf8(&buffer[..length])?.split_once("\r\n\r\n").context("a request was cut")?;
        let reply = if head.starts_with("POST /api/") {
            open(&play, body)?
        } else {
            if !body.is_empty() {
                let (tell, stored) = oneshot::channel();
                orders.send(tell)?;
                stored.await?;
            }
            let mut path = head.split('/').skip(2);
            let mut number = || path.next().and_then(|part| part.parse().ok()).context("that is no player URL");
            play.state(number()?, number()?, body)?
        };
        socket
            .write_all(format!("HTTP/1.1 200 OK\r\ncontent-length: {}\r\n\r\n{reply}", reply.len()).as_bytes())
            .await?;
    }
    Ok(())
}

fn open(play: &Play, claim: &str) -> Result<String> {
    let kind = games::GAMES.iter().find(|kind| claim.contains(kind.info.id)).context("no game is named")?;
    let number = play.open(*kind);
    let urls: Vec<_> = (0..kind.info.seats.len()).map(|seat| format!("/play/{number}/{seat}")).collect();
    Ok(json!({"match": "", "player_urls": urls}).to_string())
}

async fn commit(log: File, mut unstored: mpsc::UnboundedReceiver<oneshot::Sender<()>>) -> Result<()> {
    let (mut batch, mut page) = (Vec::new(), 0);
    while let orders @ 1.. = unstored.recv_many(&mut batch, usize::MAX).await {
        let next = tokio::time::Instant::now() + BUSY_PACE;
        page = (page + 1) % PAGES;
        log.write_all_at(&[1; PAGE], (page * PAGE) as u64).and_then(|()| log.sync_data())?;
        batch.drain(..).for_each(|order| _ = order.send(()));
        if orders > 1 {
            tokio::time::sleep_until(next).await;
        }
    }
    Ok(())
}
