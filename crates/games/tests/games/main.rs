//! Every game's conformance, and the tests of its own rules.

use games::rush::Rush;

engine::conformance!(rush, Rush);
