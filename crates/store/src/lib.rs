//! The arena's SQL, on SQLite and Postgres.
