//! `lab enter` and `lab import`, with a real arena.

use super::model::{Model, Says};
use super::owner::{Owner, holds, list};
use crate::rig::{Arena, Process, Shape, text};
use serde_json::json;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

async fn enter(owner: &Owner, arena: &Arena, key: &str, flags: &str) -> String {
    let mut command = owner.command(&format!("enter {flags} --server {}", arena.base));
    command.env("PROVING_GROUND_KEY", key);
    let mut process = Process::start(command, &owner.path("printed"), 0, 0);
    assert!(process.exit().await, "{}", process.log());
    process.log()
}

#[tokio::test]
async fn a_version_plays_a_rated_match_which_comes_back_with_its_traces() {
    let (arena, model) = (Arena::start(Shape::Single, &[("CLOCK_SPEED", "20")]).await, Model::playing_examples());
    let (owner, ann) = (Owner::with(&model), arena.player("ann").await);
    let printed = enter(&owner, &arena, &ann.key, "agent.toml --game rush --opponent bot:naive --intent Try~it").await;
    assert!(printed.contains("Rating 1500 -> ") && arena.ledger("ann").await.len() == 1, "{printed}");

    let run = owner.json("log")[0].take();
    assert_eq!([&run["kind"], &run["status"], &run["intent"]], ["entry", "finished", "Try it"]);
    let played = owner.show(&run["result"]["match"]);
    let seat = usize::from(played["spec"]["seats"][0]["plays"] == "bot:naive");
    let first = list(&played["decisions"]).iter().find(|turn| turn["seat"] == seat).unwrap();
    assert_eq!(
        [&owner.show(&first["ref"])["trace"]["system_text"], &first["orders"]],
        [&json!(model.asked()[0].system()), &model.asked()[0].example()["orders"]]
    );
    let everything = json!(owner.export(&run["ref"])).to_string() + &printed;
    assert!(!everything.contains("/play/") && !everything.contains(&ann.key));

    // Another owner imports it, mines it, and takes the seat over.
    let (other, url) = (Owner::new(), format!("{}/matches/{}", arena.base, text(&run["plan"]["arena_match"])));
    let imported = other.json(&format!("import {url}"));
    assert_eq!(
        [&imported["outcome"], &imported["spec"]["seats"][seat]["plays"]],
        [&played["outcome"], &json!("arena:ann")]
    );
    assert_eq!(
        [other.json(&format!("import {url}."))["ref"].take(), owner.json(&format!("import {url}"))["ref"].take()],
        [&imported, &played].map(|one| one["ref"].clone())
    );
    assert_eq!(other.json("mine --analyzer timing --threshold 0 --player arena:ann")["game"], played["spec"]["game"]);
    let turn = text(&list(&imported["decisions"]).iter().find(|turn| turn["seat"] == seat).unwrap()["ref"]);
    assert!(other.json(&format!("analyze drop {turn} --rollouts 1"))[0]["severity"].is_number());
    other.refused(&format!("fork {turn}"), "arena:ann played in an arena");
    assert!(holds(&other.json(&format!("fork {turn} --player bot:great"))["headline"], "A "));
}

#[tokio::test]
async fn it_fills_both_seats_of_a_team_in_lockstep() {
    let (arena, owner) = (Arena::start(Shape::Single, &[]).await, Owner::new());
    let ann = arena.player("ann").await;
    let printed = enter(
        &owner,
        &arena,
        &ann.key,
        "bot:great --game relay --opponent house:naive --partner self --clock lockstep",
    )
    .await;
    assert!(!printed.contains("resigned"), "{printed}");
    let played = owner.show(&owner.json("log")[0]["result"]["match"]);
    assert!((0..4).all(|seat| {
        list(&played["decisions"]).iter().any(|turn| turn["seat"] == seat && turn["orders"][0]["do"] != "wait")
    }));
    assert_eq!(Vec::from_iter(list(&owner.json("log")).iter().map(|run| &run["status"])), ["finished", "finished"]);
}

#[test]
fn a_replay_that_was_tampered_with_is_not_imported() {
    let owner = Owner::new();
    let played = owner.play("bot:good bot:naive --game relay --seed 1");
    let mut replay: serde_json::Value =
        owner.text(&format!("export {} --format replay", text(&played["ref"]))).parse().unwrap();
    replay["result"]["scores"] = json!([0.5, 0.5, 0.5, 0.5]);
    owner.write("replay.json", replay.to_string());
    owner.refused("import replay.json", "do not match its hash");
    owner.refused("enter bot:good --url http://127.0.0.1:1/matches/x", "not a player URL");
}

#[tokio::test]
async fn a_player_that_runs_out_of_money_sits_the_match_out_and_keeps_its_traces() {
    let (arena, model) = (Arena::start(Shape::Single, &[]).await, Model::playing_examples());
    let (owner, ann) = (Owner::with(&model), arena.player("ann").await);
    enter(&owner, &arena, &ann.key, "agent.toml --game rush --opponent house:naive --clock lockstep --budget 0.02")
        .await;
    let run = owner.json("log")[0].take();
    assert!(run["status"] == "stopped" && (1..20).contains(&model.calls()), "{run}");
    let played = owner.show(&run["result"]["match"]);
    assert!(played["is_finished"] == true && played["spend"]["calls"] == model.calls(), "{played}");
}

#[tokio::test]
async fn a_provider_that_is_away_is_left_alone_for_five_seconds_of_play() {
    let count = AtomicUsize::new(0);
    let model = Model::start(move |asked| match count.fetch_add(1, SeqCst) {
        0 | 1 => Says::Error(503),
        _ => Says::Json(json!({"orders": [asked.state()["example"], {"do": "resign"}]})),
    });
    let arena = Arena::start(Shape::Single, &[("CLOCK_SPEED", "10")]).await;
    let (owner, ann) = (Owner::with(&model), arena.player("ann").await);
    enter(&owner, &arena, &ann.key, "agent.toml --game rush --opponent house:naive").await;
    let ticks: Vec<u64> = model.asked().iter().map(|asked| asked.state()["tick"].as_u64().unwrap()).collect();
    assert!(ticks[1] >= ticks[0] + 150 && ticks[2] >= ticks[1] + 150, "{ticks:?}");
}
