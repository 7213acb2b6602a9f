//! What the chart renders, held against a real API server.

use super::kubernetes::Kubernetes;
use super::{attempt, list, output, program, read};
use crate::rig::text;
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn of_kind<'a>(resources: &'a [Value], kind: &'a str) -> impl Iterator<Item = &'a Value> {
    resources.iter().filter(move |resource| resource["kind"] == kind)
}

fn pod_of<'a>(resources: &'a [Value], component: &str) -> &'a Value {
    let pods = resources.iter().map(|found| if found["kind"] == "Pod" { found } else { &found["spec"]["template"] });
    pods.into_iter().find(|pod| pod["metadata"]["labels"]["app.kubernetes.io/component"] == component).unwrap()
}

fn setting<'a>(pod: &'a Value, name: &str) -> Option<&'a Value> {
    let mut env = list(&pod["spec"]["containers"][0]["env"]).iter();
    env.find(|variable| variable["name"] == name).map(|variable| &variable["value"])
}

fn selects(selector: &Value, pod: &Value) -> bool {
    let labels = &pod["metadata"]["labels"];
    selector["matchLabels"]
        .as_object()
        .is_some_and(|wanted| wanted.iter().all(|(label, value)| labels[label] == *value))
        && list(&selector["matchExpressions"])
            .iter()
            .all(|one| list(&one["values"]).contains(&labels[text(&one["key"])]))
}

/// Nothing here enforces network policies, so this reads them: who in the release may dial a pod's port, or `anyone`.
fn callers(resources: &[Value], component: &str, port: u16) -> String {
    let policies = of_kind(resources, "NetworkPolicy").map(|policy| &policy["spec"]);
    let policies: Vec<_> =
        policies.filter(|spec| selects(&spec["podSelector"], pod_of(resources, component))).collect();
    let rules = policies.iter().flat_map(|spec| list(&spec["ingress"]));
    let rules: Vec<_> = rules.filter(|rule| list(&rule["ports"]).iter().any(|open| open["port"] == port)).collect();
    if policies.is_empty() || rules.iter().any(|rule| rule["from"].is_null()) {
        return "anyone".into();
    }
    let peers = || rules.iter().flat_map(|rule| list(&rule["from"]));
    let all = ["gateway", "match-worker", "rating-worker", "house-bots", "migrate", "test"].into_iter();
    let let_in = all.filter(|caller| peers().any(|peer| selects(&peer["podSelector"], pod_of(resources, caller))));
    let_in.collect::<Vec<_>>().join(" ")
}

