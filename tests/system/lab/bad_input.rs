//! Input that is too large, too deep or absurd, and a disk that takes no more.

use super::model::Model;
use super::owner::{Owner, list};
use crate::rig::text;
use engine::{Act, LogEntry, Replay};
use serde_json::json;
use std::process::Command;

#[test]
fn a_replay_that_no_match_could_leave_is_refused_and_stores_nothing() {
    let (player, owner) = (Owner::new(), Owner::new());
    let played = player.play("bot:good bot:naive --game rush --clock realtime --seed 1");
    let exported = player.text(&format!("export {} --format replay", text(&played["ref"])));
    let real: Replay = serde_json::from_str(&exported).unwrap();
    let with_calls = |tick, count: usize| {
        let call = |number| LogEntry::Act(Act { tick, seat: 0, id: format!("extra-{number}"), orders: Vec::new() });
        let (Replay { spec, seed, log, result, .. }, calls) = (real.clone(), (0..count).map(call));
        serde_json::to_string(&Replay::seal(spec, seed, calls.chain(log).collect(), result)).unwrap()
    };
    for (file, because) in [
        (with_calls(1_000_000_000, 1), "the replay is refused"),
        (with_calls(0, 50_001), "over 50000 calls"),
        (exported.replacen("\"orders\":[", &format!("\"orders\":{}", "[".repeat(100_000)), 1), "not a replay"),
        ("[Event \"?\"]\n\n1. e4 e5 *".into(), "not a replay"),
    ] {
        owner.write("replay.json", file);
        owner.refused("import replay.json", because);
    }
    assert_eq!(owner.json("list matches"), json!([]));
}

#[test]
fn files_and_counts_beyond_reason_are_refused_in_a_few_lines() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    let names: Vec<String> = (0..17).map(|number| format!("part-{number}")).collect();
    names.iter().for_each(|name| owner.write(name, "x".repeat(1 << 20)));
    for (file, because) in [
        ("#".repeat(2 << 20), "is over 1 MB"),
        (format!("harness = {}", "[".repeat(100_000)), "line 1: cannot recurse further"),
        (format!("{} = 1", "x".repeat(100_000)), "line 1: unknown field"),
        (format!("harness = 'command'\ncommand = ['true']\nfiles = {names:?}"), "the files are over 16 MB"),
    ] {
        owner.write("bad.toml", file);
        let said = String::from_utf8(owner.command("show bad.toml").output().unwrap().stderr).unwrap();
        assert!(said.contains(because) && said.len() < 2000, "wanted {because:?}, got {said:.2000}");
    }
    owner.refused(&format!("mutate agent.toml{}", " --add Again.".repeat(101)), "that is 101 edits");
    assert_eq!(owner.json("list mutations"), json!([]));
}

#[test]
fn a_run_on_a_full_disk_says_how_to_go_on_and_ends_as_it_would_have() {
    let model = Model::playing_examples();
    let (owner, undisturbed) = (Owner::with(&model), Owner::with(&model));
    let words = "compare agent.toml bot:good --game holdem --max-pairs 2 --seed 1";
    // No file may grow past 400 blocks, and a write that would take one further fails.
    let (lab, mut cramped) = (owner.command(words), Command::new("/bin/sh"));
    cramped.args(["-c", "trap '' XFSZ; ulimit -f 400; exec \"$@\"", "sh"]).arg(lab.get_program()).args(lab.get_args());
    cramped.env_clear().envs(lab.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = cramped.current_dir(&owner.folder).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    let run = text(&owner.json("log")[0]["ref"]);
    assert!(output.status.code() == Some(1) && said.contains(&format!("lab resume {run}")), "{said}");

    let (resumed, whole) = (owner.json(&format!("resume {run}")), undisturbed.json(words));
    assert_eq!(list(&resumed["matches"]).len(), 4);
    assert_eq!([&resumed["record"], &resumed["spend"]["calls"]], [&whole["record"], &whole["spend"]["calls"]]);
}
