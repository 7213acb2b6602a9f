//! A spectator's WebSocket, with clients that behave and clients that do not.

use crate::rig::{Api, Arena, Seat, Shape, Spectator, until};
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

type Socket = WebSocketStream<TcpStream>;

async fn connect(arena: &Arena, path: &str) -> tungstenite::Result<Socket> {
    Ok(client_async(arena.base.replace("http", "ws") + path, arena.narrow_socket().await).await?.0)
}

/// The next message that is not a frame, or None if the socket just ends.
async fn signal(socket: &mut Socket) -> Option<Message> {
    loop {
        match socket.next().await?.ok()? {
            Message::Text(_) | Message::Ping(_) => {}
            other => return Some(other),
        }
    }
}

async fn close_code(socket: &mut Socket) -> Option<CloseCode> {
    if let Some(Message::Close(frame)) = signal(socket).await { frame.map(|frame| frame.code) } else { None }
}

async fn live_match(arena: &Arena) -> (Seat, String) {
    let seat = arena.player("ann").await.claim(json!({"game": "sluice", "opponent": "house:great"})).await;
    seat.live().await;
    let path = format!("/api/matches/{}/live", seat.match_id);
    (seat, path)
}

#[tokio::test]
async fn a_socket_answers_pings_and_says_why_it_closes() {
    let mut arena = Arena::start(Shape::Single, &[]).await;
    let (_, path) = live_match(&arena).await;
    let Err(tungstenite::Error::Http(refusal)) = connect(&arena, &format!("{path}?lens=all")).await else { panic!() };
    assert_eq!(refusal.status(), 403);
    arena.get(&path).await.refused(400, "bad_request", "is a WebSocket");

    let mut polite = connect(&arena, &path).await.unwrap();
    polite.send(Message::text("hello")).await.unwrap();
    polite.send(Message::Ping("there?".into())).await.unwrap();
    assert_eq!(signal(&mut polite).await, Some(Message::Pong("there?".into())));
    polite.close(None).await.unwrap();
    assert_eq!(close_code(&mut polite).await, Some(CloseCode::Normal));

    let mut loud = connect(&arena, &path).await.unwrap();
    loud.send(Message::text("x".repeat(5000))).await.unwrap();
    drop(connect(&arena, &path).await.unwrap());
    let mut staying = connect(&arena, &path).await.unwrap();
    staying.next().await.unwrap().unwrap();
    until("only one is left", async || arena.roles[0].metric("gateway_spectators").await == 1.0).await;
    arena.worker().stop().await;
    assert_eq!(close_code(&mut staying).await, Some(CloseCode::Restart));
}

#[tokio::test]
async fn a_spectator_that_never_reads_is_dropped_and_the_others_miss_nothing() {
    let arena = Arena::start(Shape::Single, &[("CLOCK_SPEED", "2")]).await;
    let (seat, path) = live_match(&arena).await;
    let (_deaf, mut watching) = (connect(&arena, &path).await.unwrap(), Spectator::join(&arena, &seat.match_id).await);
    while arena.roles[0].metric("gateway_spectators_dropped_total").await == 0.0 {
        assert!(watching.read().await && watching.frame["status"] == "live", "the match ended first");
    }
    assert_eq!(watching.faults, [""; 0]);
    until("only one is left", async || arena.roles[0].metric("gateway_spectators").await == 1.0).await;
}

#[tokio::test]
async fn a_request_that_cannot_become_a_socket_is_not_told_that_it_has() {
    let arena = Arena::start(Shape::Single, &[]).await;
    let request = Api::upgrading(arena.request("GET", &live_match(&arena).await.1));
    Api::fetch(request.body("x")).await.unwrap().refused(400, "bad_request", "is a WebSocket");
}

#[tokio::test]
async fn a_slow_spectator_that_sends_a_pong_after_the_end_still_gets_the_last_frame() {
    let arena = Arena::start(Shape::Single, &[]).await;
    let (seat, path) = live_match(&arena).await;
    let (mut slow, mut quick) = (connect(&arena, &path).await.unwrap(), Spectator::join(&arena, &seat.match_id).await);
    quick.read_until(|quick| quick.changes > 2).await;
    seat.resign().await;
    // The slow one is served first, so by now it has been told goodbye too.
    while quick.read().await {}
    slow.send(Message::Pong("late".into())).await.unwrap();
    let mut last = String::new();
    loop {
        match slow.next().await.unwrap().unwrap() {
            Message::Text(message) => last = message.as_str().into(),
            Message::Close(_) => break,
            _ => {}
        }
    }
    assert!(last.contains(r#""status":"finished""#), "{last}");
}
