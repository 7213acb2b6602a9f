//! The whole system, as real processes on real Postgres and Redis. `tests/run` provides both.

#[macro_use]
mod rig;

mod access;
mod accounts;
mod admin;
mod bad_input;
mod checkup;
mod cluster;
mod command_line;
mod custody;
mod deploy;
mod faults;
mod fixtures;
mod hardship;
mod lab;
mod layers;
mod ledger;
mod monitoring;
mod pairing;
mod play;
mod playing;
mod reports;
mod restarts;
mod services;
mod sockets;
mod spectating;
mod store;
mod teams;
mod worker;
