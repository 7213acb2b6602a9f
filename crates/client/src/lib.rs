//! A typed client of the arena's API.

use protocol::{ApiError, Code};
use reqwest::{Method, RequestBuilder};
use serde::{Serialize, de::DeserializeOwned};
use std::time::Duration;

mod persist;
mod routes;
mod watch;

pub use persist::{LONGEST_OUTAGE, persist};
pub use reqwest::Url;
pub use watch::Watching;

/// Longer than the longest poll.
const TIMEOUT: Duration = Duration::from_secs(40);
const CONNECT_TIMEOUT: Duration = Duration::from_secs(5);
/// A limit that lifts within this many seconds only paces a seat. A longer one is the caller's to wait out or report.
const SOON: u64 = 2;

/// The most that is read of any reply.
pub const MAX_REPLY: usize = 32 << 20;

/// A request that did not get its answer. No form of it holds a URL, which may open a seat.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The arena said no.
    #[error(transparent)]
    Refused(#[from] ApiError),
    /// The arena could not be reached. The request may or may not have been carried out.
    #[error("the arena could not be reached")]
    Unreachable(#[source] reqwest::Error),
    /// Something other than an arena answered.
    #[error("the reply is not an arena's: {0}")]
    Foreign(String),
}

impl Error {
    /// Whether sending the same request again shortly may work.
    pub fn is_passing(&self) -> bool {
        match self {
            Self::Refused(ApiError { error: Code::TooFast, retry_after, .. }) => retry_after.unwrap_or(0) <= SOON,
            Self::Refused(refusal) => refusal.error == Code::Unavailable,
            Self::Unreachable(_) | Self::Foreign(_) => true,
        }
    }
}

impl From<reqwest::Error> for Error {
    fn from(error: reqwest::Error) -> Self {
        Self::Unreachable(error.without_url())
    }
}

/// The result of a request.
pub type Result<T> = std::result::Result<T, Error>;

/// One arena. Clones share their connections.
#[derive(Clone)]
pub struct Client {
    http: reqwest::Client,
    base: String,
    key: Option<String>,
    timeout: Duration,
}

impl Client {
    /// A client of the arena at `base`, such as `http://127.0.0.1:8080`.
    pub fn new(base: &str) -> Result<Self> {
        let base = if base.contains("://") { base.into() } else { format!("http://{base}") };
        let mut http = reqwest::Client::builder().connect_timeout(CONNECT_TIMEOUT);
        if base.starts_with("http://") {
            // An arena without TLS is a near one. This also spares a machine with no certificates from loading any.
            http = http.no_proxy().tls_certs_only([]);
        }
        Ok(Self { http: http.build()?, base: base.trim_end_matches('/').into(), key: None, timeout: TIMEOUT })
    }

    /// The same client, presenting `key`.
    pub fn with_key(&self, key: &str) -> Self {
        Self { key: Some(key.trim().into()), ..self.clone() }
    }

    /// The same client, giving up on a request after `timeout`.
    pub fn with_timeout(&self, timeout: Duration) -> Self {
        Self { timeout, ..self.clone() }
    }

    /// Fetches a path of this arena, or a whole URL that it handed out.
    pub async fn get<T: DeserializeOwned>(&self, target: &str) -> Result<T> {
        parse(&self.download(target).await?)
    }

    /// Fetches a path or URL as bytes.
    pub async fn download(&self, target: &str) -> Result<Vec<u8>> {
        fetch(self.request(Method::GET, target)).await
    }

    /// Posts JSON to a path or URL.
    pub async fn post<T: DeserializeOwned>(&self, target: &str, body: &impl Serialize) -> Result<T> {
        parse(&fetch(self.request(Method::POST, target).json(body)).await?)
    }

    /// Posts bytes to a path or URL.
    pub async fn upload(&self, target: &str, body: Vec<u8>) -> Result<()> {
        fetch(self.request(Method::POST, target).body(body)).await.map(drop)
    }

    /// Gives back the seat that a player URL opens.
    pub async fn leave(&self, player_url: &str) -> Result<()> {
        fetch(self.request(Method::DELETE, player_url)).await.map(drop)
    }

    fn request(&self, method: Method, target: &str) -> RequestBuilder {
        let url = if target.starts_with('/') { format!("{}{target}", self.base) } else { target.into() };
        let request = self.http.request(method, url).timeout(self.timeout);
        match &self.key {
            Some(key) => request.bearer_auth(key),
            None => request,
        }
    }
}

async fn fetch(request: RequestBuilder) -> Result<Vec<u8>> {
    let mut reply = request.send().await?;
    let mut body = Vec::new();
    while let Some(chunk) = reply.chunk().await? {
        body.extend_from_slice(&chunk);
        if body.len() > MAX_REPLY {
            return Err(Error::Foreign(format!("it is over {} MB", MAX_REPLY >> 20)));
        }
    }
    if reply.status().is_success() {
        return Ok(body);
    }
    Err(refusal(reply.status(), &body))
}

fn refusal(status: reqwest::StatusCode, body: &[u8]) -> Error {
    serde_json::from_slice(body).map_or_else(|_| Error::Foreign(format!("HTTP {status}")), Error::Refused)
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T> {
    serde_json::from_slice(body).map_err(|error| Error::Foreign(error.to_string()))
}
