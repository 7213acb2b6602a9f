//! Mining, and exports.

use super::model::Model;
use super::owner::{Owner, list, number};
use crate::rig::text;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// Checks an export's last line against the others, and returns what it needs.
fn needs(mut lines: Vec<Value>) -> BTreeSet<String> {
    let last = lines.pop().unwrap();
    assert_eq!(list(&last["contains"]), Vec::from_iter(lines.iter().map(|line| line["ref"].clone())));
    assert!(list(&last["needs"]).iter().all(|needed| !list(&last["contains"]).contains(needed)));
    list(&last["needs"]).iter().map(text).collect()
}

#[test]
fn a_dataset_is_frozen_versioned_and_split_by_match() {
    let owner = Owner::new();
    owner.write(
        "trial.toml",
        "kind = 'duplicate'\ngame = 'relay'\nplayers = ['bot:great', 'bot:naive']\nmatches = 24\nseed = 1",
    );
    let run = text(&owner.json("experiment trial.toml")["run"]);
    let first = owner.json("mine --analyzer outcome");
    assert_eq!(first["ref"], "dataset:relay-probes@1");
    let export = owner.export(&first["ref"]);
    let items = &export[1..export.len() - 1];
    assert_eq!(
        items.len() as f64,
        ["train", "validation", "test"].map(|split| number(&first["counts"][split])).iter().sum::<f64>()
    );
    assert!(items.len() > 500 && (items.len() as f64) < number(&first["judged"]), "{first}");

    let seeds: BTreeMap<String, String> = owner
        .matches(&json!(run))
        .iter()
        .map(|played| (text(&played["spec"]["ref"]), text(&played["spec"]["seed"])))
        .collect();
    let mut splits: BTreeMap<&str, BTreeSet<String>> = BTreeMap::new();
    for line in items {
        assert!(line["record"]["item"]["severity"] == 1.0 && line["record"]["request"]["view"].is_object());
        splits
            .entry(&seeds[text(&line["ref"]).split('/').next().unwrap()])
            .or_default()
            .insert(text(&line["record"]["item"]["split"]));
    }
    assert!(splits.len() == 12 && splits.values().all(|splits| splits.len() == 1), "{splits:?}");
    assert_eq!(BTreeSet::from_iter(splits.values()).len(), 3);

    // The same matches again add no position, and change nothing that was mined before.
    owner.json("experiment trial.toml");
    let second = owner.json("mine --analyzer outcome");
    assert_eq!([&second["ref"], &second["counts"]], [&json!("dataset:relay-probes@2"), &first["counts"]]);
    assert_eq!(owner.export(&first["ref"]), export);
    let few =
        owner.json(&format!("mine {run} --analyzer timing --threshold 0 --player bot:great --per-match 1 --name few"));
    assert!(list(&owner.show(&few["ref"])["items"]).iter().all(|item| item["player"] == "bot:great"));
    assert!(owner.export(&few["ref"]).len() <= 24 + 2);
    assert!(needs(export).is_superset(&seeds.into_keys().chain(["analyzer:outcome@1".into()]).collect()));

    owner.refused("show dataset:relay-probes@3", "this lab has no dataset:relay-probes@3");
    owner.refused("mine --analyzer timing --threshold 999", "flags none");
    owner.refused("mine --analyzer playbook_credit", "does not say how bad");
    owner.play("bot:good bot:good --game holdem");
    owner.refused("mine --analyzer outcome", "several games");
    assert_eq!(owner.json("mine --analyzer outcome --game relay")["ref"], "dataset:relay-probes@3");
}

#[test]
fn an_export_ends_with_the_refs_that_it_holds_and_the_refs_that_it_needs() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    let result = owner.json("match agent.toml bot:good --game holdem --match-calls 2");
    let played = owner.show(&result["match"]);
    let (turn, version) = (owner.turns(&played, 0).remove(0), &played["spec"]["seats"][0]["plays"]);
    let run = owner.export(&result["run"]);
    // The run, the match, its steps, the one text that began its prompts, and the last line.
    assert_eq!(run.len() as f64, number(&played["steps"]) + 4.0);
    assert!(
        run.iter()
            .any(|line| line["ref"] == turn["trace"]["system"] && line["record"]["text"] == model.asked()[0].system())
    );
    assert_eq!(needs(run), ["bot:good".into(), "game:holdem@1.0.0".into(), text(version)].into());
    assert_eq!(needs(owner.export(&turn["ref"])), [text(&played["ref"])].into());
    assert_eq!(
        needs(owner.export(version)),
        ["harness:fast@1", "learnable:playbook@1", "model:mock"].map(String::from).into()
    );

    assert_eq!(owner.export(&json!("harness:fast"))[1], json!({"contains": ["harness:fast@1"], "needs": []}));

    owner.write("kept.jsonl", "mine");
    owner.refused("export match:none -o kept.jsonl", "this lab has no match:none");
    assert_eq!(std::fs::read(owner.path("kept.jsonl")).unwrap(), b"mine");
}

#[test]
fn an_export_writes_through_a_pipe_or_a_link_and_replaces_neither() {
    use std::os::unix::fs::FileTypeExt;
    let owner = Owner::new();
    let (pipe, whole) = (owner.path("pipe"), owner.text("export bot:good"));
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || std::fs::read_to_string(pipe).unwrap());
    owner.text("export bot:good -o pipe");
    assert!(owner.path("pipe").metadata().unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), whole);

    std::os::unix::fs::symlink("target", owner.path("link")).unwrap();
    owner.text("export bot:good -o link");
    assert_eq!(std::fs::read_to_string(owner.path("target")).unwrap(), whole);
}
