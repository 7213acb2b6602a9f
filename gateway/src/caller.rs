//! Who is asking, and from where.

use crate::Gateway;
use crate::reply::Result;
use actix_web::HttpRequest;
use actix_web::http::header;
use protocol::{ApiError, Code};
use std::net::IpAddr;
use store::Bearer;

const FORWARDING_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"];

pub fn header_text<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    request.headers().get(name)?.to_str().ok()
}

/// The key in the `Authorization` header.
pub fn key_of(request: &HttpRequest) -> Option<&str> {
    let (scheme, key) = header_text(request, header::AUTHORIZATION.as_str())?.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(key.trim())
}

fn no_key(kind: &str) -> ApiError {
    Code::BadKey.because(format!("This needs a valid {kind} key, sent as: -H 'Authorization: Bearer KEY'"))
}

/// Whether this is nothing but a host and a port, and so safe in URLs that people paste into shells.
pub fn is_host(text: &str) -> bool {
    (1..260).contains(&text.len()) && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-_:[]".contains(c))
}

fn host_of(request: &HttpRequest) -> Option<&str> {
    header_text(request, header::HOST.as_str()).filter(|host| is_host(host))
}

fn is_forwarded(request: &HttpRequest) -> bool {
    FORWARDING_HEADERS.iter().any(|name| request.headers().contains_key(*name))
}

impl Gateway {
    async fn bearer(&self, key: Option<&str>, kind: &str) -> Result<Bearer> {
        let key = key.ok_or_else(|| no_key(kind))?;
        let bearer = self.db.read().await?.bearer(key).await?.ok_or_else(|| no_key(kind))?;
        if bearer.banned {
            Err(Code::Forbidden.because("This owner is banned from the arena.").into())
        } else {
            Ok(bearer)
        }
    }

    /// The owner whose own key this request carries.
    pub async fn owner(&self, request: &HttpRequest) -> Result<String> {
        match self.bearer(key_of(request), "owner").await? {
            Bearer { owner, harness: None, .. } => Ok(owner),
            _ => Err(Code::BadKey.because("That is a harness key, and this needs the owner key.").into()),
        }
    }

    /// The owner and harness whose key this request carries.
    pub async fn harness(&self, request: &HttpRequest) -> Result<(String, String)> {
        self.harness_of(key_of(request)).await
    }

    pub async fn harness_of(&self, key: Option<&str>) -> Result<(String, String)> {
        match self.bearer(key, "harness").await? {
            Bearer { owner, harness: Some(harness), .. } => Ok((owner, harness)),
            _ => Err(Code::BadKey
                .because("That is an owner key, and this needs a harness key from POST /api/harnesses.")
                .into()),
        }
    }

    pub fn admin(&self, request: &HttpRequest) -> Result<()> {
        let Some(admin_key) = &self.settings.admin_key else {
            return Err(Code::BadKey.because("This gateway has no admin key: set PROVING_GROUND_ADMIN_KEY.").into());
        };
        if key_of(request).is_some_and(|key| admin_key.is(key)) { Ok(()) } else { Err(no_key("admin").into()) }
    }

    /// The base of the URLs that this request is given.
    pub fn base_url(&self, request: &HttpRequest) -> String {
        self.settings.public_url.clone().unwrap_or_else(|| match host_of(request) {
            Some(host) => format!("http://{host}"),
            None => format!("http://{}", request.app_config().local_addr()),
        })
    }

    /// Whether this is someone on the arena's own machine: not through a proxy, and not a foreign page in their browser.
    pub fn is_plain_loopback(&self, request: &HttpRequest) -> bool {
        let host = host_of(request).unwrap_or_default();
        let name = host.rsplit_once(':').filter(|(_, port)| !port.ends_with(']')).map_or(host, |(name, _)| name);
        let is_local_name = name.eq_ignore_ascii_case("localhost")
            || name.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.is_loopback());
        self.listens_on_loopback
            && self.settings.public_url.is_none()
            && is_local_name
            && !is_forwarded(request)
            && header_text(request, header::ORIGIN.as_str())
                .is_none_or(|origin| origin.strip_prefix("http://") == Some(host))
    }

    /// Whether the client is a program on this machine. The operator's own scripts are not counted as a crowd.
    pub fn is_own_machine(&self, request: &HttpRequest) -> bool {
        request.peer_addr().is_some_and(|peer| peer.ip().is_loopback()) && !is_forwarded(request)
    }

    /// The client's address: the nearest hop that is not a trusted proxy.
    pub fn address(&self, request: &HttpRequest) -> Option<IpAddr> {
        let hops: Vec<&str> = request
            .headers()
            .get_all("x-forwarded-for")
            .flat_map(|hops| hops.to_str().unwrap_or("").split(','))
            .collect();
        let mut earlier = hops.iter().rev().map_while(|hop| hop.trim().parse::<IpAddr>().ok());
        let mut address = request.peer_addr()?.ip().to_canonical();
        while self.settings.trusted_proxies.iter().any(|proxy| proxy.contains(&address))
            && let Some(hop) = earlier.next()
        {
            address = hop.to_canonical();
        }
        Some(address)
    }

    /// What limits are counted against: a keyed hash of the address, or of its network for IPv6.
    pub fn caller(&self, request: &HttpRequest) -> String {
        let network = match self.address(request) {
            Some(IpAddr::V4(address)) => address.octets().to_vec(),
            Some(IpAddr::V6(address)) => address.octets()[..8].to_vec(),
            None => Vec::new(),
        };
        hex::encode(&self.settings.secret.sign("caller", &network)[..16])
    }
}
