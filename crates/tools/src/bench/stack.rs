//! The stacks that are compared. Each is a set of processes of its own, its database included, behind one address.

use super::dealer::Dealer;
use super::process::{Process, await_ready, free_address};
use anyhow::{Context, Result, ensure};
use client::Client;
use rustix::process::Signal;
use std::net::SocketAddr;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;
use tokio::net::TcpStream;

/// Where the stacks come from.
pub struct Bench {
    /// This program.
    pub binary: PathBuf,
    /// The folder of the peers, which also has the script that runs a Postgres.
    pub peers: Option<PathBuf>,
}

pub struct Stack {
    pub address: SocketAddr,
    pub dealer: Dealer,
    /// The operators' ports of the processes that run matches.
    workers: Vec<SocketAddr>,
    /// The one that has the address comes first, and so is stopped first.
    processes: Vec<Process>,
    _folder: TempDir,
}

impl Bench {
    fn ours(&self, command: &str) -> Command {
        let mut ours = Command::new(&self.binary);
        let settings = [("LOG", "warn"), ("SEATS_PER_OWNER", "1000"), ("CAPACITY", "5000"), ("EXHIBITIONS", "0")];
        ours.arg(command).env_clear().envs(settings.map(|(name, value)| (format!("PROVING_GROUND_{name}"), value)));
        ours
    }

    fn peer_file(&self, name: &str) -> Result<PathBuf> {
        Ok(self.peers.as_ref().context("this needs --peers")?.join(name))
    }

    /// `up`: one process, on SQLite.
    pub fn single(&self) -> Result<Stack> {
        let (folder, ops) = (folder()?, free_address()?);
        let flags = ["--listen", "127.0.0.1:0", "--ops-listen", &ops.to_string(), "--data"];
        let mut up = Process::start(self.ours("up").args(flags).arg(folder.path()))?;
        let address = up.announced()?;
        Ok(Stack { address, dealer: Dealer::ours(address)?, workers: vec![ops], processes: vec![up], _folder: folder })
    }

    /// A gateway, a rating worker and match workers, on Postgres and Redis.
    pub async fn cluster(&self, workers: usize) -> Result<Stack> {
        let (folder, redis) = (folder()?, free_address()?);
        let (postgres, database) = self.postgres(folder.path()).await?;
        let flags = ["--bind", "127.0.0.1", "--port", &redis.port().to_string(), "--save", "", "--loglevel", "warning"];
        let mut processes = vec![Process::start(Command::new("redis-server").args(flags))?, postgres];
        let secret = protocol::keys::new_key("secret");
        let env = [
            ("DATABASE_URL", database),
            ("REDIS_URL", format!("redis://{redis}")),
            ("PROVING_GROUND_CLUSTER_SECRET", secret),
        ];
        ensure!(self.ours("migrate").envs(env.clone()).output()?.status.success(), "the migration failed");
        let mut ports = Vec::new();
        for role in std::iter::repeat_n("match-worker", workers).chain(["rating-worker", "gateway"]) {
            let (address, ops) = (free_address()?, free_address()?);
            let flags = ["--listen", &address.to_string(), "--ops-listen", &ops.to_string()];
            processes.insert(0, Process::start(self.ours(role).args(flags).envs(env.clone()))?);
            let probe = Client::new(&ops.to_string())?;
            await_ready(role, async || probe.download("/readyz").await.is_ok()).await?;
            ports.push((address, ops));
        }
        let (address, workers) = (ports[workers + 1].0, ports[..workers].iter().map(|&(_, ops)| ops).collect());
        Ok(Stack { address, dealer: Dealer::ours(address)?, workers, processes, _folder: folder })
    }

    /// Nothing but the system calls of an arena.
    pub fn floor(&self) -> Result<Stack> {
        self.least(&[])
    }

    /// Those, with the real games and the real log.
    pub fn real_floor(&self) -> Result<Stack> {
        self.least(&["--real"])
    }

    fn least(&self, flags: &[&str]) -> Result<Stack> {
        let folder = folder()?;
        let mut floor = Process::start(self.ours("floor").args(flags).arg(folder.path()))?;
        Stack::peer(floor.announced()?, vec![floor], folder)
    }

