//! Who may do what: every route, against every kind of caller. The table is `access.txt`.

use crate::rig::{Api, Arena, Player, Reply, Seat, Shape, text};
use protocol::ApiError;
use protocol::keys::{Secret, new_id};
use serde_json::{Value, json};
use std::collections::BTreeSet;

struct Row {
    method: &'static str,
    path: &'static str,
    /// One for each of `Scene::outsiders`.
    statuses: Vec<u16>,
    rightful: (&'static str, u16),
    body: String,
}

fn table() -> Vec<Row> {
    let lines = include_str!("access.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    let row = |line: &'static str| {
        let words: Vec<&str> = line.split_whitespace().collect();
        Row {
            method: words[0],
            path: words[1],
            statuses: words[2..10].iter().map(|status| status.parse().unwrap()).collect(),
            rightful: (words[10], words[11].parse().unwrap()),
            body: words[12..].join(" "),
        }
    };
    lines.map(row).collect()
}

/// What one caller has to offer.
#[derive(Clone)]
struct Caller {
    name: &'static str,
    key: Option<String>,
    token: String,
    waiting: String,
    checkup: String,
}

struct Scene {
    arena: Arena,
    ann: Player,
    live: Seat,
    over: Seat,
    comment: String,
    /// With Ann's real URLs, and no key yet.
    rightful: Caller,
    outsiders: Vec<Caller>,
}

fn token(seat: &Seat) -> String {
    seat.path.trim_start_matches("/play/").into()
}

fn signature(token: &str) -> &str {
    token.rsplit('-').next().unwrap()
}

impl Scene {
    async fn set(shape: Shape) -> Self {
        let arena = Arena::start(shape, &[]).await;
        let (old, bob) = (arena.player("ann").await, arena.player("bob").await);
        let mut ann = old.clone();
        ann.owner_key =
            text(&arena.send("POST", "/api/owners/me/key", Some(&old.owner_key), "").await.ok()["owner_key"]);
        let harness_key =
            async |method: &str| arena.send(method, "/api/harnesses/ann/key", Some(&ann.owner_key), "").await;
        harness_key("DELETE").await.ok();
        let key = text(&harness_key("POST").await.ok()["harness_key"]);
        ann.key = key;

        let ended = ann.challenge(&bob, "rush", "realtime").await;
        Seat::kick_off(&ended).await;
        ended[1].resign().await;
        ended[0].replay().await;
        // In lockstep nothing moves unless somebody moves it.
        let seats = ann.challenge(&bob, "rush", "lockstep").await;
        Seat::kick_off(&seats).await;
        let ([live, rival], [over, _]) = (seats, ended);
        let waiting = ann.claim(json!({"game": "span", "opponent": "owners"})).await;
        let checkup = text(&arena.post("/api/checkups", Some(&ann.key), json!({})).await.ok()["url"]);
        let comments = format!("/api/matches/{}/comments", live.match_id);
        let comment =
            arena.post(&comments, Some(&ann.owner_key), json!({"text": "Hello."})).await.ok()["id"].to_string();

        let checkup = checkup.rsplit('/').next().unwrap().into();
        let rightful = Caller { name: "Ann", key: None, token: token(&live), waiting: token(&waiting), checkup };
        let forge = |real: &str, from: &Seat| real.replace(signature(real), signature(&from.path));
        let with_key = |name: &'static str, key: Option<&str>| Caller {
            name,
            key: key.map(String::from),
            token: forge(&rightful.token, &rival),
            waiting: forge(&rightful.waiting, &rival),
            checkup: key.unwrap_or("none").into(),
        };
        let with_url = |name: &'static str, seat: &Seat| Caller {
            token: token(seat),
            waiting: forge(&rightful.waiting, seat),
            ..with_key(name, Some(&token(seat)))
        };
        let outsiders = vec![
            with_key("no key", None),
            with_key("another's owner key", Some(&bob.owner_key)),
            with_key("another's harness key", Some(&bob.key)),
            with_key("a replaced owner key", Some(&old.owner_key)),
            with_key("a revoked harness key", Some(&old.key)),
            with_url("another seat's URL", &rival),
            with_url("a finished seat's URL", &over),
            with_key("the admin key", Some(&arena.admin_key)),
        ];
        Self { arena, ann, live, over, comment, rightful, outsiders }
    }

    fn rightful(&self, who: &str) -> Caller {
        let key = match who {
            "nobody" | "seat" => None,
            "owner" => Some(self.ann.owner_key.clone()),
            "harness" => Some(self.ann.key.clone()),
            "admin" => Some(self.arena.admin_key.clone()),
            "house" => Some(self.arena.secret().parse::<Secret>().unwrap().house_key()),
            other => panic!("the table names an unknown caller, {other}"),
        };
        Caller { key, ..self.rightful.clone() }
    }

    async fn call(&self, row: &Row, caller: &Caller) -> Reply {
        let fresh = format!("n{}", new_id());
        let blanks: [(&str, &str); 10] = [
            ("{base}", &self.arena.base),
            ("{harness}", "ann"),
            ("{game}", "heft"),
            ("{live}", &self.live.match_id),
            ("{over}", &self.over.match_id),
            ("{comment}", &self.comment),
            ("{token}", &caller.token),
            ("{waiting}", &caller.waiting),
            ("{checkup}", &caller.checkup),
            ("{fresh}", &fresh),
        ];
        let fill =
            |form: &str| blanks.iter().fold(form.to_string(), |form, &(blank, value)| form.replace(blank, value));
        let mut request = self.arena.request(row.method, &fill(row.path));
        if let Some(key) = &caller.key {
            request = request.bearer_auth(key);
        }
        request = if route(row.method, row.path).ends_with("/live") {
            Api::upgrading(request)
        } else {
            let request = request.header("accept", "application/json, text/event-stream");
            request.header("content-type", "application/json").body(fill(&row.body))
        };
        let mut reply = Api::fetch(request).await.unwrap();
        // A tool's refusal comes as a result. The table gives the status that its route would have had.
        if reply.json["result"]["isError"] == true {
            let refusal: ApiError = serde_json::from_str(&text(&reply.json["result"]["content"][0]["text"])).unwrap();
            reply.status = refusal.error.status();
        }
        reply
    }

    /// What is Ann's, and what is everyone's.
    async fn stored(&self) -> (Vec<Value>, Vec<Value>) {
        let read = async |path: &str, key: &str| self.arena.send("GET", path, Some(key), "").await.ok();
        let state = self.live.state().await;
        let mut hers = ["status", "tick", "view", "your_turn"].map(|field| state[field].clone()).to_vec();
        hers.push(read("/api/owners/me", &self.ann.owner_key).await);
        hers.push(read("/api/seats", &self.ann.key).await);
        hers.push(self.arena.get(&format!("/checkup/{}/report", self.rightful.checkup)).await.ok());
        let comments = format!("/api/matches/{}/comments", self.live.match_id);
        let mut shared = Vec::new();
        for path in ["/api/matches", "/api/admin/actions", comments.as_str()] {
            shared.push(read(path, &self.arena.admin_key).await);
        }
        (hers, shared)
    }
}

