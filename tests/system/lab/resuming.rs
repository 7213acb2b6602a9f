//! Budgets, outages and killed processes. Nothing that was paid for is asked again.

use super::model::{Asked, Model, Says};
use super::owner::{Owner, holds, list, number};
use crate::rig::{text, until};
use rustix::process::Signal;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

const EXPERIMENT: &str =
    "kind = 'gauntlet'\ngame = 'holdem'\nplayers = ['planner.toml', 'bot:good']\nmatches = 6\nseed = 1\nparallel = 2";

/// Each answer rests on the last, so a seat that lost its plan would play on differently.
fn plan_on(asked: &Asked) -> Says {
    let mut answer = asked.example();
    answer["plan"] = engine::hash_json(&asked.turn()).into();
    Says::Json(answer)
}

fn owner_of(model: &Model) -> Owner {
    let owner = Owner::with(model);
    owner.write("planner.toml", "harness = 'planner'\nmodel = 'mock'");
    owner.write("experiment.toml", EXPERIMENT);
    owner
}

fn questions(model: &Model) -> BTreeSet<String> {
    model.asked().iter().map(|asked| asked.0.to_string()).collect()
}

/// The experiment's result and its questions, when nothing disturbs it.
fn undisturbed() -> (Value, BTreeSet<String>) {
    let model = Model::start(plan_on);
    let result = owner_of(&model).json("experiment experiment.toml");
    assert_eq!(model.calls(), questions(&model).len());
    (result, questions(&model))
}

/// Answers `free` calls, and holds the others until the gate is opened.
fn gated(free: usize) -> (Model, Arc<AtomicBool>) {
    let (is_open, count) = (Arc::new(AtomicBool::new(false)), AtomicUsize::new(0));
    let gate = is_open.clone();
    let model = Model::start(move |asked| {
        let is_held = count.fetch_add(1, SeqCst) >= free;
        while is_held && !gate.load(SeqCst) {
            std::thread::sleep(Duration::from_millis(10));
        }
        plan_on(asked)
    });
    (model, is_open)
}

#[tokio::test]
async fn an_experiment_killed_half_way_resumes_without_repeating_a_recorded_call() {
    let (whole, all) = undisturbed();
    let (model, gate) = gated(all.len() / 2);
    let owner = owner_of(&model);
    let mut process = owner.start("experiment experiment.toml");
    until("both threads wait for the model", async || model.calls() == all.len() / 2 + 2).await;
    let run = owner.json("log")[0].take();
    assert_eq!(run["status"], "running");
    owner.refused(&format!("resume {}", text(&run["ref"])), "is running");
    owner.refused("experiment experiment.toml", "is doing the same now");
    process.kill();
    let killed = owner.json("log")[0].take();
    assert_eq!([&killed["status"], &killed["spend"]["calls"]], [&json!("interrupted"), &json!(all.len() / 2)]);

    gate.store(true, SeqCst);
    let resumed = owner.json("experiment experiment.toml");
    assert_eq!(
        [&resumed["run"], &resumed["standings"], &resumed["spend"]["calls"]],
        [&run["ref"], &whole["standings"], &json!(all.len())]
    );
    // Only the two calls that were never answered were made again.
    assert_eq!((questions(&model), model.calls()), (all.clone(), all.len() + 2));
    assert_ne!(owner.json("experiment experiment.toml --max-calls 0")["run"], run["ref"]);
}

#[tokio::test]
async fn ctrl_c_waits_for_the_calls_in_flight_and_records_them() {
    let (model, gate) = gated(5);
    let owner = owner_of(&model);
    let mut process = owner.start("experiment experiment.toml");
    until("both threads wait for the model", async || model.calls() == 7).await;
    process.signal(Signal::INT);
    until("it says that it is stopping", async || process.log().contains("Stopping")).await;
    gate.store(true, SeqCst);
    assert!(process.exit().await && process.log().contains("lab resume run:"));
    let run = owner.json("log")[0].take();
    assert_eq!((&run["status"], &run["spend"]["calls"], model.calls()), (&json!("stopped"), &json!(7), 7));
}

