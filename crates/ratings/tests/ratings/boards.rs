//! Statuses, axes and overall.

use crate::{day, result};
use ratings::{Placing, Standing, Standings, Status, axis_placing, game_placing, overall_placing, rate};

/// After drawing with each of `rivals` in turn, `rounds` times.
fn after_draws(rivals: &[&str], rounds: usize) -> Standing {
    let mut standings = Standings::new();
    for rival in rivals.iter().cycle().take(rivals.len() * rounds) {
        rate(&mut standings, &result(0.0, &["me"], &[rival], 0.5));
    }
    standings["me"].clone()
}

#[test]
fn each_status_says_what_is_still_needed() {
    let check = |standing: Standing, days, status, needs: Option<&str>| {
        assert_eq!((game_placing(&standing, day(days)).status, standing.needs(day(days)).as_deref()), (status, needs));
    };
    let (new, mixed) = (after_draws(&["ann", "bob"], 1), after_draws(&["ann", "bob"], 15));
    check(
        new.clone(),
        0.0,
        Status::Provisional,
        Some("Needs 3 more rated matches, a deviation of 110 or less (now 254)."),
    );
    check(mixed.clone(), 90.0, Status::Listed, None);
    check(mixed, 90.1, Status::Inactive, Some("Needs a rated match within 90 days."));
    check(after_draws(&["ann/a", "ann/b"], 15), 0.0, Status::HouseOnly, Some("Needs 1 more rival owner."));
    let mostly_house = after_draws(&["ann", "bob", "house:good", "house:good", "house:good"], 6);
    check(mostly_house, 0.0, Status::HouseOnly, Some("Needs 6 more matches against owners."));
    assert_eq!(game_placing(&new, day(91.0)).status, Status::Inactive, "inactive comes before provisional");
}

#[test]
fn an_axis_is_the_weighted_mean_of_the_listed_games() {
    let placed = |rating, status| Placing { rating: Some(rating), status };
    let games = [
        (placed(1600.0, Status::Listed), 1.0),
        (placed(2100.0, Status::Listed), 0.25),
        (placed(900.0, Status::HouseOnly), 1.0),
    ];
    assert_eq!(axis_placing(games), placed(1700.0, Status::Listed));
    assert_eq!(axis_placing([games[2]]).rating, None);
}

#[test]
fn overall_counts_a_missing_axis_as_1500_and_is_listed_from_two() {
    assert_eq!(
        overall_placing([Some(1800.0), None, None]),
        Placing { rating: Some(1600.0), status: Status::Provisional }
    );
    assert_eq!(
        overall_placing([Some(1800.0), None, Some(1650.0)]),
        Placing { rating: Some(1650.0), status: Status::Listed }
    );
}
