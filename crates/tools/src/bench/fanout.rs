//! One match's frames, sent at one rate to one crowd by each server in turn, and by a bare loop over sockets.

use super::crowd::Crowd;
use super::row::Row;
use super::stack::{Bench, Stack};
use super::tables::Tables;
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::net::TcpListener;
use std::time::{Duration, Instant};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::{Utf8Bytes, accept};

const SOCKETS: usize = 5000;
const SPAN: Duration = Duration::from_secs(15);
const DRAINING: Duration = Duration::from_secs(1);
/// With this many tables, the last is RUSH, where something always moves.
const TABLES: usize = 3;

/// Messages, each with its time from the start.
type Recording = Vec<(Duration, Utf8Bytes)>;

/// Microseconds of CPU a message and kilobytes a socket.
struct Cost {
    send: f64,
    socket: f64,
}

pub async fn same_frames(bench: &Bench) -> Result<Vec<Row>> {
    let (ours, recording) = arena(&bench.single()?).await?;
    let send =
        |beside: &str| Row::plain(format!("fan-out, same frames: CPU a message, beside {beside}"), ours.send, "us");
    let socket =
        |beside: &str| Row::plain(format!("fan-out, same frames: memory a socket, beside {beside}"), ours.socket, "KB");
    let mut rows = vec![send("the raw socket floor").beside(floor(recording.clone()).await?).at_least(0.87)];
    if bench.peers.is_some() {
        let (ws, nchan) = (relay(&bench.relay()?, &recording).await?, relay(&bench.nchan().await?, &recording).await?);
        rows.extend([send("Node ws").beside(ws.send), socket("Node ws").beside(ws.socket).at_least(3.0)]);
        rows.extend([send("nchan").beside(nchan.send), socket("nchan").beside(nchan.socket)]);
    }
    Ok(rows)
}

/// `resting` is the cores that the stack uses without the crowd.
async fn measure(stack: &Stack, path: &str, resting: f64, send: impl Future<Output = Result<()>>) -> Result<Cost> {
    let empty = stack.megabytes()?;
    let crowd = Crowd::gather(stack.address, vec![path.into()], SOCKETS).await?;
    sleep(DRAINING).await;
    let (before, began, _) = (stack.cpu(), Instant::now(), crowd.take());
    send.await?;
    let (cpu, messages) = (stack.cpu() - before - resting * began.elapsed().as_secs_f64(), crowd.take().len());
    ensure!(messages >= SOCKETS, "the crowd was sent nothing");
    Ok(Cost { send: cpu * 1e6 / messages as f64, socket: (stack.megabytes()? - empty) * 1024.0 / SOCKETS as f64 })
}

async fn arena(stack: &Stack) -> Result<(Cost, Recording)> {
    let tables = Tables::new(stack, TABLES, Duration::from_secs(1));
    let measured = async {
        let path = format!("/api/matches/{}/live", tables.opened().pop().context("no match opened")?.id);
        let (mut watching, mut recording) = (stack.client()?.watch(&path).await?, Recording::new());
        let record = async {
            // Those that came while the crowd gathered are passed over.
            while timeout(Duration::from_millis(20), watching.text()).await.is_ok_and(|message| message.is_some()) {}
            let began = Instant::now();
            while began.elapsed() < SPAN {
                let message = watching.text().await.context("the match ended")?;
                recording.push((began.elapsed(), message));
            }
            Ok(())
        };
        let cost = measure(stack, &path, stack.cores(SPAN / 3).await, record).await?;
        Ok((cost, recording))
    };
    tables.during(measured).await
}

async fn relay(stack: &Stack, recording: &Recording) -> Result<Cost> {
    let client = stack.client()?;
    let publish = async {
        let began = tokio::time::Instant::now();
        for (moment, message) in recording {
            tokio::time::sleep_until(began + *moment).await;
            client.upload("/pub", message.as_bytes().into()).await?;
        }
        sleep(DRAINING).await;
        Ok(())
    };
    measure(stack, "/sub", 0.0, publish).await
}

/// Nothing but one system call a message.
async fn floor(recording: Recording) -> Result<f64> {
    let listener = TcpListener::bind("127.0.0.1:0")?;
    let address = listener.local_addr()?;
    let sending = tokio::task::spawn_blocking(move || {
        let mut sockets = Vec::new();
        for socket in listener.incoming().take(SOCKETS) {
            let socket = socket?;
            socket.set_nodelay(true)?;
            accept(&socket).ok().context("a handshake failed")?;
            sockets.push(socket);
        }
        let (before, began, messages) = (judge::thread_cpu(), Instant::now(), recording.len() * SOCKETS);
        for (moment, message) in recording {
            let mut framed = Vec::new();
            Frame::message(message, OpCode::Data(Data::Text), true).format(&mut framed)?;
            std::thread::sleep(moment.saturating_sub(began.elapsed()));
            sockets.iter_mut().try_for_each(|socket| socket.write_all(&framed))?;
        }
        Ok((judge::thread_cpu() - before).as_secs_f64() * 1e6 / messages as f64)
    });
    let _crowd = Crowd::gather(address, vec!["/".into()], SOCKETS).await?;
    sending.await?
}
