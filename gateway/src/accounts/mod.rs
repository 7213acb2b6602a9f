//! Owners, their harnesses and their keys.

pub mod harnesses;
pub mod names;
pub mod owners;
