//! A disk that takes no more.

use crate::rig::{Arena, Shape, text};
use serde_json::json;

#[tokio::test]
async fn on_a_full_disk_no_order_is_acknowledged_and_play_resumes_when_there_is_room() {
    let mut arena = Arena::start(Shape::Single, &[]).await;
    arena.roles[0].restart_after("trap '' XFSZ").await;
    let seat = arena.player("ann").await.claim(json!({"game": "heft", "opponent": "house:naive"})).await;
    let (stored, first) = seat.act_once("before").await;

    arena.roles[0].set_disk_full(true);
    let lost = json!({"id": "refused", "do": "wait", "seconds": 1});
    let refusal = seat.act(lost).await.refused(503, "unavailable", "disk is full");
    assert!(text(&refusal["message"]).contains(r#""id":"refused""#));
    arena.post("/api/owners", None, json!({"name": "bob"})).await.refused(503, "unavailable", "disk is full");
    assert_eq!(arena.find_match(&seat.match_id).await["game"], "heft");

    arena.roles[0].set_disk_full(false);
    seat.act_once("after").await;
    assert_eq!(seat.act(stored).await.ok()["receipt"], first["receipt"]);
    seat.act(json!({"id": "end", "do": "resign"})).await.ok();
    let replay = seat.replay().await;
    let calls = replay["log"].as_array().unwrap().iter().filter(|entry| entry["seat"] == seat.claimed["seat"]);
    assert_eq!(calls.map(|call| text(&call["id"])).collect::<Vec<_>>(), ["before", "after", "end"]);
    arena.player("bob").await;
    arena.audit().await;
}
