//! Seats the house bots and keeps exhibitions on.
