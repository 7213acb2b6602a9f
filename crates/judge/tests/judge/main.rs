//! What the house bots can do in whole matches.

mod partners;
mod traffic;
mod winnable;
