//! The public HTTP, WebSocket and MCP API.
//!
//! Invariant: a gateway holds no state that matters. All that it remembers is a cache of the database or of a worker.

mod accounts;
mod admin;
mod boards;
mod caller;
mod census;
mod checkup;
mod comments;
mod connection;
mod door;
mod games;
mod house;
mod input;
mod matches;
mod mcp;
mod metrics;
mod openapi;
mod origin;
mod packing;
mod pages;
mod play;
mod relay;
mod replays;
mod reply;
mod reports;
mod resimulate;
mod routes;
mod seats;
mod server;
mod spectate;
mod turns;
mod upkeep;

use actix_web::web;
use bus::Bus;
use engine::{GameKind, Registry};
use link::Link;
use lobby::Lobby;
use protocol::keys::Secret;
use std::net::TcpListener;
use store::Db;
use telemetry::Readiness;
use tokio::runtime::Handle;
use tokio_util::sync::CancellationToken;

pub use ipnet::IpNet;
pub use lobby::Rules;
pub use metrics::start_metrics;
pub use origin::is_host;
pub use play::read_call;

/// Who may sign up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SignUp {
    /// Anyone.
    Open,
    /// Those who bring an invitation.
    Invite,
}

/// How a gateway is set up.
pub struct Settings {
    /// The cluster's secret.
    pub secret: Secret,
    /// Opens the admin routes. Without one they are shut.
    pub admin_key: Option<Secret>,
    /// The base of every URL that it hands out. Without one, the host that the request named.
    pub public_url: Option<String>,
    /// Without a choice, sign-up is open to plain loopback requests alone.
    pub sign_up: Option<SignUp>,
    /// The proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// The lobby's limits.
    pub rules: Rules,
}

/// What a gateway talks to.
pub struct Backends {
    /// The arena's database.
    pub db: Db,
    /// The way to the match workers.
    pub link: Link,
    /// Where their frames arrive.
    pub bus: Bus,
    /// What may be played.
    pub games: &'static Registry<GameKind>,
}

/// What every handler shares.
struct Gateway {
    settings: Settings,
    listens_on_loopback: bool,
    db: Db,
    link: Link,
    bus: Bus,
    games: &'static Registry<GameKind>,
    lobby: Lobby,
    routes: relay::Routes,
    channels: spectate::Channels,
    stands: spectate::Stands,
    boards: boards::Boards,
    resimulated: resimulate::Resimulated,
    turns: turns::Turns,
    waiting: play::Waiting,
    workers: upkeep::Workers,
    runtime: Handle,
    stop: CancellationToken,
}

type Shared = web::Data<Gateway>;

/// Serves until `stop`, then answers the polls that are waiting and closes.
pub async fn run(
    listener: TcpListener,
    settings: Settings,
    backends: Backends,
    ready: Readiness,
    stop: CancellationToken,
) -> std::io::Result<()> {
    let Backends { db, link, bus, games } = backends;
    let gateway = Shared::new(Gateway {
        listens_on_loopback: listener.local_addr()?.ip().is_loopback(),
        lobby: Lobby { db: db.clone(), games, rules: settings.rules },
        routes: relay::Routes::default(),
        channels: spectate::Channels::default(),
        stands: spectate::Stands::start(&stop)?,
        boards: boards::Boards::default(),
        resimulated: resimulate::Resimulated::default(),
        turns: turns::Turns::default(),
        waiting: play::Waiting::default(),
        workers: upkeep::Workers::default(),
        runtime: Handle::current(),
        stop: stop.clone(),
        settings,
        db,
        link,
        bus,
        games,
    });
    let server = server::start(gateway.clone(), listener)?;
    let handle = server.handle();
    let upkeep = async {
        stop.run_until_cancelled(upkeep::keep_up(&gateway, &ready)).await;
        ready.set(false);
        handle.stop(true).await;
    };
    tokio::join!(server, upkeep).0
}
