//! The fuzzer's program, which `tests/fuzz/run` builds and runs. `FUZZ_PARSER` names its parser.

#![no_main]

use fuzz::{PARSERS, Parser};
use std::sync::LazyLock;

static PARSER: LazyLock<&Parser> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_PARSER").unwrap_or_default();
    PARSERS.iter().find(|parser| parser.name == name).expect("FUZZ_PARSER names a parser")
});

/// Starts the corpus in `FUZZ_CORPUS` off with valid inputs.
fn sow() {
    let corpus = std::path::PathBuf::from(std::env::var_os("FUZZ_CORPUS").expect("FUZZ_CORPUS names a folder"));
    for (number, sample) in (PARSER.samples)().iter().enumerate() {
        std::fs::write(corpus.join(format!("sample-{number}")), sample).expect("the corpus can be written to");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |input: &[u8]| {
    (PARSER.check)(input);
});