/// One spelling of a route, whatever its blanks are called.
fn route(method: &str, path: &str) -> String {
    let parts = path.split('?').next().unwrap().split('/').map(|part| if part.starts_with('{') { "*" } else { part });
    format!("{} {}", method.to_uppercase(), parts.collect::<Vec<_>>().join("/"))
}

/// The routes in the gateway's source, since the OpenAPI document leaves some out.
fn registered() -> Vec<String> {
    let mut routes = Vec::new();
    for line in include_str!("../../gateway/src/routes.rs").lines().map(str::trim) {
        if let Some((path, handlers)) = line.strip_prefix('"').and_then(|line| line.split_once("\" => ")) {
            routes.extend(handlers.split(", ").map(|handler| route(handler.split(' ').next().unwrap(), path)));
        } else if let Some(shortcut) = line.strip_prefix("shortcut(config, Method::") {
            let (method, leaf) = (shortcut.split(',').next().unwrap(), shortcut.split('"').nth(1).unwrap());
            routes.push(route(method, &format!("/play/*/{leaf}")));
        }
    }
    routes
}

#[tokio::test]
async fn the_table_has_a_row_for_every_route() {
    let rows: BTreeSet<String> = table().iter().map(|row| route(row.method, row.path)).collect();
    assert_eq!(rows, registered().into_iter().collect::<BTreeSet<_>>());
    let arena = Arena::start(Shape::Single, &[]).await;
    let document = arena.get("/api/openapi.json").await.ok();
    for (path, operations) in document["paths"].as_object().unwrap() {
        for method in operations.as_object().unwrap().keys() {
            assert!(rows.contains(&route(method, path)), "access.txt has no row for {method} {path}");
        }
    }
}

on_both! {
    async fn every_route_answers_each_caller_as_the_table_says_and_gives_nothing_away(shape) {
        let (scene, table) = (Scene::set(shape).await, table());
        let (mut before, mut told) = (scene.stored().await, String::new());
        for row in &table {
            for (caller, &status) in scene.outsiders.iter().zip(&row.statuses) {
                let what = format!("{} {} {} with {}", row.method, row.path, row.body, caller.name);
                let (reply, after) = (scene.call(row, caller).await, scene.stored().await);
                assert_eq!(reply.status, status, "{what}: {}", reply.text);
                assert_eq!(after.0, before.0, "{what} changed what is Ann's");
                assert!(status < 400 || after.1 == before.1, "{what} was refused, and yet changed something");
                told += &reply.text;
                before = after;
            }
        }
        for row in &table {
            let reply = scene.call(row, &scene.rightful(row.rightful.0)).await;
            assert_eq!(reply.status, row.rightful.1, "{} {} {}: {}", row.method, row.path, row.body, reply.text);
        }

        // Her harness is retired by now, and its match plays on.
        scene.live.resign().await;
        let (seed, hers) = (text(&scene.live.replay().await["seed"]), &scene.rightful);
        let keys = ["owner", "harness", "admin", "house"].map(|who| scene.rightful(who).key.unwrap());
        let others = [signature(&hers.token), signature(&hers.waiting), hers.checkup.as_str(), seed.as_str()];
        for secret in keys.iter().map(String::as_str).chain(others) {
            assert!(!told.contains(secret), "an outsider was told {secret}");
        }
    }
}
