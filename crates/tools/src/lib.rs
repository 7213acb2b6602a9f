//! The commands that use an arena from outside.
