//! Verifies replays, records their frames and plays offline matches.

mod calibration;
mod offline;
mod reel;
mod verify;

pub use calibration::{Check, Measured, checks};
pub use offline::{play_offline, play_until};
pub use reel::{Reel, frame_of};
pub use verify::{Fault, guarded, record, verify};
