//! A Ref, as a record holds it or as a person types it.

use engine::Ref;

pub fn samples() -> Vec<String> {
    ["game:heft@1.0.0", "match:2c953c67a1b2/step/41/seat/1", "bot:great", "version:ab12@x+y=/a.b_c-d"]
        .map(Into::into)
        .into()
}

/// A Ref is written exactly as it was read, and what a person typed is tidied into one that is.
pub fn check(input: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(input) else { return false };
    if let Ok(tidied) = lab_arena::reference(text) {
        assert_eq!(tidied.to_string().parse().as_ref(), Ok(&tidied));
    }
    if let Ok(reference) = text.parse::<Ref>() {
        assert_eq!(reference.to_string(), text);
        assert!(text.starts_with(&reference.whole().to_string()));
        drop(games::GAMES.resolve(&reference));
    }
    drop(games::GAMES.find(text));
    text.parse::<Ref>().is_ok()
}
