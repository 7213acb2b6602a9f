//! What people type, checked: Refs, names and counts.

use anyhow::{Context, Result, ensure};
use engine::Ref;

/// A Ref as a person pastes it.
pub fn reference(typed: &str) -> Result<Ref> {
    tidied(typed).parse().ok().with_context(|| no_reference(typed))
}

pub(crate) fn no_reference(typed: &str) -> String {
    format!("{typed:?} is not a Ref, such as match:2c953c67a1b2/step/41/seat/1")
}

/// Without the quotes and the punctuation that a paste brings along.
pub(crate) fn tidied(typed: &str) -> &str {
    typed
        .trim()
        .trim_start_matches(['`', '"', '\'', '('])
        .trim_end_matches(['`', '"', '\'', ')', '.', ',', ';', ':', '/'])
}

/// A name that can go into a Ref.
pub(crate) fn plain_name(typed: &str) -> Result<String> {
    let (name, is_plain) = (typed.trim(), |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c));
    ensure!(
        name.len() <= 60
            && name.starts_with(|c: char| c.is_ascii_alphanumeric())
            && !name.ends_with('.')
            && name.chars().all(is_plain),
        "{typed:?} will not do as a name, which is up to 60 ASCII letters, digits, dots, dashes or underscores"
    );
    Ok(name.into())
}

/// A count from 1 to `most`.
pub(crate) fn count(what: &str, given: usize, most: usize) -> Result<usize> {
    ensure!((1..=most).contains(&given), "{what} is a number from 1 to {most}");
    Ok(given)
}
