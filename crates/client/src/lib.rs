//! A typed client of the arena's API.
