//! Every game's conformance, and the tests of its own rules.

mod heft_rules;
mod rush_rules;

use games::heft::Heft;
use games::relay::Relay;
use games::rush::Rush;

engine::conformance!(heft, Heft);
engine::conformance!(relay, Relay);
engine::conformance!(rush, Rush);
