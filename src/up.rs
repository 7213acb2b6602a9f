//! The four roles in one process: SQLite for Postgres, and direct hand-over for the link and for Redis.

use crate::cli::Up;
use crate::data_folder::DataFolder;
use crate::process::{self, PUBLIC_ADDRESS};
use anyhow::{Context, Result};
use bus::Bus;
use games::GAMES;
use link::Link;
use match_worker::MatchWorker;
use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use store::Db;
use telemetry::Readiness;
use tokio_util::sync::CancellationToken;

pub async fn run(args: Up) -> Result<()> {
    let listener = process::listen(args.role.listen.as_deref().unwrap_or(PUBLIC_ADDRESS), "--listen")?;
    let folder = DataFolder::open(&args.data)?;
    let (secret, admin_key, file) = (folder.secret()?, folder.admin_key()?, folder.database()?);
    let db = Db::sqlite(&file).await.with_context(|| format!("cannot open {}", file.display()))?;
    // This process has the folder's lock, so whoever held a lease is gone.
    db.write().await?.end_all_leases().await?;

    let [gateway_ready, worker_ready, rating_ready, house_ready] =
        ["gateway", "match-worker", "rating-worker", "house-bots"].map(Readiness::of);
    let roles = [gateway_ready.clone(), worker_ready.clone(), rating_ready.clone()];
    let bus = Bus::direct();
    gateway::start_metrics(&GAMES);
    match_worker::start_metrics();
    rating_worker::start_metrics();
    house_bots::start_metrics();
    let stop = process::start("up", &args.role, args.role.ops_listen.as_deref(), &roles)?;
    let (stop_gateway, stop_workers) = (CancellationToken::new(), CancellationToken::new());

    let worker = MatchWorker::new(args.worker.settings("this process".into(), true), db.clone(), bus.clone(), &GAMES);
    let working = tokio::spawn(worker.clone().run(worker_ready.clone(), stop_workers.clone()));
    let rating = tokio::spawn(rating_worker::run(db.clone(), rating_ready, stop_workers.clone()));
    // Requests queue on the open port meanwhile, so that the first claim finds a worker.
    while !worker_ready.is_ready() && !stop.is_cancelled() {
        tokio::time::sleep(Duration::from_millis(1)).await;
    }

    let own_url = own_url(listener.local_addr()?);
    let arena = client::Client::new(&own_url)?;
    announce(args.gateway.public_url.as_deref().unwrap_or(&own_url), &args);
    let backends = gateway::Backends { db: db.clone(), link: Link::Direct(Arc::new(worker)), bus, games: &GAMES };
    let settings = args.gateway.settings(secret.clone(), Some(admin_key));
    // They stop from the outside in, so that nobody is left calling a role that has gone.
    let housing = tokio::spawn({
        let stop_gateway = stop_gateway.clone().drop_guard();
        async move {
            let settings = house_bots::Settings { exhibitions: args.house.exhibitions, alone: true };
            house_bots::run(arena, &secret, settings, house_ready, stop).await;
            drop(stop_gateway);
        }
    });
    let served = gateway::run(listener, settings, backends, gateway_ready, stop_gateway).await;
    housing.abort();
    stop_workers.cancel();
    tokio::try_join!(working, rating)?;
    db.close().await;
    Ok(served?)
}

/// Where this machine reaches a port that it listens on.
fn own_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}

fn announce(url: &str, args: &Up) {
    let data = args.data.display();
    // A closed standard output is no reason to stop an arena.
    drop(writeln!(
        std::io::stdout(),
        "PROVING GROUND is up at {url}\n\n  \
         Open that address to watch a match, and {url}/join to bring your agent.\n  \
         From a shell, start with: curl -s {url}/llms.txt\n  \
         Matches, ratings and the admin key are kept in {data}. Ctrl-C stops it."
    ));
}