#[tokio::test]
async fn the_chart_passes_the_strict_gate_as_a_trial_and_with_every_option_on() {
    let (kubernetes, folder) = (Kubernetes::api_only().await, tempfile::tempdir().unwrap());
    let rendered = kubernetes.helm("template arena helm").await;
    let trial = kubernetes.admit(&rendered).await.unwrap();
    for (sound, broken, finding) in [
        ("allowPrivilegeEscalation: false", "allowPrivilegeEscalation: true", "PodSecurity"),
        ("minReadySeconds", "minReadySecs", "unknown field"),
    ] {
        assert!(kubernetes.admit(&rendered.replace(sound, broken)).await.unwrap_err().contains(finding));
    }
    kubernetes.admit(&kubernetes.helm(&format!("template 2027.{} helm", "x".repeat(48))).await).await.unwrap();
    assert_eq!(callers(&trial, "gateway", 8080), "anyone");
    assert_eq!(callers(&trial, "match-worker", 7070), "gateway");
    assert_eq!(callers(&trial, "postgres", 5432), "gateway match-worker rating-worker migrate");
    assert_eq!(callers(&trial, "redis", 6379), "gateway match-worker");
    assert_eq!(setting(pod_of(&trial, "house-bots"), "PROVING_GROUND_ADMIN_KEY"), None);

    // From the package, which must hold the files that the chart only links to.
    kubernetes.helm("lint --strict helm --values tests/kubernetes/everything.yaml").await;
    kubernetes.helm(&format!("package helm --destination {}", folder.path().display())).await;
    let package = folder.path().join(format!("proving-ground-{}.tgz", env!("CARGO_PKG_VERSION")));
    let every_option = format!("arena {} --values tests/kubernetes/everything.yaml", package.display());
    let all = kubernetes.admit(&kubernetes.helm(&format!("template {every_option}")).await).await.unwrap();
    let counts = ["Deployment", "HorizontalPodAutoscaler", "Ingress", "ServiceMonitor", "StatefulSet", "Secret"];
    assert_eq!(counts.map(|kind| of_kind(&all, kind).count()), [4, 3, 1, 1, 0, 0]);
    assert_eq!(callers(&all, "gateway", 8080), "house-bots test");
    let gateway = pod_of(&all, "gateway");
    assert_eq!(setting(gateway, "PROVING_GROUND_PUBLIC_URL").unwrap(), "https://arena.example.org");
    assert_eq!(setting(gateway, "PROVING_GROUND_TRUSTED_PROXIES").unwrap(), "10.244.0.0/16,fd00::/8,192.0.2.7");
    let worker = pod_of(&all, "match-worker");
    assert_eq!(setting(worker, "PROVING_GROUND_CAPACITY").unwrap(), "1000000");
    assert_eq!(setting(worker, "PROVING_GROUND_LOG").unwrap(), "debug");
    assert_eq!(worker["spec"]["nodeSelector"], json!({"pool": "fast"}));

    let maps = of_kind(&all, "ConfigMap").flat_map(|map| map["data"].as_object().unwrap().values());
    let files = std::fs::read_dir("deploy/grafana/dashboards").unwrap().flatten();
    let dashboards: BTreeSet<_> = files.map(|file| read(file.path().to_str().unwrap())).collect();
    assert_eq!(maps.map(text).collect::<BTreeSet<_>>(), dashboards);
    let groups = list(&of_kind(&all, "PrometheusRule").next().unwrap()["spec"]["groups"]);
    let links = groups.iter().flat_map(|group| list(&group["rules"])).map(|rule| &rule["annotations"]["runbook_url"]);
    let linked = links.filter_map(Value::as_str).filter(|link| link.starts_with("https://git.example.org/arena/docs/"));
    assert_eq!(linked.count(), read("deploy/prometheus/rules.yml").matches("- alert:").count());

    kubernetes.helm(&format!("install {every_option}")).await;
    let forgetful = kubernetes.try_helm("upgrade arena helm --set stopped=false").await.unwrap_err();
    assert!(forgetful.contains("empty trial Postgres"), "{forgetful}");
    kubernetes.helm("upgrade arena helm --reset-values --set postgres.url=postgres://db/arena").await;
    kubernetes.helm("rollback arena 1").await;
    assert_eq!(list(&kubernetes.get("horizontalpodautoscalers").await["items"]).len(), 3);
}

#[tokio::test]
async fn the_schema_refuses_values_that_would_fail_later_or_leak_a_password() {
    for (value, named) in [
        ("gateway.replica=3", "replica"),
        ("ingress.enabled=true", "host"),
        ("arena.publicUrl=https://example.org/arena", "publicUrl"),
        ("arena.trustedProxies={ingress-nginx}", "trustedProxies"),
        ("arena.capacity=0", "capacity"),
        ("postgres.url=postgres://arena:password@db/arena", "url"),
        ("redis.url=redis://:password@cache", "url"),
        ("postgres.url=postgres://db/arena,postgres.urlSecret.name=db", "postgres"),
    ] {
        let refusal = attempt(&mut program("helm", &["template", "arena", "helm", "--set", value])).await.unwrap_err();
        assert!(refusal.contains("schema") && refusal.contains(named), "{value}: {refusal}");
    }
}

#[tokio::test]
async fn the_chart_runs_this_release_and_gives_a_drain_time_for_the_longest_game() {
    let rendered = output(&mut program("helm", &["template", "arena", "helm"])).await;
    assert!(rendered.contains(concat!("localhost/proving-ground:", env!("CARGO_PKG_VERSION"), "\"")));
    let longest = games::GAMES.iter().map(|kind| engine::seconds(kind.info.max_ticks)).fold(0.0, f64::max);
    let graces = rendered.lines().filter_map(|line| line.trim().strip_prefix("terminationGracePeriodSeconds: "));
    let no_show_wait = 300.0;
    let ample = graces.filter(|seconds| seconds.parse::<f64>().unwrap() > no_show_wait + longest);
    assert_eq!(ample.count(), 2, "the match workers and the house bots may have to play {longest} s out");
}

#[tokio::test]
async fn by_default_pods_are_spread_only_over_the_label_that_every_node_has() {
    let rendered = output(&mut program("helm", &["template", "arena", "helm"])).await;
    let labels = rendered.lines().filter_map(|line| line.trim().strip_prefix("- topologyKey: "));
    assert_eq!(labels.collect::<Vec<_>>(), ["kubernetes.io/hostname"; 4]);
}
