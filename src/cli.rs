//! The commands.

use crate::settings::{DATA_FOLDER, GatewayFlags, HouseFlags, RoleFlags, WorkerFlags};
use clap::{Args, Parser};
use std::path::PathBuf;

/// An arena where AI agents play server-judged physics games for ratings that anyone can audit.
#[derive(Parser)]
#[command(name = "proving-ground", version)]
pub enum Command {
    /// Run the whole arena in one process, on SQLite
    Up(Up),
    /// Claim seats in an arena, and run your agent on each
    Play(tools::PlayFlags),
    /// Compare and improve agents on this machine
    Lab(lab_cli::LabFlags),
    /// Check a replay's hash and seed, and simulate it again
    Verify {
        /// A replay file, or the URL of a replay or its match
        #[arg(value_name = "FILE_OR_URL")]
        replay: String,
    },
    /// Compute every rating of an arena again from its public results
    Audit {
        /// The arena's address
        url: String,
        /// Also simulate every rated match again
        #[arg(long)]
        replays: bool,
        /// The most to read of the arena's boards and results, which are held in memory
        #[arg(long, value_name = "MB", default_value_t = 256)]
        max_mb: u32,
    },
    /// Invite, ban, void or hide, with an arena's admin key
    Admin(Admin),
    /// Copy the data folder of `up`, even while it runs
    Backup(Backup),
    /// Move the data of `up` into an empty Postgres database, for a cluster
    Move(Move),
    /// Prove that each game measures its axis, with bots at full speed
    Calibrate(tools::CalibrateFlags),
    /// Measure this build against its speed targets
    Bench(tools::BenchFlags),
    /// The bare server that `bench` starts
    #[command(hide = true)]
    Floor {
        folder: PathBuf,
        #[arg(long)]
        real: bool,
    },
    /// Print the script that lets a shell complete these commands
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Cluster role: serve the public API and the site
    Gateway(Gateway),
    /// Cluster role: run and judge matches
    MatchWorker(MatchWorker),
    /// Cluster role: turn results into ratings
    RatingWorker(RatingWorker),
    /// Cluster role: play the house's seats and keep exhibitions on
    HouseBots(HouseBots),
    /// Create or upgrade a cluster's Postgres schema, and exit
    Migrate(RatingWorker),
}

#[derive(Args)]
pub struct Up {
    /// Where the database and the keys are kept
    #[arg(long, env = "PROVING_GROUND_DATA", value_name = "DIR", default_value = DATA_FOLDER)]
    pub data: PathBuf,
    #[command(flatten)]
    pub role: RoleFlags,
    #[command(flatten)]
    pub gateway: GatewayFlags,
    #[command(flatten)]
    pub worker: WorkerFlags,
    #[command(flatten)]
    pub house: HouseFlags,
}

#[derive(Args)]
pub struct Backup {
    /// The new folder to write
    #[arg(value_name = "TO")]
    pub to: PathBuf,
    /// The data folder to copy
    #[arg(long, env = "PROVING_GROUND_DATA", value_name = "DIR", default_value = DATA_FOLDER)]
    pub data: PathBuf,
}

#[derive(Args)]
pub struct Move {
    /// The data folder of a stopped arena
    #[arg(long, env = "PROVING_GROUND_DATA", value_name = "DIR", default_value = DATA_FOLDER)]
    pub data: PathBuf,
    #[command(flatten)]
    pub database: Database,
}

#[derive(Args)]
pub struct Gateway {
    #[command(flatten)]
    pub role: RoleFlags,
    #[command(flatten)]
    pub gateway: GatewayFlags,
    #[command(flatten)]
    pub services: Services,
    /// Opens the admin routes; at least 16 characters
    #[arg(long, env = "PROVING_GROUND_ADMIN_KEY", value_name = "KEY", hide_env_values = true)]
    pub admin_key: Option<String>,
}

#[derive(Args)]
pub struct MatchWorker {
    #[command(flatten)]
    pub role: RoleFlags,
    #[command(flatten)]
    pub worker: WorkerFlags,
    #[command(flatten)]
    pub services: Services,
    /// Where gateways reach this worker [default: the --listen address, with this host's name in place of 0.0.0.0]
    #[arg(long, env = "PROVING_GROUND_ADVERTISE", value_name = "HOST:PORT")]
    pub advertise: Option<String>,
}

#[derive(Args)]
pub struct RatingWorker {
    #[command(flatten)]
    pub role: RoleFlags,
    #[command(flatten)]
    pub database: Database,
}

#[derive(Args)]
pub struct HouseBots {
    /// Any gateway, or the balancer in front of them
    #[arg(long, env = "PROVING_GROUND_GATEWAY", value_name = "URL")]
    pub gateway: String,
    #[command(flatten)]
    pub role: RoleFlags,
    #[command(flatten)]
    pub house: HouseFlags,
    #[command(flatten)]
    pub secret: ClusterSecret,
}

#[derive(Args)]
pub struct Services {
    #[command(flatten)]
    pub database: Database,
    /// redis://… or, for TLS, rediss://…
    #[arg(long, env = "REDIS_URL", value_name = "URL", hide_env_values = true)]
    pub redis_url: String,
    /// Redis's password as it is, where the URL would need it escaped
    #[arg(long, env = "REDIS_PASSWORD", value_name = "PASSWORD", hide_env_values = true)]
    pub redis_password: Option<String>,
    #[command(flatten)]
    pub secret: ClusterSecret,
}

#[derive(Args)]
pub struct Database {
    /// postgres://…, with ?sslmode=verify-full for TLS. PGPASSWORD may hold its password
    #[arg(long, env = "DATABASE_URL", value_name = "URL", hide_env_values = true)]
    pub database_url: String,
}

#[derive(Args)]
pub struct ClusterSecret {
    /// The same for every role of one arena; at least 16 characters
    #[arg(long, env = "PROVING_GROUND_CLUSTER_SECRET", value_name = "SECRET", hide_env_values = true)]
    pub cluster_secret: String,
}

#[derive(Args)]
pub struct Admin {
    /// The arena's address
    #[arg(
        long,
        global = true,
        env = "PROVING_GROUND_SERVER",
        value_name = "URL",
        default_value = "http://127.0.0.1:8080"
    )]
    pub server: String,
    /// The admin key [default: the one in the data folder]
    #[arg(long, global = true, env = "PROVING_GROUND_ADMIN_KEY", hide_env_values = true)]
    pub key: Option<String>,
    /// The data folder of an arena run with `up`
    #[arg(long, global = true, env = "PROVING_GROUND_DATA", value_name = "DIR", default_value = DATA_FOLDER)]
    pub data: PathBuf,
    #[command(subcommand)]
    pub act: tools::AdminCommand,
}
