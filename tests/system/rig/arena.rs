//! An arena to test: `up`, or a cluster of one process a role.

use super::{Api, Database, Process, Redis, binary, free_port};
use std::ops::Deref;

const SECRET: &str = "a-cluster-secret-for-tests";
const ADMIN_KEY: &str = "an-admin-key-for-tests";

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Single,
    Cluster,
}

/// Settings, as the environment variables that every role reads, without their prefix.
pub type Options<'a> = &'a [(&'a str, &'a str)];

/// What starts a cluster's roles.
pub struct Cluster {
    pub database: Database,
    pub env: Vec<(String, String)>,
}

impl Cluster {
    /// Exhibitions are off unless asked for.
    pub fn new(database: Database, redis_url: &str, options: Options) -> Self {
        let defaults = [("CLUSTER_SECRET", SECRET), ("ADMIN_KEY", ADMIN_KEY), ("EXHIBITIONS", "0")];
        let settings =
            defaults.iter().chain(options).map(|(name, value)| (format!("PROVING_GROUND_{name}"), value.to_string()));
        let services = [("DATABASE_URL".into(), database.url.clone()), ("REDIS_URL".into(), redis_url.into())];
        Self { env: settings.chain(services).collect(), database }
    }

    pub async fn migrate(&self) {
        assert!(self.start("migrate", &[]).exit().await, "the migration failed");
    }

    pub fn start(&self, role: &str, args: &[&str]) -> Process {
        self.start_on(free_port(), role, args)
    }

    pub fn start_on(&self, port: u16, role: &str, args: &[&str]) -> Process {
        let (mut command, ops_port) = (binary(), free_port());
        command.args([
            role,
            "--listen",
            &format!("127.0.0.1:{port}"),
            "--ops-listen",
            &format!("127.0.0.1:{ops_port}"),
        ]);
        command.args(args).envs(self.env.iter().cloned());
        Process::start(command, &self.database.folder.path().join(format!("{role}-{port}.log")), port, ops_port)
    }

    pub fn start_bots(&self, gateway: &Process) -> Process {
        self.start("house-bots", &["--gateway", &Api::at(gateway.port).base])
    }
}

pub struct Arena {
    api: Api,
    /// `up` alone; or the gateway, the match worker, the rating worker and the house bots.
    pub roles: Vec<Process>,
    pub cluster: Cluster,
    pub admin_key: String,
}

impl Deref for Arena {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}

impl Arena {
    pub async fn start(shape: Shape, options: Options<'_>) -> Self {
        Self::start_in(Cluster::new(Database::new(shape).await, &Redis::shared_url(), options)).await
    }

    pub async fn start_in(cluster: Cluster) -> Self {
        let folder = cluster.database.folder.path();
        let roles = if cluster.database.url.starts_with("sqlite:") {
            vec![cluster.start("up", &["--data", folder.to_str().unwrap()])]
        } else {
            cluster.migrate().await;
            let gateway = cluster.start("gateway", &[]);
            let bots = cluster.start_bots(&gateway);
            vec![gateway, cluster.start("match-worker", &[]), cluster.start("rating-worker", &[]), bots]
        };
        for role in &roles {
            role.ready().await;
        }
        let admin_key = std::fs::read_to_string(folder.join("admin-key")).unwrap_or(ADMIN_KEY.into()).trim().into();
        Self { api: Api::at(roles[0].port), roles, cluster, admin_key }
    }

    pub fn secret(&self) -> String {
        std::fs::read_to_string(self.cluster.database.folder.path().join("secret")).unwrap_or(SECRET.into())
    }

    /// The process that runs the matches.
    pub fn worker(&mut self) -> &mut Process {
        let index = usize::from(self.roles.len() > 1);
        &mut self.roles[index]
    }

    /// Runs `proving-ground admin`, which must succeed, and returns what it printed.
    pub async fn admin(&self, args: &[&str]) -> String {
        let (code, printed) =
            super::run(&[&["admin", "--server", &self.base, "--key", &self.admin_key], args].concat()).await;
        assert_eq!(code, 0, "{printed}");
        printed
    }
}
