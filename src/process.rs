//! What every server process does: logs, traces, ports, the operators' port, and stopping when told to.

use crate::settings::RoleFlags;
use anyhow::{Context, Result, anyhow};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::io::ErrorKind;
use std::net::TcpListener;
use telemetry::Readiness;
use tokio::signal::unix::{SignalKind, signal};
use tokio_util::sync::CancellationToken;

pub const PUBLIC_ADDRESS: &str = "127.0.0.1:8080";

pub fn listen(address: &str, flag: &str) -> Result<TcpListener> {
    let listener = TcpListener::bind(address).map_err(|error| match error.kind() {
        ErrorKind::AddrInUse => {
            anyhow!("{address} is already in use. Stop what is using it, or choose another with {flag}.")
        }
        ErrorKind::InvalidInput => {
            anyhow!("{flag} takes a host and a port, such as {PUBLIC_ADDRESS}, not {address:?}.")
        }
        _ => anyhow!("cannot listen on {address}: {error}. Choose another address with {flag}."),
    })?;
    // The standard library's backlog is 128, which a crowd of reconnecting clients overflows.
    rustix::net::listen(&listener, 4096)?;
    listener.set_nonblocking(true)?;
    Ok(listener)
}

/// Starts logs, traces and the operators' port. The token is cancelled by SIGTERM or Ctrl-C; a second one ends the process.
pub fn start(
    command: &str,
    flags: &RoleFlags,
    ops_address: Option<&str>,
    roles: &[Readiness],
) -> Result<CancellationToken> {
    telemetry::start(command, flags.log, flags.log_format()).context("cannot start tracing")?;
    allow_many_sockets();
    if let Some(address) = ops_address {
        let listener = listen(address, "--ops-listen")?;
        tracing::info!(address = %listener.local_addr()?, "serving /metrics, /healthz and /readyz");
        tokio::spawn(telemetry::serve_ops(listener, roles.to_vec())?);
    }

    let stop = CancellationToken::new();
    for kind in [SignalKind::terminate(), SignalKind::interrupt()] {
        let (mut signals, stop) = (signal(kind).context("cannot listen for signals")?, stop.clone());
        tokio::spawn(async move {
            while signals.recv().await.is_some() && !stop.is_cancelled() {
                tracing::info!("stopping");
                stop.cancel();
            }
            std::process::exit(1);
        });
    }
    Ok(stop)
}

/// Every spectator and every long poll is a socket.
pub fn allow_many_sockets() {
    let files = getrlimit(Resource::Nofile).maximum;
    if let Err(error) = setrlimit(Resource::Nofile, Rlimit { current: files, maximum: files }) {
        tracing::debug!(%error, "keeping the limit on open files");
    }
}
