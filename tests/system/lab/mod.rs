//! `proving-ground lab`, as an owner uses it.

mod analysis;
mod arenas;
mod bad_input;
mod commands;
mod comparing;
mod datasets;
mod experiments;
mod files;
mod harnesses;
mod learning;
mod matches;
mod model;
mod owner;
mod resuming;
mod walk_through;
