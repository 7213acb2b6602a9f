//! Clients that keep trying, through any gateway, and write down all that they are told.

use crate::rig::{Api, Player, Reply, Seat, Spectator, pause};
use engine::{Dice, Seed};
use futures_util::future::join_all;
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Instant;
use tokio::task::JoinHandle;

const OWNERS: usize = 24;

pub struct Played {
    pub match_id: String,
    pub seats: Vec<SeatRecord>,
    pub spectator: Option<Spectator>,
}

pub struct SeatRecord {
    path: String,
    pub seat: u64,
    /// Each call, and its receipt.
    pub acknowledged: Vec<(Value, Value)>,
    pub ticks: Vec<u64>,
    pub last: Value,
    pub surprises: Vec<String>,
}

/// Sends until there is an answer that is not "retry", changing gateways at each failure.
async fn persist(gateways: &[Api], method: &str, path: &str, key: Option<&str>, body: &str) -> Reply {
    let began = Instant::now();
    for gateway in gateways.iter().cycle().skip(usize::from(protocol::keys::random::<1>()[0])) {
        match gateway.try_send(method, path, key, body).await {
            Ok(reply) if reply.status != 503 => return reply,
            failed => assert!(began.elapsed() < crate::rig::PATIENCE, "no answer: {failed:?}"),
        }
        pause(0.1).await;
    }
    unreachable!("there is a gateway")
}

impl SeatRecord {
    pub fn new(seat: &Seat) -> Self {
        let number = seat.path.split('-').nth(1).unwrap().parse().unwrap();
        Self {
            path: seat.path.clone(),
            seat: number,
            acknowledged: vec![],
            ticks: vec![],
            last: Value::Null,
            surprises: vec![],
        }
    }

    fn note(&mut self, reply: Reply) {
        if reply.status == 200 {
            self.ticks.extend(reply.json["tick"].as_u64());
            self.last = reply.json;
        } else if !["too_late", "too_fast"].contains(&reply.json["error"].as_str().unwrap_or_default()) {
            self.surprises.push(reply.text);
        }
    }

    pub async fn act(&mut self, gateways: &[Api], call: Value) {
        let reply = persist(gateways, "POST", &format!("{}/act?wait=0", self.path), None, &call.to_string()).await;
        if reply.status == 200 {
            self.acknowledged.push((call, reply.json["receipt"].clone()));
        }
        self.note(reply);
    }

    pub async fn play(&mut self, gateways: &[Api]) {
        for call in 0.. {
            let query = self.last["next"].as_str().map_or("", |next| next.split_once('?').unwrap().1);
            let reply = persist(gateways, "GET", &format!("{}/state?{query}&wait=1", self.path), None, "").await;
            self.note(reply);
            if self.last["next"].is_null() {
                return;
            }
            if self.last["status"] == "live" && self.last["your_turn"] != false {
                self.act(gateways, json!({"id": format!("call-{call}"), "orders": [self.last["example"], {"do": "wait", "seconds": 4}]})).await;
            }
            pause(0.3).await;
        }
    }
}

async fn watch(gateways: &[Api], match_id: &str) -> Spectator {
    let mut spectator = Spectator::default();
    for gateway in gateways.iter().cycle() {
        if spectator.connect(gateway, match_id, "").await.is_ok() {
            while spectator.read().await {}
        }
        if spectator.frame["status"] == "finished" || spectator.frame["status"] == "cancelled" {
            break;
        }
        pause(0.1).await;
    }
    spectator
}

/// One match: any game, mostly in real time, against an owner or the house.
async fn play_one(gateways: &[Api], players: &[Player], dice: &mut Dice) -> Played {
    let game = dice.pick(&games::GAMES.iter().collect::<Vec<_>>()).unwrap().info;
    let first = dice.below(players.len());
    let (me, rival) = (&players[first], &players[(first + 1 + dice.below(players.len() - 1)) % players.len()]);
    let sides = if dice.chance(0.3) {
        vec![(me, "house:good")]
    } else {
        vec![(me, rival.name.as_str()), (rival, me.name.as_str())]
    };
    let clock = if dice.chance(0.15) { "lockstep" } else { "realtime" };

    // Two lanes that make the same challenge at once could each get one seat of the other's match.
    static CLAIMING: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
    let turn = CLAIMING.lock().await;
    let mut seats = Vec::new();
    for (player, opponent) in sides {
        let claim = json!({"id": protocol::keys::new_id(), "game": game.id, "opponent": opponent, "clock": clock});
        seats.push(Seat::of(
            &gateways[0],
            persist(gateways, "POST", "/api/seats", Some(&player.key), &claim.to_string()).await.ok(),
        ));
    }
    drop(turn);

    let match_id = seats[0].match_id.clone();
    let playing = join_all(seats.iter().map(async |seat| {
        let mut record = SeatRecord::new(seat);
        record.play(gateways).await;
        record
    }));
    let is_watched = dice.chance(0.5);
    let (seats, spectator) =
        tokio::join!(playing, async { if is_watched { Some(watch(gateways, &match_id).await) } else { None } });
    Played { match_id, seats, spectator }
}

/// Lanes that each play one match after another.
pub struct Traffic {
    started: Arc<AtomicUsize>,
    stopping: Arc<AtomicBool>,
    lanes: Vec<JoinHandle<Vec<Played>>>,
}

impl Traffic {
    pub async fn start(gateways: Vec<Api>, lanes: usize, seed: u64) -> Self {
        let players = join_all((0..OWNERS).map(async |n| gateways[0].player(&format!("player-{n}")).await)).await;
        let (started, stopping) = (Arc::<AtomicUsize>::default(), Arc::<AtomicBool>::default());
        let lane = |lane: usize| {
            let (gateways, players, started, stopping) =
                (gateways.clone(), players.clone(), started.clone(), stopping.clone());
            tokio::spawn(async move {
                let (mut dice, mut history) = (Seed::numbered(seed).dice(&format!("lane {lane}")), Vec::new());
                while !stopping.load(Relaxed) {
                    started.fetch_add(1, Relaxed);
                    history.push(play_one(&gateways, &players, &mut dice).await);
                }
                history
            })
        };
        Self { lanes: (0..lanes).map(lane).collect(), started, stopping }
    }

    pub fn started(&self) -> usize {
        assert!(!self.lanes.iter().any(JoinHandle::is_finished), "a client gave up");
        self.started.load(Relaxed)
    }

    /// Lets the matches in play end.
    pub async fn finish(self) -> Vec<Played> {
        self.stopping.store(true, Relaxed);
        join_all(self.lanes).await.into_iter().flat_map(Result::unwrap).collect()
    }
}
