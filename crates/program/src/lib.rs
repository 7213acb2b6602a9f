//! An owner's program, as `play` and the lab run it: without a shell, and in a process group of its own.

mod find;
mod group;

pub use find::find;
pub use group::Group;
