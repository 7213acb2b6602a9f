//! The API as a stranger's script sees it: plain HTTP and untyped JSON.

use super::{PATIENCE, eventually};
use serde_json::{Value, json};
use std::time::Instant;
use tokio::net::{TcpSocket, TcpStream};

pub fn text(value: &Value) -> String {
    value.as_str().unwrap_or_else(|| panic!("{value} is not text")).into()
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub text: String,
    pub json: Value,
}

impl Reply {
    #[track_caller]
    pub fn ok(self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        self.json
    }

    /// Checks the status and the code, and that the message holds `words`.
    #[track_caller]
    pub fn refused(self, status: u16, error: &str, words: &str) -> Value {
        assert_eq!((self.status, self.json["error"].as_str()), (status, Some(error)), "{}", self.text);
        assert!(text(&self.json["message"]).contains(words), "{}", self.text);
        self.json
    }
}

#[derive(Clone)]
pub struct Api {
    pub base: String,
    pub http: reqwest::Client,
}

impl Api {
    pub fn at(port: u16) -> Self {
        let http = reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(PATIENCE).build().unwrap();
        Self { base: format!("http://127.0.0.1:{port}"), http }
    }

    pub fn request(&self, method: &str, target: &str) -> reqwest::RequestBuilder {
        let url = if target.starts_with('/') { format!("{}{target}", self.base) } else { target.into() };
        self.http.request(method.parse().unwrap(), url)
    }

    /// With the smallest buffer that the system allows, so that one which does not read is soon full.
    pub async fn narrow_socket(&self) -> TcpStream {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(1).unwrap();
        socket.connect(self.base.trim_start_matches("http://").parse().unwrap()).await.unwrap()
    }

    /// The same request, asking to become a WebSocket.
    pub fn upgrading(request: reqwest::RequestBuilder) -> reqwest::RequestBuilder {
        let request = request.header("connection", "upgrade").header("upgrade", "websocket");
        request.header("sec-websocket-version", "13").header("sec-websocket-key", "A".repeat(22) + "==")
    }

    pub async fn fetch(request: reqwest::RequestBuilder) -> reqwest::Result<Reply> {
        let reply = request.send().await?;
        let (status, text) = (reply.status().as_u16(), reply.text().await?);
        Ok(Reply { status, json: text.parse().unwrap_or_default(), text })
    }

    /// Labels its body as a form, as `curl -d` does.
    pub async fn try_send(
        &self,
        method: &str,
        target: &str,
        key: Option<&str>,
        body: impl Into<Vec<u8>>,
    ) -> reqwest::Result<Reply> {
        let request =
            self.request(method, target).header("content-type", "application/x-www-form-urlencoded").body(body.into());
        Self::fetch(if let Some(key) = key { request.bearer_auth(key) } else { request }).await
    }

    pub async fn send(&self, method: &str, target: &str, key: Option<&str>, body: impl Into<Vec<u8>>) -> Reply {
        self.try_send(method, target, key, body).await.unwrap()
    }

    pub async fn get(&self, target: &str) -> Reply {
        self.send("GET", target, None, "").await
    }

    pub async fn post(&self, target: &str, key: Option<&str>, body: Value) -> Reply {
        self.send("POST", target, key, body.to_string()).await
    }

    /// A new owner with one harness, both of this name.
    pub async fn player(&self, name: &str) -> Player {
        let owner_key = text(&self.post("/api/owners", None, json!({"name": name})).await.ok()["owner_key"]);
        Player { api: self.clone(), name: String::new(), owner_key, key: String::new() }.sibling(name).await
    }

    pub async fn find_match(&self, id: &str) -> Value {
        self.get(&format!("/api/matches/{id}")).await.ok()
    }

    pub async fn match_when(&self, id: &str, status: &str) -> Value {
        eventually(&format!("a match is {status}"), async || {
            Some(self.find_match(id).await).filter(|found| found["status"] == status)
        })
        .await
    }

    pub async fn ledger(&self, harness: &str) -> Vec<Value> {
        self.get(&format!("/api/harnesses/{harness}/ledger?limit=1000")).await.ok()["rows"].as_array().unwrap().clone()
    }

    pub async fn audit(&self) {
        let (code, printed) = super::run(&["audit", &self.base, "--replays"]).await;
        assert_eq!(code, 0, "{printed}");
    }
}

#[derive(Clone)]
pub struct Player {
    pub api: Api,
    pub name: String,
    pub owner_key: String,
    pub key: String,
}

