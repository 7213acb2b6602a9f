//! Each role's settings, which `up` shares with the cluster.

use clap::{Args, ValueEnum, value_parser};
use gateway::{IpNet, SignUp};
use protocol::keys::Secret;
use std::net::IpAddr;
use std::time::Duration;
use telemetry::LogFormat;
use tracing::level_filters::LevelFilter;

pub const DATA_FOLDER: &str = "proving-ground-data";

#[derive(Args)]
pub struct RoleFlags {
    /// The address to serve on [default: 127.0.0.1:8080]
    ///
    /// In a cluster, a match worker takes any free port by default, and a role with nothing else to serve takes this as
    /// --ops-listen
    #[arg(long, env = "PROVING_GROUND_LISTEN", value_name = "ADDR")]
    pub listen: Option<String>,
    /// The address for /metrics, /healthz and /readyz [default: none]
    #[arg(long, env = "PROVING_GROUND_OPS_LISTEN", value_name = "ADDR")]
    pub ops_listen: Option<String>,
    /// off, error, warn, info or debug
    #[arg(long, env = "PROVING_GROUND_LOG", value_name = "LEVEL", default_value = "info")]
    pub log: LevelFilter,
    /// Write logs as one JSON object a line
    #[arg(long, env = "PROVING_GROUND_LOG_JSON")]
    log_json: bool,
}

impl RoleFlags {
    pub fn log_format(&self) -> LogFormat {
        if self.log_json { LogFormat::Json } else { LogFormat::Text }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum SignUpFlag {
    Open,
    Invite,
}

#[derive(Args)]
pub struct GatewayFlags {
    /// The base of every URL that the arena hands out [default: the host that each request names]
    #[arg(long, env = "PROVING_GROUND_PUBLIC_URL", value_name = "URL", value_parser = public_url)]
    pub public_url: Option<String>,
    /// Who may sign up [default: open on plain loopback, otherwise invite]
    #[arg(long, env = "PROVING_GROUND_SIGNUP", ignore_case = true)]
    signup: Option<SignUpFlag>,
    /// Addresses or networks whose X-Forwarded-For is believed
    #[arg(long, env = "PROVING_GROUND_TRUSTED_PROXIES", value_name = "CIDR,…", value_delimiter = ',', value_parser = network)]
    trusted_proxies: Vec<IpNet>,
    /// The seats that one owner may hold at once
    #[arg(long, env = "PROVING_GROUND_SEATS_PER_OWNER", value_name = "N", default_value_t = 16)]
    seats_per_owner: usize,
    /// How long a claim for `anyone` waits for an owner before it gets the house
    #[arg(long, env = "PROVING_GROUND_ANYONE_WAIT", value_name = "SECONDS", default_value_t = 30)]
    anyone_wait: u16,
}

impl GatewayFlags {
    pub fn settings(self, secret: Secret, admin_key: Option<Secret>) -> gateway::Settings {
        gateway::Settings {
            secret,
            admin_key,
            public_url: self.public_url,
            sign_up: self.signup.map(|flag| match flag {
                SignUpFlag::Open => SignUp::Open,
                SignUpFlag::Invite => SignUp::Invite,
            }),
            trusted_proxies: self.trusted_proxies,
            rules: gateway::Rules { seats_per_owner: self.seats_per_owner, anyone_wait: seconds(self.anyone_wait) },
        }
    }
}

#[derive(Args)]
pub struct WorkerFlags {
    /// Run matches N times faster, for tests and demos
    #[arg(long, env = "PROVING_GROUND_CLOCK_SPEED", value_name = "N", default_value_t = 1.0, value_parser = clock_speed)]
    clock_speed: f64,
    /// The most matches at once on one worker; past it, claims are refused
    #[arg(long, env = "PROVING_GROUND_CAPACITY", value_name = "N", default_value_t = 2000, value_parser = value_parser!(u32).range(1..))]
    capacity: u32,
    /// How long a paired or paused match waits for a seat
    #[arg(long, env = "PROVING_GROUND_NO_SHOW_WAIT", value_name = "SECONDS", default_value_t = 300)]
    no_show_wait: u16,
    /// How long a lockstep match waits for an order
    #[arg(long, env = "PROVING_GROUND_ABANDON_WAIT", value_name = "SECONDS", default_value_t = 600)]
    abandon_wait: u16,
}

impl WorkerFlags {
    pub fn settings(&self, address: String, alone: bool) -> match_worker::Settings {
        let Self { clock_speed, capacity, no_show_wait, abandon_wait } = *self;
        match_worker::Settings {
            address,
            capacity,
            clock_speed,
            no_show: seconds(no_show_wait),
            abandon: seconds(abandon_wait),
            alone,
        }
    }
}

#[derive(Args)]
pub struct HouseFlags {
    /// Exhibitions of each game to keep on. With two, one is always in play while the other is replaced
    #[arg(long, env = "PROVING_GROUND_EXHIBITIONS", value_name = "N", default_value_t = 2)]
    pub exhibitions: usize,
}

fn seconds(seconds: u16) -> Duration {
    Duration::from_secs(seconds.into())
}

fn clock_speed(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|speed| (0.1..=1000.0).contains(speed)).ok_or("it must be a number from 0.1 to 1000")
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from))
        .map_err(|_| "it must be like 10.0.0.7 or 10.0.0.0/8")
}

/// It goes into commands that people paste into shells, and the site's links start at its root.
fn public_url(text: &str) -> Result<String, &'static str> {
    let url = text.trim().trim_end_matches('/');
    let host = url.strip_prefix("https://").or_else(|| url.strip_prefix("http://"));
    host.filter(|host| gateway::is_host(host))
        .map(|_| url.into())
        .ok_or("it must be like https://arena.example.org, with no path")
}
