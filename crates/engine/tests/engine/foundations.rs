//! References, the registry, hashes and dice.

use crate::trumps::Trumps;
use engine::{GameKind, Ref, Registry, Seed, hash_json, round};
use serde_json::json;

#[test]
fn references_print_as_they_were_parsed() {
    for text in ["game:chess@1.0.0", "model:claude-sonnet-5:high+max_tokens=8000", "match:2c953c67/step/41/seat/1"] {
        assert_eq!(text.parse::<Ref>().unwrap().to_string(), text);
    }
    let parsed: Ref = "dataset:probes@5/item/2".parse().unwrap();
    assert_eq!((parsed.name.as_str(), parsed.version.as_deref(), parsed.path.len()), ("probes", Some("5"), 2));
    for text in ["", "heft", "game:", ":heft", "game:heft@", "game:heft@1@2", "match:x//1", "game:he ft"] {
        assert!(text.parse::<Ref>().is_err(), "{text:?} was accepted");
    }
}

#[test]
fn an_unknown_or_missing_version_is_an_error_and_never_the_latest() {
    let games = Registry::from_iter([GameKind::entry::<Trumps>()]);
    assert!(games.resolve(&"game:trumps@1.0.0".parse().unwrap()).is_ok());
    for wanted in ["game:trumps@2.0.0", "game:trumps"] {
        let error = games.resolve(&wanted.parse().unwrap()).err().unwrap().to_string();
        assert_eq!(error, format!("this build does not have {wanted}; it has game:trumps@1.0.0"));
    }
    assert_eq!(games.find("TRUMPS").unwrap().1.info.id, "trumps");
}

#[test]
fn hashes_are_sha256_of_canonical_json() {
    // printf '{"a":[1,0.5,"é"],"b":1e+21}' | sha256sum
    assert_eq!(
        hash_json(&json!({"b": 1e21, "a": [1.0, 0.5, "é"]})),
        "3f5b507ace2021647e84fa93b313fb0b2ba65d4bc5820b1f5bd7c555ad2496f7"
    );
}

#[test]
fn draws_are_pinned_and_each_purpose_has_its_own() {
    let seed = Seed([1; 32]);
    let mut dice = seed.dice("yard");
    let mut deck = [0, 1, 2, 3, 4];
    let drawn = (dice.below(1000), round(dice.between(-1.0, 1.0), 6), dice.shuffle(&mut deck));
    assert_eq!((drawn.0, drawn.1, deck), (757, -0.211723, [0, 1, 2, 4, 3]));
    assert_ne!(seed.dice("yard").unit(), seed.dice("belt").unit());
    // head -c 32 /dev/zero | sha256sum
    assert_eq!(Seed([0; 32]).commitment(), "66687aadf862bd776c8fc18b8e9f8e20089714856ee233b3902a591d0d5f2925");
}

#[test]
fn rounding_never_prints_a_negative_zero() {
    assert_eq!(json!([round(-0.004, 2), round(0.1f32, 2)]).to_string(), "[0.0,0.1]");
}
