//! The wire types of the public API.