impl Player {
    /// Another harness of the same owner.
    pub async fn sibling(&self, name: &str) -> Self {
        let new = json!({"name": name, "kind": "script", "model": "none", "description": "For tests."});
        let key = text(&self.api.post("/api/harnesses", Some(&self.owner_key), new).await.ok()["harness_key"]);
        Self { name: name.into(), key, ..self.clone() }
    }

    pub async fn try_claim(&self, claim: Value) -> Reply {
        self.api.post("/api/seats", Some(&self.key), claim).await
    }

    pub async fn claim(&self, claim: Value) -> Seat {
        Seat::of(&self.api, self.try_claim(claim).await.ok())
    }

    /// Both seats of a challenge.
    pub async fn challenge(&self, rival: &Self, game: &str, clock: &str) -> [Seat; 2] {
        let claim = |other: &Self| json!({"game": game, "opponent": other.name, "clock": clock});
        [self.claim(claim(rival)).await, rival.claim(claim(self)).await]
    }

    /// Wins a match at once, because the rival resigns. Returns it, finished.
    pub async fn beat(&self, rival: &Self, game: &str) -> Value {
        let seats = self.challenge(rival, game, "realtime").await;
        Seat::kick_off(&seats).await;
        seats[1].resign().await;
        self.api.match_when(&seats[0].match_id, "finished").await
    }
}

#[derive(Clone)]
pub struct Seat {
    pub api: Api,
    pub match_id: String,
    /// The player URL, without its host.
    pub path: String,
    pub claimed: Value,
}

impl Seat {
    pub fn of(api: &Api, claimed: Value) -> Self {
        let url = text(&claimed["player_url"]);
        Self {
            api: api.clone(),
            match_id: text(&claimed["match"]),
            path: url[url.find("/play/").unwrap()..].into(),
            claimed,
        }
    }

    /// The other seat of a claim with `partner: self`.
    pub fn partner(&self) -> Self {
        Self::of(&self.api, json!({"match": self.match_id, "player_url": self.claimed["partner_url"]}))
    }

    pub async fn state(&self) -> Value {
        self.api.get(&format!("{}/state", self.path)).await.ok()
    }

    pub async fn state_when(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        eventually(what, async || {
            let reply = self.api.try_send("GET", &format!("{}/state", self.path), None, "").await.ok()?;
            Some(reply.json).filter(|state| reply.status == 200 && holds(state))
        })
        .await
    }

    pub async fn live(&self) -> Value {
        self.state_when("a match is live", |state| state["status"] == "live").await
    }

    pub async fn kick_off(seats: &[Self]) {
        futures_util::future::join_all(seats.iter().map(Self::live)).await;
    }

    pub async fn act(&self, call: Value) -> Reply {
        self.api.post(&format!("{}/act", self.path), None, call).await
    }

    /// Gives its example order under `id`, and returns the call and the state after it.
    pub async fn act_once(&self, id: &str) -> (Value, Value) {
        let call = json!({"id": id, "orders": [self.live().await["example"]]});
        (call.clone(), self.act(call).await.ok())
    }

    pub async fn resign(&self) -> Value {
        self.act(json!({"do": "resign"})).await.ok()
    }

    /// Plays its examples and follows `next` to the end, checking what every state promises. Returns the last.
    pub async fn play_out(&self) -> Value {
        let (mut state, began, mut tick) = (self.state().await, Instant::now(), 0);
        while !["finished", "cancelled"].contains(&text(&state["status"]).as_str()) {
            assert!(began.elapsed() < PATIENCE * 2, "the match did not end");
            let (next, may_act) = (text(&state["next"]), state["status"] == "live" && state["your_turn"] != false);
            let acted = if may_act { Some(self.act(state["example"].clone()).await) } else { None };
            let reply = match acted {
                Some(reply) if reply.json["your_turn"].is_boolean() => reply,
                Some(reply)
                    if reply.status != 200
                        && !["too_late", "too_fast"].contains(&text(&reply.json["error"]).as_str()) =>
                {
                    reply
                }
                _ => self.api.get(&format!("{next}&wait=0.3")).await,
            };
            assert!(reply.text.starts_with("{\"status\":") && reply.text.len() < 4096, "{}", reply.text);
            state = reply.ok();
            assert!(state["next"] != next && state["tick"].as_u64().unwrap() >= tick, "{state}");
            tick = state["tick"].as_u64().unwrap();
        }
        state
    }

    pub async fn replay(&self) -> Value {
        self.api.match_when(&self.match_id, "finished").await;
        self.api.get(&format!("/api/matches/{}/replay", self.match_id)).await.ok()
    }
}
