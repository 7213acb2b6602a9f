//! Nothing that opens anything reaches a log, a span or a metric.

use super::collector::{Collector, set_otel};
use super::{scrape, stop_all};
use crate::rig::{Arena, Cluster, Database, Redis, Shape, Spectator, text, until};
use protocol::keys::Secret;
use serde_json::json;

const CLUSTER_SECRET: &str = "the-secret-of-this-cluster";
const DATABASE_PASSWORD: &str = "the-password-of-postgres";
const REDIS_PASSWORD: &str = "the-password-of-redis";
const COLLECTOR_TOKEN: &str = "the-token-of-the-collector";

#[tokio::test]
async fn no_secret_is_in_any_log_span_or_metric_even_at_the_most_verbose_level_and_through_outages() {
    let (collector, mut redis) = (Collector::start(), Redis::start(&["--requirepass", REDIS_PASSWORD]));
    let mut database = Database::new(Shape::Cluster).await;
    let (proxy, url) = database.through_proxy().await;
    database.url = format!("{url}?password={DATABASE_PASSWORD}");
    let redis_url = redis.url().replace("//", &format!("//:{REDIS_PASSWORD}@"));
    let options = [("LOG", "trace"), ("LOG_JSON", "true"), ("CLUSTER_SECRET", CLUSTER_SECRET)];
    let mut cluster = Cluster::new(database, &redis_url, &options);
    let header = format!("authorization={COLLECTOR_TOKEN}");
    set_otel(&mut cluster, &[("EXPORTER_OTLP_ENDPOINT", &collector.url), ("EXPORTER_OTLP_HEADERS", &header)]);
    let mut arena = Arena::start_in(cluster).await;

    let (ann, invite) = (arena.player("ann").await, arena.admin(&["invite", "for bob"]).await);
    let seat = ann.claim(json!({"game": "heft", "opponent": "house:great"})).await;
    // An agent may paste its key or its URL anywhere.
    seat.act_once(&ann.key[..40]).await;
    assert_eq!(seat.act(json!({"do": ann.key, "url": seat.path})).await.status, 400);
    assert_eq!(arena.get(&format!("{}/state?wait={}", seat.path, ann.key)).await.status, 400);
    assert_eq!(arena.get(&format!("{}/nowhere", seat.path)).await.status, 404);
    assert_eq!(arena.get(&format!("{}/live", seat.path)).await.status, 400);
    assert_eq!(arena.post("/api/admin/actions", Some(&ann.owner_key), json!({})).await.status / 100, 4);
    assert_eq!(arena.get(&seat.path).await.status, 200);
    let mut spectator = Spectator::join(&arena, &seat.match_id).await;
    spectator.read_until(|spectator| spectator.changes > 0).await;

    let logs = |arena: &Arena| arena.roles.iter().map(|role| role.log()).collect::<String>();
    redis.process.kill();
    until("Redis is missed", async || logs(&arena).contains("Redis is not answering")).await;
    proxy.stall(true);
    arena.get("/api/matches").await.refused(503, "unavailable", "database");
    proxy.cut_all();
    proxy.stall(false);
    seat.live().await;
    arena.roles[0].stop().await;
    until("the bots miss the gateway", async || logs(&arena).contains("cannot report for duty")).await;
    arena.roles[0].restart();
    seat.live().await;
    seat.resign().await;
    arena.match_when(&seat.match_id, "finished").await;
    let new_key =
        text(&arena.post("/api/harnesses/ann/key", Some(&ann.owner_key), json!({})).await.ok()["harness_key"]);

    let mut metrics = String::new();
    for role in &arena.roles {
        metrics += &scrape(role).await;
    }
    stop_all(&mut arena).await;
    let (logs, spans) = (logs(&arena), collector.raw());
    assert!(logs.contains("DEBUG") && logs.contains(&seat.match_id) && spans.contains(&seat.match_id));
    assert!(!metrics.contains(&seat.match_id) && !metrics.contains("\"ann\""), "a label has no bound");

    let secret: Secret = CLUSTER_SECRET.parse().unwrap();
    let [anns, houses] = [0, 1].map(|seat_number| secret.seat_token(&seat.match_id, seat_number));
    assert!(seat.path.ends_with(&anns));
    let keys = [&ann.key[..40], &ann.owner_key, &new_key, &arena.admin_key, invite.lines().next().unwrap()];
    let derived = [anns.rsplit('-').next().unwrap(), houses.rsplit('-').next().unwrap(), &secret.house_key()];
    let settings = [CLUSTER_SECRET, DATABASE_PASSWORD, REDIS_PASSWORD, COLLECTOR_TOKEN];
    for secret in keys.iter().chain(&derived).chain(&settings) {
        for (place, seen) in [("log", &logs), ("span", &spans), ("metric", &metrics)] {
            assert!(!seen.contains(secret), "{secret} is in a {place}");
        }
    }
}
