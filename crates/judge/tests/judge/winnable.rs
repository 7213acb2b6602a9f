//! No draw of an arena is unwinnable: on every seed, house bots get clear of a side that gives no orders.

use bots::Driver;
use engine::{Game, GameKind, MatchRunner, Seed};
use games::{heft::Heft, rally::Rally, relay::Relay, rush::Rush, sluice::Sluice, span::Span};
use ratings::Level;

/// Each match stops as soon as the bots lead by `lead`. They take each side in turn.
fn every_draw_gives<G: Game>(level: Level, lead: f64) {
    let seeds = if std::env::var_os("LONG_PROOFS").is_some() { 2000 } else { 20 };
    let (family, seats) = (bots::family(G::INFO.id).unwrap(), G::INFO.seats);
    let is_winnable = |seed: u64| {
        let side = seed as usize % 2;
        let driver = |seat: usize| {
            let noise = Seed::numbered(!seed).dice(&format!("seat {seat}"));
            if seats[seat].side == side {
                Driver::new(family, level, seat, noise)
            } else {
                Driver::new(family, Level::Naive, seat, noise).with_reaction(G::INFO.max_ticks + 1)
            }
        };
        let seat = seats.iter().position(|seat| seat.side == side).unwrap();
        let leads = |runner: &MatchRunner| runner.score(seat).you - runner.score(seat).rival >= lead;
        let mut drivers: Vec<Driver> = (0..seats.len()).map(driver).collect();
        leads(&judge::play_until(GameKind::of::<G>(), &Seed::numbered(seed), &mut drivers, leads))
    };
    let unwinnable: Vec<u64> = (0..seeds).filter(|&seed| !is_winnable(seed)).collect();
    assert_eq!(unwinnable, [0; 0]);
}

#[test]
fn every_yard_puts_half_a_tonne_on_the_pan() {
    every_draw_gives::<Heft>(Level::Naive, 500.0);
}

#[test]
fn every_gorge_can_be_bridged_for_a_truck() {
    every_draw_gives::<Span>(Level::Great, 1.0);
}

#[test]
fn every_depot_has_parcels_that_can_be_delivered() {
    every_draw_gives::<Rush>(Level::Good, 50.0);
}

/// A car with no notes crawls on, so merely scoring would show nothing.
#[test]
fn every_road_can_be_driven_half_a_kilometre_further_than_a_crawl() {
    every_draw_gives::<Rally>(Level::Good, 500.0);
}

#[test]
fn every_wall_can_be_cleared_to_fill_a_ticket() {
    every_draw_gives::<Relay>(Level::Good, 30.0);
}

#[test]
fn every_flight_of_locks_passes_a_laden_barge() {
    every_draw_gives::<Sluice>(Level::Good, 30.0);
}
