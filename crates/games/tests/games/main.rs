//! Every game's conformance, and the tests of its own rules.

mod heft_rules;
mod rally_rules;
mod relay_rules;
mod rush_rules;
mod sluice_rules;
mod span_rules;

use games::heft::Heft;
use games::rally::Rally;
use games::relay::Relay;
use games::rush::Rush;
use games::sluice::Sluice;
use games::span::Span;

engine::conformance!(heft, Heft);
engine::conformance!(relay, Relay);
engine::conformance!(rush, Rush);
engine::conformance!(rally, Rally);
engine::conformance!(sluice, Sluice);
engine::conformance!(span, Span);
