//! What the house bots can do in whole matches.

mod partners;
mod winnable;
