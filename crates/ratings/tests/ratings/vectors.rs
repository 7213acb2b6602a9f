//! The worked cases, and an independent implementation of the plain update.

use crate::{result, standing};
use engine::Seed;
use ratings::{Rating, Standings, rate};
use serde_json::{Value, json};
use skillratings::Outcomes;
use skillratings::glicko::{GlickoConfig, GlickoRating, glicko};

#[test]
fn every_vector_holds() {
    let vectors: Vec<Value> = serde_json::from_str(include_str!("../vectors.json")).unwrap();
    assert_eq!(vectors.len(), 19);
    for vector in vectors {
        let number = |of: &Value, field: &str| of[field].as_f64().unwrap();
        let standing_of = |of: &Value| standing(number(of, "r"), number(of, "rd"), 0, -number(of, "idle_days"));
        let opponents = vector["opponents"].as_array().cloned().unwrap_or_default();
        let house = vector["house"].as_str().map(|level| format!("house:{level}"));
        let rivals: Vec<String> = (0..opponents.len()).map(|n| format!("rival/r{n}")).chain(house).collect();
        let game =
            result(0.0, &["me"], &rivals.iter().map(String::as_str).collect::<Vec<_>>(), number(&vector, "score"));

        let mut standings = Standings::new();
        for _ in 1..vector["kth_today"].as_u64().unwrap_or(1) {
            rate(&mut standings, &game);
        }
        let (me, given) = (standings.entry("me".into()).or_default(), standing_of(&vector));
        (me.rating, me.last_at, me.matches) = (given.rating, given.last_at, number(&vector, "matches") as u32);
        standings.extend(opponents.iter().enumerate().map(|(n, opponent)| (format!("r{n}"), standing_of(opponent))));

        let row = json!(rate(&mut standings, &game)[0]);
        for (field, want) in vector["want"].as_object().unwrap() {
            assert!(
                (number(&row, field) - want.as_f64().unwrap()).abs() < 1e-6,
                "{}: {field} is {}",
                vector["name"],
                row[field]
            );
        }
    }
}

#[test]
fn the_plain_update_agrees_with_the_skillratings_crate() {
    let mut dice = Seed::numbered(1).dice("ratings");
    for _ in 0..1000 {
        let [me, rival] = [(); 2].map(|()| Rating { r: dice.between(800.0, 2400.0), rd: dice.between(40.0, 350.0) });
        let (score, outcome) =
            *dice.pick(&[(1.0, Outcomes::WIN), (0.5, Outcomes::DRAW), (0.0, Outcomes::LOSS)]).unwrap();
        let [a, b] = [me, rival].map(|rating| GlickoRating { rating: rating.r, deviation: rating.rd });
        let (theirs, ours) = (glicko(&a, &b, &outcome, &GlickoConfig { c: 0.0 }).0, me.updated(rival, score, 1.0));
        assert!(
            (ours.r - theirs.rating).abs() < 1e-6 && (ours.rd - theirs.deviation).abs() < 1e-6,
            "{ours:?}, {theirs:?}"
        );
    }
}
