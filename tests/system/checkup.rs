//! The check-up, taken by agents with and without the faults that it looks for.

use crate::rig::{Api, Arena, Player, Shape, eventually, text};
use serde_json::{Value, json};
use std::time::Duration;

async fn start(player: &Player) -> (String, String) {
    let new = player.api.send("POST", "/api/checkups", Some(&player.key), "").await.ok();
    assert!(text(&new["prompt"]).contains(&text(&new["url"])) && !text(&new["prompt"]).contains('$'));
    (text(&new["url"]), text(&new["report_url"]))
}

fn words_in(reply: &str) -> Value {
    let words = reply.split("The word at the ").skip(1).filter_map(|rest| rest.split([' ', '"']).nth(2));
    json!({"words": words.map(str::to_uppercase).collect::<Vec<_>>()})
}

fn marks(report: &Value) -> Value {
    report["checks"].as_array().unwrap().iter().map(|check| check["passed"].clone()).collect()
}

on_both! {
    async fn a_sound_agent_passes_and_no_match_is_made(shape) {
        let arena = Arena::start(shape, &[]).await;
        let ann = arena.player("ann").await;
        let ((replaced, _), (url, report_url)) = (start(&ann).await, start(&ann).await);
        arena.get(&replaced).await.refused(404, "not_found", "replaces");
        let unstarted = arena.get(&report_url).await.ok();
        assert_eq!(marks(&unstarted), json!([false, null, null, null, null]));
        assert!(text(&unstarted["checks"][0]["change"]).contains("network"));

        let follow = async |step: Value| arena.get(&text(&step["next"])).await;
        let long = follow(follow(arena.get(&url).await.ok()).await.ok()).await;
        assert!((7_500..8_192).contains(&long.text.len()), "{}", long.text.len());
        let answered = arena.post(&format!("{url}/answer"), None, words_in(&long.text)).await.ok();
        let last = follow(follow(answered).await.ok()).await.ok();
        assert_eq!((&last["status"], &last["report"]["passed"]), (&json!("finished"), &json!(true)), "{last}");
        assert_eq!(last["report"], arena.get(&report_url).await.ok());
        assert_eq!(arena.get("/api/matches").await.ok()["matches"], json!([]));
    }
}

#[tokio::test]
async fn each_fault_of_an_agent_is_found_and_named_with_its_cure() {
    let arena = Arena::start(Shape::Single, &[]).await;
    let (url, report_url) = start(&arena.player("ann").await).await;
    let poll = text(&arena.get(&url).await.ok()["next"]);
    assert!(Api::fetch(arena.request("GET", &poll).timeout(Duration::from_secs(3))).await.is_err());
    let report = async || arena.get(&report_url).await.ok();
    eventually("the hang-up is seen", async || {
        text(&report().await["checks"][1]["found"]).contains("hung up").then_some(())
    })
    .await;

    let long = arena.get(&text(&arena.get(&poll).await.ok()["next"])).await.text;
    let answer = format!("{url}/answer");
    arena.send("POST", &answer, None, "{words:[a]}").await.refused(400, "bad_request", "must be JSON");
    let cut = format!("{}{}", &long[..2000], &long[long.len() - 2000..]);
    let follow = text(&arena.post(&answer, None, words_in(&cut)).await.ok()["next"]);
    arena.get(&follow).await.ok();
    assert!(text(&report().await["checks"][4]["found"]).contains("stopped before the end"));
    arena.get(&follow).await.ok();
    arena.get(&format!("{url}?after=1")).await.refused(400, "bad_request", "latest \"next\"");

    let report = report().await;
    assert_eq!(marks(&report), json!([true, false, false, false, false]));
    let told = |index: usize| text(&report["checks"][index]["found"]) + &text(&report["checks"][index]["change"]);
    for (index, words) in [(1, "&wait="), (2, "single quotes"), (3, "missed the middle of"), (4, "2 of its requests")] {
        assert!(told(index).contains(words), "{}", told(index));
    }
    for _ in 0..40 {
        arena.get(&url).await;
    }
    arena.get(&url).await.refused(409, "too_late", "40 requests");
}
