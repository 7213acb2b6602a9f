//! Games that fail, on a gateway and a worker in this process.

use crate::rig::{Api, Database, Seat, Shape};
use engine::{Dice, Events, Game, GameInfo, GameKind, OrderSpec, Outcome, Registry, SeatInfo, Seed, Stale, Viewer};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use telemetry::Readiness;
use tokio_util::sync::CancellationToken;

#[derive(Serialize, Deserialize)]
struct Brittle {
    doomed: bool,
    luck: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Order {
    /// Panics at the next tick.
    Crash,
    /// Gives a result that no replay can repeat.
    Drift,
}

impl Game for Brittle {
    const INFO: &'static GameInfo = &GameInfo {
        id: "brittle",
        version: "1.0.0",
        summary: "",
        unit: "",
        seats: &[SeatInfo { side: 0, role: "left" }, SeatInfo { side: 1, role: "right" }],
        axes: &[],
        play_ticks: 99_999,
        max_ticks: 99_999,
        orders: &[
            OrderSpec { name: "crash", about: "", fields: &[], example: "" },
            OrderSpec { name: "drift", about: "", fields: &[], example: "" },
        ],
    };
    type Order = Order;
    type View = ();

    fn setup(_: &Seed) -> Self {
        Self { doomed: false, luck: 0 }
    }
    fn rules() -> String {
        String::new()
    }
    fn requests(&self, _: engine::Seat) -> bool {
        true
    }
    fn apply(&mut self, _: engine::Seat, order: Order, _: &mut Events) -> Result<(), Stale> {
        static LUCK: AtomicU32 = AtomicU32::new(1);
        match order {
            Order::Crash => self.doomed = true,
            Order::Drift => self.luck = LUCK.fetch_add(1, Ordering::Relaxed),
        }
        Ok(())
    }
    fn step(&mut self, _: &mut Events) {
        assert!(!self.doomed, "this panic is the test's own");
    }
    fn view(&self, _: engine::Seat) {}
    fn scene(&self, _: Viewer) -> impl Serialize {}
    fn totals(&self, _: Viewer) -> Vec<f64> {
        vec![self.luck.into(), 0.0]
    }
    fn example(&self, _: engine::Seat, _: &mut Dice) -> Option<Order> {
        None
    }
    fn is_public(_: &Order) -> bool {
        true
    }
    fn fingerprint(&self) -> impl Serialize {
        self
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.luck > 0).then(|| Outcome::highest(Self::INFO, self.totals(Viewer::All), 0.0, ""))
    }
}

static GAMES: LazyLock<Registry<GameKind>> = LazyLock::new(|| Registry::from_iter([GameKind::entry::<Brittle>()]));

async fn serve(database: &Database) -> Api {
    let (db, bus, stop, ready) =
        (database.open().await, bus::Bus::direct(), CancellationToken::new(), Readiness::default());
    let wait = Duration::from_secs(600);
    let settings = match_worker::Settings {
        address: String::new(),
        capacity: 9,
        clock_speed: 1.0,
        no_show: wait,
        abandon: wait,
        alone: true,
    };
    let worker = match_worker::MatchWorker::new(settings, db.clone(), bus.clone(), &GAMES);
    tokio::spawn(worker.clone().run(ready.clone(), stop.clone()));
    tokio::spawn(rating_worker::run(db.clone(), Readiness::default(), stop.clone()));
    crate::rig::until("the worker is ready", async || ready.is_ready()).await;

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let api = Api::at(listener.local_addr().unwrap().port());
    let settings = gateway::Settings {
        secret: "a-secret-for-these-tests".parse().unwrap(),
        admin_key: None,
        public_url: None,
        sign_up: None,
        trusted_proxies: vec![],
        rules: gateway::Rules { seats_per_owner: 16, anyone_wait: wait },
    };
    let backends = gateway::Backends { db, link: link::Link::Direct(Arc::new(worker)), bus, games: &GAMES };
    actix::spawn(gateway::run(listener, settings, backends, Readiness::default(), stop));
    api
}

#[test]
fn a_game_that_panics_or_disagrees_with_its_replay_ends_unrated_and_its_neighbours_play_on() {
    actix::System::new().block_on(async {
        let database = Database::new(Shape::Single).await;
        let api = serve(&database).await;
        let (ann, bob) = (api.player("ann").await, api.player("bob").await);
        let mut matches = Vec::new();
        for _ in 0..5 {
            let seats = ann.challenge(&bob, "brittle", "realtime").await;
            Seat::kick_off(&seats).await;
            matches.push(seats[0].clone());
        }
        for (seat, order, status) in [(&matches[0], "crash", "cancelled"), (&matches[1], "drift", "finished")] {
            seat.act(json!({"do": order})).await;
            let ended = api.match_when(&seat.match_id, status).await;
            assert_eq!((&ended["rated"], &ended["unrated_reason"]), (&json!(false), &json!("server_fault")));
            assert_eq!(seat.state().await["unrated_reason"], "server_fault");
        }
        assert_eq!(api.ledger("ann").await.len(), 0);
        for seat in &matches[2..] {
            seat.resign().await;
            assert_eq!(api.match_when(&seat.match_id, "finished").await["rated"], true);
        }
        actix::System::current().stop();
    });
}