#[test]
fn a_run_stops_within_its_budget_and_goes_on_with_a_larger_one() {
    let (whole, all) = undisturbed();
    let model = Model::start(plan_on);
    let owner = owner_of(&model);
    let stopped = owner.json("experiment experiment.toml --budget 0.05");
    assert!(stopped["status"] == "stopped" && holds(&stopped["why"], "budget of $0.05"), "{stopped}");
    assert!(
        (0.02..=0.05).contains(&number(&stopped["spend"]["usd"])) && stopped["spend"]["calls"] == model.calls(),
        "{stopped}"
    );

    let resume = |flags| owner.json(&format!("resume {} {flags}", text(&stopped["run"])));
    assert_eq!((&resume("--budget 5 --max-calls 60")["status"], model.calls()), (&json!("stopped"), 60));
    assert_eq!((&resume("--max-calls 9999")["standings"], model.calls()), (&whole["standings"], all.len()));
    owner.refused(&format!("resume {}", text(&stopped["run"])), "is finished");
}

#[test]
fn an_outage_is_an_error_to_retry_and_never_a_loss() {
    let (whole, _) = undisturbed();
    let (is_down, count) = (Arc::new(AtomicBool::new(true)), AtomicUsize::new(0));
    let outage = is_down.clone();
    let model = Model::start(move |asked| {
        if count.fetch_add(1, SeqCst) >= 10 && outage.load(SeqCst) { Says::Error(503) } else { plan_on(asked) }
    });
    let owner = owner_of(&model);
    owner.refused("experiment experiment.toml", "503");
    let run = owner.json("log")[0].take();
    assert!(
        run["status"] == "failed" && owner.matches(&run["ref"]).iter().all(|played| played["outcome"].is_null()),
        "{run}"
    );
    assert!(list(&owner.json("ratings --game holdem")["standings"]).is_empty());

    is_down.store(false, SeqCst);
    assert_eq!(owner.json("experiment experiment.toml")["standings"], whole["standings"]);
}

/// The model `mock`, with these lines in its entry.
fn owner_with_entry(model: &Model, entry: &str) -> Owner {
    let (owner, url) = (Owner::with(model), format!("url = 'http://127.0.0.1:{}/v1'", model.port));
    owner.write("proving-ground-lab/models.toml", format!("[models.mock]\n{url}\n{entry}"));
    owner
}

#[tokio::test]
async fn ctrl_c_does_not_wait_for_retries() {
    let model = Model::start(|_| Says::Error(503));
    let owner = owner_with_entry(&model, "retries = 1000");
    let mut process = owner.start("match agent.toml bot:naive --game chess");
    until("the model is asked again", async || model.calls() >= 2).await;
    process.signal(Signal::INT);
    assert!(process.exit().await, "{}", process.log());
    assert_eq!(owner.json("log")[0]["status"], "stopped");
}

#[test]
fn an_attempt_that_timed_out_is_paid_from_the_budget_also_after_resuming() {
    let (model, gate) = gated(0);
    let owner = owner_with_entry(&model, "timeout = 0.05\nmax_tokens = 1000\nprice = { input = 0, output = 1000 }");
    owner.text("match agent.toml bot:naive --game chess --budget 1.5");
    let run = owner.json("log")[0].take();
    owner.text(&format!("resume {}", text(&run["ref"])));
    gate.store(true, SeqCst);
    for run in [run, owner.json("log")[0].take()] {
        assert!(holds(&run["why"], "budget of $1.5") && run["spend"] == json!({"usd": 1.0, "calls": 1}), "{run}");
    }
}

#[test]
fn a_call_that_reasons_past_its_limit_is_charged_in_full_and_is_the_last() {
    let model = Model::start(|asked| {
        let usage = json!({"prompt_tokens": 1, "completion_tokens": 10, "total_tokens": 3001});
        Says::Body(json!({"choices": [{"message": {"content": asked.example().to_string()}}], "usage": usage}))
    });
    let owner = owner_with_entry(&model, "max_tokens = 1000\nprice = { input = 0, output = 1000 }");
    owner.text("match agent.toml bot:naive --game chess --budget 2.5");
    let run = owner.json("log")[0].take();
    assert!(run["status"] == "stopped" && run["spend"] == json!({"usd": 3.0, "calls": 1}), "{run}");
}

#[test]
fn a_command_that_fails_is_paid_for() {
    let owner = Owner::new();
    owner.write("failing.toml", "harness = 'command'\ncommand = ['false']\nusd_per_call = 0.5");
    owner.refused("match failing.toml bot:naive --game chess", "command failed");
    assert_eq!(owner.json("log")[0]["spend"], json!({"usd": 0.5, "calls": 1}));
}
