use crate::mock::Answer;
use crate::rig::{MODELS, Rig, question, says};
use crate::schemas::answer_schema;
use lab_model::{Message, Prompt};
use std::sync::{Arc, Barrier};
use std::time::Instant;

#[test]
fn calls_from_many_threads_are_in_flight_together() {
    // The mock answers none until it has them all.
    let rig = Rig::with("timeout = 60", [Answer::Together(Arc::new(Barrier::new(32)), Box::new(says("own", "e4")))]);
    std::thread::scope(|scope| {
        for _ in 0..32 {
            scope.spawn(|| assert_eq!(rig.ask("own", &question()).unwrap().text, "e4"));
        }
    });
    assert_eq!(rig.mock.requests().len(), 32);
}

fn milliseconds(call: impl FnOnce()) -> f64 {
    let start = Instant::now();
    call();
    start.elapsed().as_secs_f64() * 1000.0
}

/// Each call is paired with a bare post of the same bytes. The quickest of each is compared, which a busy machine
/// does not move.
#[test]
fn asking_adds_under_five_milliseconds_to_a_bare_call() {
    let prompt = Prompt {
        system: "A rule of the game, in a line of its own.\n".repeat(200),
        messages: vec![Message::User("{\"x\": 1.25, \"y\": 3.5}, ".repeat(200))],
        schema: Some(answer_schema(games::GAMES.iter().next().unwrap().info.order_schema())),
        ..Prompt::default()
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    for id in MODELS {
        let rig = Rig::new([says(id, &"An answer. ".repeat(50))]);
        let model = rig.catalog.resolve(id).unwrap();
        let ask = || drop(rig.providers.call(&model, &prompt).unwrap().attempt().unwrap());
        let first = milliseconds(ask);
        let body = rig.mock.requests().remove(0).text;
        let post = async || client.post(&rig.mock.url).body(body.clone()).send().await?.bytes().await;
        let pair = |_| (milliseconds(ask), milliseconds(|| drop(runtime.block_on(post()).unwrap())));
        let (mut asked, mut bare): (Vec<f64>, Vec<f64>) = (0..100).map(pair).unzip();
        asked.sort_by(f64::total_cmp);
        bare.sort_by(f64::total_cmp);
        println!(
            "{id}: {} bytes, first {first:.1} ms, medians {:.2} and {:.2} ms bare",
            body.len(),
            asked[50],
            bare[50]
        );
        assert!(asked[0] - bare[0] < 5.0, "{id} adds {} ms", asked[0] - bare[0]);
    }
}
