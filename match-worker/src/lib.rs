//! Runs matches: an actor each, with leases, the log writer and the judging pool.
