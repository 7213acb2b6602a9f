//! What a collector receives, and what happens when it does not answer.

use super::collector::{Collector, Span, set_otel, traced};
use super::stop_all;
use crate::rig::{Api, Arena, Seat, Shape, eventually, until};
use serde_json::{Value, json};

/// Longer than a test waits for anything.
const AN_HOUR: &str = "3600000";

async fn duel(arena: &Api) -> [Seat; 2] {
    let seats = arena.player("ann").await.challenge(&arena.player("bob").await, "heft", "realtime").await;
    Seat::kick_off(&seats).await;
    seats
}

fn named<'a>(spans: &'a [Span], name: &str) -> Vec<&'a Span> {
    let mut named: Vec<&Span> = spans.iter().filter(|span| span.name == name).collect();
    named.sort_by_key(|span| span.nanoseconds.start);
    named
}

#[track_caller]
fn child<'a>(spans: &'a [Span], parent: &Span, name: &str) -> &'a Span {
    let found = named(spans, name).into_iter().find(|span| span.parent == parent.id && span.trace == parent.trace);
    found.unwrap_or_else(|| panic!("no {name} under {parent:?} in {spans:#?}"))
}

fn json_lines(arena: &Arena) -> Vec<Value> {
    let logs: String = arena.roles.iter().map(|role| role.log()).collect();
    logs.lines().filter(|line| line.starts_with('{')).map(|line| line.parse().unwrap()).collect()
}

on_both! {
    async fn one_trace_follows_an_order_to_its_commit_and_another_a_result_to_the_ledger(shape) {
        let collector = Collector::start();
        // Nothing is sent on a timer, so whatever arrives was flushed by a process as it stopped.
        let otel = [("EXPORTER_OTLP_ENDPOINT", collector.url.as_str()), ("BSP_SCHEDULE_DELAY", AN_HOUR)];
        let mut arena = Arena::start_in(traced(shape, &[("LOG", "debug"), ("LOG_JSON", "true")], &otel).await).await;
        let seats = duel(&arena).await;
        let (call, state) = seats[0].act_once("a").await;
        seats[0].act(call).await.ok();
        seats[0].act(json!({"do": "nonsense"})).await.refused(400, "bad_order", "nonsense");
        seats[1].resign().await;
        arena.match_when(&seats[0].match_id, "finished").await;
        let row = arena.ledger("ann").await.remove(0);
        assert!(collector.spans().is_empty());
        stop_all(&mut arena).await;

        let spans = collector.spans();
        let [order, repeat, refused, _resignation] = named(&spans, "order")[..] else { panic!("{spans:#?}") };
        let act = child(&spans, order, "act");
        let commit = child(&spans, act, "commit");
        assert_eq!(order.attributes, json!({"match_id": seats[0].match_id, "seat": 0, "tick": state["receipt"]["tick"]}));
        assert_eq!(commit.attributes["tick"], state["receipt"]["tick"]);
        assert!(order.nanoseconds.start < commit.nanoseconds.start && commit.nanoseconds.end < order.nanoseconds.end);
        assert_eq!(spans.iter().filter(|span| span.trace == repeat.trace).count(), 2, "a repeat commits nothing");
        assert_eq!(refused.attributes["refusal"], "bad_order");

        let [end] = named(&spans, "end")[..] else { panic!("{spans:#?}") };
        let (judge, settle) = (child(&spans, end, "judge"), child(&spans, end, "settle"));
        let ledger = child(&spans, settle, "ledger");
        assert_eq!(settle.attributes, json!({"match_id": seats[0].match_id, "outcome": "rated"}));
        assert_eq!(ledger.attributes["seq"].as_i64().unwrap(), row["seq"]);
        assert!(order.parent.is_empty() && end.parent.is_empty() && spans.iter().all(|span| !span.failed));

        let homes = [("gateway", &[order][..]), ("match-worker", &[act, commit, end, judge]), ("rating-worker", &[settle, ledger])];
        for (role, spans) in homes {
            let service = format!("proving-ground-{}", if shape == Shape::Single { "up" } else { role });
            assert!(spans.iter().all(|span| span.service == service), "{spans:#?}");
        }
        let lines = json_lines(&arena);
        for (message, span) in [("answered a call", order), ("settled a match", settle)] {
            let line = lines.iter().find(|line| line["message"] == message).unwrap();
            assert_eq!((&line["trace_id"], &line["span_id"]), (&json!(span.trace), &json!(span.id)));
        }
    }
}

#[tokio::test]
async fn the_standard_variables_name_the_service_and_the_gateway_samples_for_the_worker() {
    let collector = Collector::start();
    let otel = [("EXPORTER_OTLP_ENDPOINT", collector.url.as_str()), ("SERVICE_NAME", "east")];
    let mut arena = Arena::start_in(traced(Shape::Cluster, &[("LOG", "off")], &otel).await).await;
    set_otel(&mut arena.cluster, &[("TRACES_SAMPLER", "parentbased_traceidratio"), ("TRACES_SAMPLER_ARG", "0")]);
    let sparing = arena.cluster.start("gateway", &[]);
    sparing.ready().await;
    let seats = duel(&arena).await;
    Seat { api: Api::at(sparing.port), ..seats[1].clone() }.act_once("unsampled").await;
    seats[0].act_once("sampled").await;
    arena.roles.push(sparing);
    for role in [4, 0, 1] {
        arena.roles[role].stop().await;
    }
    let spans = collector.spans();
    assert_eq!((spans.len(), &named(&spans, "act")[0].attributes["seat"]), (3, &json!(0)), "{spans:#?}");
    assert!(spans.iter().all(|span| span.service == "east"));
}

