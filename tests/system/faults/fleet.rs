//! A cluster with more than one of everything, on servers of its own, and the ways to break it.

use crate::rig::{Api, Cluster, Database, Options, Postgres, Process, Proxy, Redis, free_port, pause};
use engine::Dice;
use rustix::process::Signal;

#[derive(Clone, Copy, Debug, strum::VariantArray)]
pub enum Fault {
    KillWorker,
    FreezeWorker,
    DrainWorker,
    KillGateway,
    KillRatingWorker,
    KillBots,
    RestartPostgres,
    WipeRedis,
    CutOneLink,
    StallLinks,
    CutWorkerFromPostgres,
    StallWorkerToPostgres,
}

pub struct Worker {
    pub process: Process,
    pub from_gateways: Proxy,
    pub to_postgres: Proxy,
}

pub struct Fleet {
    pub workers: Vec<Worker>,
    pub gateway_roles: Vec<Process>,
    pub rating_workers: Vec<Process>,
    pub bots: Vec<Process>,
    pub cluster: Cluster,
    pub postgres: Postgres,
    pub redis: Redis,
}

impl Fleet {
    pub async fn start(workers: usize, options: Options<'_>) -> Self {
        let (postgres, redis) = (Postgres::start(|_| vec![]).await, Redis::start(&[]));
        let options = [&[("SEATS_PER_OWNER", "1000")], options].concat();
        let cluster = Cluster::new(Database::on(&postgres.url()).await, &redis.url(), &options);
        cluster.migrate().await;
        let two = |role| vec![cluster.start(role, &[]), cluster.start(role, &[])];
        let (gateway_roles, rating_workers) = (two("gateway"), two("rating-worker"));
        let bots = gateway_roles.iter().map(|gateway| cluster.start_bots(gateway)).collect();
        let mut fleet = Self { workers: Vec::new(), gateway_roles, rating_workers, bots, cluster, postgres, redis };
        for _ in 0..workers {
            fleet.add_worker().await;
        }
        for role in fleet.roles() {
            role.ready().await;
        }
        fleet
    }

    pub async fn add_worker(&mut self) {
        let port = free_port();
        let (from_gateways, (to_postgres, database)) =
            (Proxy::to(port).await, self.cluster.database.through_proxy().await);
        let args = ["--advertise", &format!("127.0.0.1:{}", from_gateways.port), "--database-url", &database];
        let process = self.cluster.start_on(port, "match-worker", &args);
        process.ready().await;
        self.workers.push(Worker { process, from_gateways, to_postgres });
    }

    pub fn roles(&self) -> impl Iterator<Item = &Process> {
        self.workers
            .iter()
            .map(|worker| &worker.process)
            .chain(&self.gateway_roles)
            .chain(&self.rating_workers)
            .chain(&self.bots)
    }

    pub fn gateways(&self) -> Vec<Api> {
        self.gateway_roles.iter().map(|gateway| Api::at(gateway.port)).collect()
    }

    /// Breaks one thing, for a time that may or may not outlast a lease, and mends it without waiting for it to recover.
    pub async fn inflict(&mut self, fault: Fault, dice: &mut Dice) {
        let (outage, which) = (pause(dice.between(0.2, 4.0)), dice.below(2));
        let worker = dice.below(self.workers.len());
        let worker = &mut self.workers[worker];
        let victim = match fault {
            Fault::KillWorker => &mut worker.process,
            Fault::KillGateway => &mut self.gateway_roles[which],
            Fault::KillRatingWorker => &mut self.rating_workers[which],
            Fault::KillBots => &mut self.bots[which],
            Fault::RestartPostgres => &mut self.postgres.process,
            Fault::WipeRedis if which == 0 => &mut self.redis.process,
            Fault::WipeRedis => return drop(self.redis.ask(&["FLUSHALL"])),
            Fault::CutOneLink => return worker.from_gateways.cut_one(),
            Fault::CutWorkerFromPostgres => return worker.to_postgres.cut_all(),
            Fault::DrainWorker => {
                worker.process.ready().await;
                worker.process.stop().await;
                return worker.process.restart();
            }
            Fault::FreezeWorker => {
                worker.process.signal(Signal::STOP);
                outage.await;
                return worker.process.signal(Signal::CONT);
            }
            Fault::StallLinks | Fault::StallWorkerToPostgres => {
                let proxy =
                    if matches!(fault, Fault::StallLinks) { &worker.from_gateways } else { &worker.to_postgres };
                proxy.stall(true);
                outage.await;
                return proxy.stall(false);
            }
        };
        victim.kill();
        outage.await;
        victim.restart();
    }
}