    /// planck.js behind Express or Fastify, on Postgres.
    pub async fn node(&self, framework: &str, timer: &str) -> Result<Stack> {
        let folder = folder()?;
        let (postgres, database) = self.postgres(folder.path()).await?;
        let flags = ["--framework", framework, "--timer", timer, "--postgres", &database];
        let mut node = Process::start(Command::new("node").arg(self.peer_file("arena.js")?).args(flags))?;
        Stack::peer(node.announced().context("run `npm ci` among the peers")?, vec![node, postgres], folder)
    }

    /// Node's `ws`, sending on whatever is posted to it.
    pub fn relay(&self) -> Result<Stack> {
        let mut node = Process::start(Command::new("node").arg(self.peer_file("relay.js")?))?;
        Stack::peer(node.announced()?, vec![node], folder()?)
    }

    /// nginx with nchan, doing the same.
    pub async fn nchan(&self) -> Result<Stack> {
        let (folder, address) = (folder()?, free_address()?);
        let (template, file) =
            (std::fs::read_to_string(self.peer_file("nchan.conf")?)?, folder.path().join("nginx.conf"));
        let settings = template.replace("{port}", &address.port().to_string());
        std::fs::write(&file, settings.replace("{dir}", &folder.path().to_string_lossy()))?;
        let nginx = Process::start(Command::new("nginx").arg("-p").arg(folder.path()).arg("-c").arg(file))?;
        await_ready("nginx", async || TcpStream::connect(address).await.is_ok()).await?;
        Stack::peer(address, vec![nginx], folder)
    }

    async fn postgres(&self, folder: &Path) -> Result<(Process, String)> {
        let address = free_address()?;
        let mut command = Command::new(self.peer_file("postgres")?);
        let mut postgres =
            Process::start(command.arg(folder.join("postgres")).arg(address.port().to_string()).stderr(Stdio::null()))?;
        postgres.fatal = Signal::QUIT;
        let is_ready =
            || Command::new("pg_isready").args(["-q", "-h", "127.0.0.1", "-p", &address.port().to_string()]).status();
        await_ready("Postgres", async || is_ready().is_ok_and(|status| status.success())).await?;
        Ok((postgres, format!("postgres://postgres@{address}/postgres")))
    }
}

/// Not under `/tmp`, which may be memory, where a durable write costs nothing. Postgres may run as another user.
pub fn folder() -> Result<TempDir> {
    let open = PermissionsExt::from_mode(0o755);
    tempfile::Builder::new()
        .prefix("proving-ground-bench")
        .permissions(open)
        .tempdir_in("/var/tmp")
        .context("cannot write to /var/tmp")
}

impl Stack {
    fn peer(address: SocketAddr, processes: Vec<Process>, folder: TempDir) -> Result<Self> {
        Ok(Self { address, dealer: Dealer::peer(address)?, workers: Vec::new(), processes, _folder: folder })
    }

    pub fn client(&self) -> Result<Client> {
        Ok(Client::new(&self.address.to_string())?)
    }

    /// The seconds of CPU that all of its processes have used.
    pub fn cpu(&self) -> f64 {
        self.processes.iter().map(Process::cpu).sum()
    }

    /// The cores that it uses over the next while.
    pub async fn cores(&self, span: Duration) -> f64 {
        let (before, began) = (self.cpu(), Instant::now());
        tokio::time::sleep(span).await;
        (self.cpu() - before) / began.elapsed().as_secs_f64()
    }

    /// The resident memory of the process that has the address.
    pub fn megabytes(&self) -> Result<f64> {
        self.processes[0].megabytes()
    }

    /// The matches that have ended and have no result yet. A peer judges none.
    pub async fn unjudged(&self) -> Result<usize> {
        if self.workers.is_empty() {
            return Ok(0);
        }
        Ok(self.client()?.get::<protocol::MatchPage>("/api/matches?status=judging&limit=1000").await?.matches.len())
    }

    /// One series of the match workers' metrics, summed. Zero for a peer.
    pub async fn metric(&self, series: &str) -> Result<f64> {
        let (prefix, mut sum) = (format!("proving_ground_worker_{series} "), 0.0);
        for ops in &self.workers {
            let page = String::from_utf8(Client::new(&ops.to_string())?.download("/metrics").await?)?;
            let value = page.lines().find_map(|line| line.strip_prefix(&prefix)?.parse::<f64>().ok());
            sum += value.with_context(|| format!("there is no metric {series}"))?;
        }
        Ok(sum)
    }
}
