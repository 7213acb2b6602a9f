//! The parsers of what strangers send, each with what must hold of any input.

mod frames;
mod orders;
mod refs;
mod replays;

/// One parser under test.
pub struct Parser {
    /// What `tests/fuzz/run` calls it.
    pub name: &'static str,
    /// Valid inputs to start from.
    pub samples: fn() -> Vec<String>,
    /// Says whether the input was accepted, and panics if anything about it is wrong.
    pub check: fn(&[u8]) -> bool,
}

/// Every one.
pub static PARSERS: [Parser; 4] = [
    Parser { name: "orders", samples: orders::samples, check: orders::check },
    Parser { name: "replays", samples: replays::samples, check: replays::check },
    Parser { name: "frames", samples: frames::samples, check: frames::check },
    Parser { name: "refs", samples: refs::samples, check: refs::check },
];

#[test]
fn every_sample_is_accepted_and_none_that_is_cut_short_does_harm() {
    for parser in &PARSERS {
        let samples = (parser.samples)();
        assert!(!samples.is_empty() && !(parser.check)(b"\xff"), "{}", parser.name);
        for sample in samples {
            assert!((parser.check)(sample.as_bytes()), "{}: {sample}", parser.name);
            (parser.check)(&sample.as_bytes()[..sample.len() / 2]);
        }
    }
}
