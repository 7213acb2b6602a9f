//! Reaching Postgres: its URL as `psql` would read it, and what each session is told.

use crate::{Error, Result};
use sqlx::ConnectOptions;
use sqlx::postgres::{PgConnectOptions, PgSslMode};
use url::Url;

/// Run on each new connection.
pub(crate) const SESSION: &str = include_str!("session.sql");

pub(crate) fn options(url: &str) -> Result<PgConnectOptions> {
    let url = Url::parse(url).map_err(|error| {
        Error::Unfit(format!("{error}. It takes one host, and a password with punctuation is best put in PGPASSWORD"))
    })?;
    // PgBouncer refuses a connection that sets `extra_float_digits`, which matters only to floats sent as text.
    let options = PgConnectOptions::from_url(&url)?.extra_float_digits(None);
    let in_url = url.query_pairs().find(|(name, _)| name == "sslrootcert").map(|(_, value)| value.into_owned());
    match in_url.or_else(|| std::env::var("PGSSLROOTCERT").ok()).filter(|authority| !authority.is_empty()) {
        Some(authority) => trusting(options, &authority),
        None => Ok(options),
    }
}

/// Whoever names an authority wants the server checked against it. Below `verify-ca`, sqlx would take any certificate.
fn trusting(options: PgConnectOptions, authority: &str) -> Result<PgConnectOptions> {
    if authority == "system" {
        // The public authorities are always trusted, so there is none to add.
        return Ok(options.ssl_root_cert_from_pem(Vec::new()).ssl_mode(PgSslMode::VerifyFull));
    }
    let mode = match options.get_ssl_mode() {
        PgSslMode::Disable => return Ok(options),
        PgSslMode::VerifyFull => PgSslMode::VerifyFull,
        _ => PgSslMode::VerifyCa,
    };
    // On connecting, a missing file would pass for a server that is away.
    std::fs::File::open(authority)
        .map_err(|error| Error::Unfit(format!("its sslrootcert, {authority}, cannot be read: {error}")))?;
    Ok(options.ssl_mode(mode))
}
