//! Verifies replays, records their frames and plays offline matches.

mod offline;

pub use offline::play_offline;
