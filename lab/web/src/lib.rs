//! The lab's API and its pages, for the owner of this machine alone.
//!
//! Invariants: every `/api` route needs the token; the lab's code runs only on blocking threads; and whatever names a
//! match or a run passes through `veil`, so that a person at the table learns nothing that their seat may not.

mod cards;
mod exchange;
mod export;
mod frames;
mod guard;
mod lineage;
mod pages;
mod records;
mod refusal;
mod routes;
mod runs;
mod server;
mod veil;
mod visit;
mod watch;

pub use server::Server;
