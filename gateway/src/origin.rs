//! Where a request comes from, and by what name it called the arena.

use crate::Gateway;
use crate::caller::header_text;
use actix_web::HttpRequest;
use actix_web::http::header;
use std::net::IpAddr;

const FORWARDING_HEADERS: [&str; 5] = ["forwarded", "x-forwarded-for", "x-forwarded-host", "x-real-ip", "via"];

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
