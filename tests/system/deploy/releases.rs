//! The chart's life in a cluster. Helm and Kubernetes' controllers decide what runs and when; each pod is a real process
//! with the arguments and the environment in its spec.

use super::kubernetes::Kubernetes;
use crate::faults::checker;
use crate::faults::clients::Traffic;
use crate::rig::{Postgres, Redis, Spectator, free_port, make_certificate, run, text, until};
use serde_json::json;

const CHART: &str = "arena helm --values tests/kubernetes/loopback.yaml";
const WAIT: &str = "--wait --wait-for-jobs --timeout 3m";

fn all_ended_well(kubernetes: &Kubernetes) {
    assert!(kubernetes.exits().lines().all(|exit| exit.ends_with(" 0")));
}

/// Runs a Helm command, and waits until it has replaced every pod but the trial's Postgres and Redis.
async fn replace_roles(kubernetes: &Kubernetes, command: &str) {
    let before = kubernetes.running().await;
    kubernetes.helm(&format!("{command} {WAIT}")).await;
    until("the old pods have gone", async || {
        let kept = kubernetes.running().await.into_iter().filter(|pod| before.contains(pod)).collect::<Vec<_>>();
        matches!(&kept[..], [postgres, redis] if postgres == "arena-postgres-0" && redis.starts_with("arena-redis"))
    })
    .await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_trial_installs_and_then_upgrades_and_rolls_back_under_load_without_dropping_a_match() {
    let kubernetes = Kubernetes::with_node().await;
    let quick = "--set arena.signup=open,arena.exhibitions=0 \
                 --set-string pod.env[0].name=PROVING_GROUND_CLOCK_SPEED,pod.env[0].value=12";
    let notes = kubernetes.helm(&format!("install {CHART} {quick} {WAIT}")).await;
    assert!(notes.contains("port-forward service/arena-gateway") && notes.contains("get secret arena-keys"), "{notes}");
    kubernetes.helm("test arena").await;
    assert!(kubernetes.logs("arena-test").contains("Verified match"));

    let replaced = json!({"stringData": {"admin-key": "an-admin-key-replaced-by-hand"}}).to_string();
    kubernetes.kubectl(&["patch", "secret", "arena-keys", "--patch", &replaced]).await;
    let (keys, arena) = (kubernetes.get("secret/arena-keys").await["data"].take(), kubernetes.arena().await);
    // This match is in play from before the upgrade until after the rollback.
    let claim = json!({"game": "rush", "opponent": "house:good", "clock": "lockstep"});
    let lasting = arena.player("ann").await.claim(claim).await;
    lasting.act_once("before").await;

    let traffic = Traffic::start(vec![arena.clone()], 6, 1).await;
    replace_roles(&kubernetes, "upgrade arena helm --reuse-values --set image.tag=next").await;
    replace_roles(&kubernetes, "rollback arena").await;
    let history = traffic.finish().await;
    assert_eq!(checker::check(&arena, &history).await, [""; 0]);
    assert_eq!(lasting.play_out().await["status"], "finished");
    // Matches are handed over, not taken over, unless the machine was so busy that a lease ran out.
    let workers = kubernetes.logs("arena-match-worker");
    assert!(!workers.contains("a worker that has gone") || workers.contains("the lease ran out"));
    let orders: usize = history.iter().flat_map(|played| &played.seats).map(|seat| seat.acknowledged.len()).sum();
    println!("{} matches and {orders} orders, through these exits:\n{}", history.len(), kubernetes.exits());

    replace_roles(&kubernetes, "upgrade arena helm --reuse-values --set stopped=true").await;
    assert_eq!(kubernetes.running().await.len(), 2);
    kubernetes.helm("uninstall arena --wait").await;
    until("every pod has gone", async || kubernetes.running().await.is_empty()).await;
    kubernetes.helm(&format!("install {CHART} {quick} {WAIT}")).await;
    assert_eq!(kubernetes.get("secret/arena-keys").await["data"], keys);
    let (again, admin_key) = (kubernetes.arena().await, kubernetes.secret("arena-keys", "admin-key").await);
    assert_eq!(again.get(&format!("{}/state", lasting.path)).await.ok()["status"], "finished");
    assert_eq!(run(&["admin", "log", "--server", &again.base, "--key", &admin_key]).await, (0, String::new()));
    all_ended_well(&kubernetes);
}

#[tokio::test]
async fn production_uses_its_own_servers_over_tls_with_passwords_that_a_url_could_not_hold() {
    const PASSWORD: &str = "p@ss/w:rd?#%41 $(POD_IP)&=+\\\"é";
    let mut folder = String::new();
    let postgres = Postgres::start(|path| {
        make_certificate(path);
        folder = path.display().to_string();
        let access = "host all postgres 127.0.0.1/32 trust\nhostssl arena arena 127.0.0.1/32 scram-sha-256\n";
        std::fs::write(path.join("access"), access).unwrap();
        let files = [("hba", "access"), ("ssl_cert", "server.pem"), ("ssl_key", "server.key")];
        files.iter().map(|(kind, file)| format!("--{kind}_file={folder}/{file}")).chain(["--ssl=on".into()]).collect()
    })
    .await;
    let create = [format!("CREATE USER arena PASSWORD '{PASSWORD}'"), "CREATE DATABASE arena OWNER arena".into()];
    super::output(&mut super::program("psql", &[postgres.url().as_str(), "-c", &create[0], "-c", &create[1]])).await;
    let (redis_port, [certificate, key]) = (free_port(), ["pem", "key"].map(|end| format!("{folder}/server.{end}")));
    let tls =
        format!("--tls-port {redis_port} --tls-cert-file {certificate} --tls-key-file {key} --tls-auth-clients no");
    let _redis = Redis::start(&tls.split(' ').chain(["--requirepass", PASSWORD]).collect::<Vec<_>>());

    let kubernetes = Kubernetes::with_node().await;
    let mine = [
        "--from-literal=secret=a-secret-with-a-line-end\n".into(),
        "--from-literal=admin-key=a-key-with-a-line-end\n".into(),
        format!("--from-literal=password={PASSWORD}"),
        format!("--from-literal=url=rediss://127.0.0.1:{redis_port}"),
        format!("--from-file=ca.crt={folder}/ca.pem"),
    ];
    let create = ["create", "secret", "generic", "mine"].into_iter().chain(mine.iter().map(String::as_str));
    kubernetes.kubectl(&create.collect::<Vec<_>>()).await;
    let values = json!({
        "existingSecret": "mine",
        "arena": {"exhibitions": 1, "publicUrl": "https://arena.invalid"},
        "postgres": {
            "url": format!("postgres://arena@127.0.0.1:{}/arena?sslmode=verify-full", postgres.process.port),
            "passwordSecret": {"name": "mine"},
            "caSecret": {"name": "mine"},
        },
        "redis": {"urlSecret": {"name": "mine"}, "passwordSecret": {"name": "mine"}, "caSecret": {"name": "mine"}},
    });
    std::fs::write(format!("{folder}/values.json"), values.to_string()).unwrap();
    kubernetes.helm(&format!("install {CHART} --values {folder}/values.json {WAIT}")).await;
    kubernetes.helm("test arena").await;

    // Changes, unlike keyframes, come only through Redis.
    let arena = kubernetes.arena().await;
    let exhibition = text(&arena.get("/api/matches?status=live&game=relay").await.ok()["matches"][0]["id"]);
    Spectator::join(&arena, &exhibition).await.read_until(|spectator| spectator.changes > 5).await;
    arena.post("/api/owners", None, json!({"name": "ann"})).await.refused(403, "invite_needed", "invitation");
    assert_eq!(kubernetes.running().await.len(), 8);
    assert!(!kubernetes.kubectl(&["get", "secrets"]).await.contains("arena-keys"));
    assert!(!kubernetes.logs("").contains("p@ss"));
    all_ended_well(&kubernetes);
}
