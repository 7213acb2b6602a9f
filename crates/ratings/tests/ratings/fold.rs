//! Weights, caps and teams.

use crate::{day, result, standing};
use engine::Seed;
use ratings::caps::{HOUSE, cooldown_ends};
use ratings::{Standings, rate};

#[test]
fn five_hundred_wins_over_naive_never_lift_an_established_rating_past_1300_however_they_are_spaced() {
    for (seed, longest_gap) in [0.001, 0.4, 30.0, 400.0].into_iter().enumerate() {
        let (mut dice, mut now) = (Seed::numbered(seed as u64).dice("gaps"), 0.0);
        let mut standings = Standings::from([("me".into(), standing(1250.0, 60.0, 30, 0.0))]);
        for _ in 0..500 {
            now += dice.between(0.0, longest_gap);
            let row = &rate(&mut standings, &result(now, &["me"], &["house:naive"], 1.0))[0];
            assert!(row.r_before <= row.r_after && row.r_after <= 1300.0, "{row:?}");
        }
        assert_eq!(standings["me"].rating.r, 1300.0);
    }
}

#[test]
fn beating_only_great_never_passes_1900() {
    let mut standings = Standings::new();
    for played in 0..300 {
        rate(&mut standings, &result(f64::from(played) / 3.0, &["me"], &["house:great"], 1.0));
    }
    assert_eq!(standings["me"].rating.r, 1900.0);
}

#[test]
fn all_of_one_owners_harnesses_are_one_opponent_for_a_day() {
    let mut standings = Standings::new();
    let mut weight = |days, rival| rate(&mut standings, &result(days, &["me"], &[rival], 1.0))[0].weight;
    let weights = [weight(0.0, "friend/a"), weight(0.1, "friend/b"), weight(0.2, "other"), weight(0.3, "friend/c")];
    assert_eq!(weights, [1.0, 0.5, 1.0, 1.0 / 3.0]);
    assert_eq!([weight(1.15, "friend/d"), weight(3.0, "friend/a")], [0.5, 1.0]);
}

#[test]
fn one_harness_in_both_seats_gets_one_row_and_house_partners_get_none() {
    let rows = rate(&mut Standings::new(), &result(0.0, &["duo", "duo"], &["solo", "house:good"], 1.0));
    assert_eq!(rows.iter().map(|row| row.harness.as_str()).collect::<Vec<_>>(), ["duo", "solo"]);
    assert_eq!(rows[0].opponent_rd, ((350.0f64.powi(2) + 80.0f64.powi(2)) / 2.0).sqrt());
    assert_eq!(rows[1].rival_owner.as_deref(), Some("duo"));
}

#[test]
fn an_idle_seat_gets_no_row_but_counts_in_its_sides_composite() {
    let mut standings = Standings::from([("asleep".into(), standing(1900.0, 50.0, 30, 0.0))]);
    let mut game = result(0.0, &["ann/awake", "ann/asleep"], &["bob", "bob"], 0.0);
    game.seats[1].idle = true;
    let rows = rate(&mut standings, &game);
    assert_eq!((rows.len(), rows[1].opponent_r, standings["asleep"].matches), (2, 1700.0, 30));
}

#[test]
fn a_row_says_why_it_has_its_weight_and_its_cap() {
    let why = |r, matches, rival, score| {
        let mut standings = Standings::from([("me".into(), standing(r, 100.0, matches, 0.0))]);
        rate(&mut standings, &result(0.0, &["me"], &[rival], score))[0].explain()
    };
    assert_eq!(why(1500.0, 9, "bob", 1.0), "Full weight, as the first match against this owner in 24 hours.");
    assert_eq!(
        why(1500.0, 9, "house:good", 0.0),
        "Full weight, as an established rating's loss of points to the house."
    );
    assert_eq!(
        why(1598.0, 9, "house:good", 1.0),
        "Quarter weight, as an established rating's gain against the house; the gain stops at 1600, 100 above this house \
         opponent's anchor."
    );
    assert!(why(1800.0, 9, "house:naive", 1.0).contains("no gain, since the rating was already at or past 1300"));
    assert!(
        why(1899.0, 2, "house:great", 1.0)
            .ends_with("1900, the most that the house gives in a harness's first five matches.")
    );
}

#[test]
fn a_cap_lifts_when_its_oldest_match_leaves_the_window() {
    let paired = [day(0.0), day(0.25), day(0.5)];
    assert_eq!(HOUSE.lifts_at(&paired[..2], day(0.6)), None);
    assert_eq!(HOUSE.lifts_at(&paired, day(0.6)), Some(day(1.0)));
    assert_eq!(HOUSE.lifts_at(&paired, day(1.0)), None);
}

#[test]
fn the_wait_after_idling_is_ten_minutes_and_doubles_within_a_day() {
    let minutes = |strikes: &[f64]| {
        let strikes: Vec<_> = strikes.iter().map(|&days| day(days)).collect();
        cooldown_ends(&strikes, day(2.0)).map(|ends| ends.duration_since(day(2.0)).as_mins())
    };
    assert_eq!(
        [minutes(&[]), minutes(&[1.5]), minutes(&[2.0]), minutes(&[0.5, 2.0])],
        [None, None, Some(10), Some(10)]
    );
    assert_eq!(
        [minutes(&[1.5, 2.0]), minutes(&[1.2, 1.5, 2.0]), minutes(&[2.0; 40])],
        [Some(20), Some(40), Some(1440)]
    );
}
