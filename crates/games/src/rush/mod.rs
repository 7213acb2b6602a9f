//! RUSH.