#[tokio::test]
async fn a_commit_that_fails_is_marked_in_its_orders_trace() {
    let collector = Collector::start();
    let otel = [("EXPORTER_OTLP_ENDPOINT", collector.url.as_str()), ("BSP_SCHEDULE_DELAY", "50")];
    let mut arena = Arena::start_in(traced(Shape::Cluster, &[], &otel).await).await;
    let seats = duel(&arena).await;
    let once = "CREATE SEQUENCE tries; ALTER TABLE log ADD CHECK (CASE WHEN entries LIKE '%unlucky%' THEN nextval('tries') > 1 END)";
    arena.cluster.database.tamper(once).await;
    seats[0].act_once("unlucky").await;
    let spans = eventually("both commits are in", async || {
        Some(collector.spans()).filter(|spans| named(spans, "commit").len() == 2 && named(spans, "order").len() == 1)
    })
    .await;
    let commits = named(&spans, "commit");
    assert_eq!([commits[0].failed, commits[1].failed], [true, false]);
    assert!(commits.iter().all(|commit| commit.trace == named(&spans, "order")[0].trace));
    assert_eq!(arena.worker().metric("worker_commit_failures_total").await, 1.0);
}

#[tokio::test]
async fn a_match_lost_to_the_arenas_fault_is_logged_with_the_trace_that_settles_it() {
    let collector = Collector::start();
    let otel = [("EXPORTER_OTLP_ENDPOINT", collector.url.as_str()), ("BSP_SCHEDULE_DELAY", "50")];
    let options = [("LOG_JSON", "true"), ("NO_SHOW_WAIT", "1")];
    let mut arena = Arena::start_in(traced(Shape::Cluster, &options, &otel).await).await;
    arena.roles[3].stop().await;
    arena.player("ann").await.claim(json!({"game": "heft", "opponent": "house:naive"})).await;
    let spans = eventually("it is settled", async || Some(collector.spans()).filter(|spans| spans.len() == 2)).await;
    let end = named(&spans, "end")[0];
    assert!(end.failed && child(&spans, end, "settle").attributes["outcome"] == "house_fault", "{spans:#?}");
    assert!(json_lines(&arena).iter().any(|line| line["level"] == "ERROR" && line["trace_id"] == end.trace));
}

#[tokio::test]
async fn a_collector_that_never_answers_holds_up_neither_play_nor_an_exit() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", silent.local_addr().unwrap());
    let otel =
        [("EXPORTER_OTLP_ENDPOINT", url.as_str()), ("EXPORTER_OTLP_TIMEOUT", AN_HOUR), ("BSP_MAX_QUEUE_SIZE", "2")];
    let mut arena = Arena::start_in(traced(Shape::Single, &[], &otel).await).await;
    let seats = duel(&arena).await;
    for call in 0..10 {
        seats[0].act_once(&call.to_string()).await;
    }
    seats[1].resign().await;
    assert_eq!(arena.match_when(&seats[0].match_id, "finished").await["rated"], true);
    stop_all(&mut arena).await;
    let log = arena.roles[0].log();
    assert!(log.contains("queue full") && log.contains("the last spans were not sent"), "{log}");
}

#[tokio::test]
async fn a_collectors_outage_is_counted_and_logged_once_and_spans_flow_again_after_it() {
    let collector = Collector::start();
    collector.refuse(true);
    let otel = [("EXPORTER_OTLP_ENDPOINT", collector.url.as_str()), ("BSP_SCHEDULE_DELAY", "50")];
    let arena = Arena::start_in(traced(Shape::Single, &[], &otel).await).await;
    let (seats, up) = (duel(&arena).await, &arena.roles[0]);
    for (call, outcome, spans) in [("a", "lost", 3.0), ("b", "lost", 6.0), ("c", "exported", 3.0)] {
        collector.refuse(outcome == "lost");
        seats[0].act_once(call).await;
        until(outcome, async || up.metric(&format!("spans_total{{outcome=\"{outcome}\"}}")).await == spans).await;
    }
    assert_eq!((collector.spans().len(), up.log().matches("not taking spans").count()), (3, 1));
}

#[tokio::test]
async fn an_endpoint_that_is_no_url_stops_the_start_unless_tracing_is_switched_off() {
    let mut cluster = traced(Shape::Cluster, &[], &[("EXPORTER_OTLP_ENDPOINT", "ann:hunter2@ no url")]).await;
    let mut refused = cluster.start("migrate", &[]);
    assert!(!refused.exit().await);
    assert!(refused.log().contains("OTEL_EXPORTER_OTLP_ENDPOINT must be") && !refused.log().contains("hunter2"));
    set_otel(&mut cluster, &[("SDK_DISABLED", "true")]);
    cluster.migrate().await;
}
