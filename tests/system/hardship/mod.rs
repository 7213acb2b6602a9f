//! Clients, machines and files at their worst. Each is refused, and play goes on.

mod clients;
mod disk;
mod strangers;
