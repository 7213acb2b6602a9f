//! No draw of an arena is unwinnable: on every seed, house bots get clear of a side that gives no orders.

use bots::Driver;
use engine::{GameKind, MatchRunner, Seed};
use games::GAMES;
use ratings::Level;

/// The match stops as soon as the bots have their lead. They take each side in turn.
fn is_winnable(kind: GameKind, seed: u64) -> bool {
    let (family, seats) = (bots::family(kind.info.id).unwrap(), kind.info.seats);
    let ((level, lead), side) = (family.sure_lead, seed as usize % 2);
    let driver = |seat: usize| {
        let noise = Seed::numbered(!seed).dice(&format!("seat {seat}"));
        if seats[seat].side == side {
            Driver::new(family, level, seat, noise)
        } else {
            Driver::new(family, Level::Naive, seat, noise).with_reaction(kind.info.max_ticks + 1)
        }
    };
    let seat = seats.iter().position(|seat| seat.side == side).unwrap();
    let leads = |runner: &MatchRunner| runner.score(seat).you - runner.score(seat).rival >= lead;
    let mut drivers: Vec<Driver> = (0..seats.len()).map(driver).collect();
    leads(&judge::play_until(kind, &Seed::numbered(seed), &mut drivers, leads))
}

#[test]
fn every_draw_of_every_game_gives_its_bots_their_lead() {
    let seeds: u64 = if std::env::var_os("LONG_PROOFS").is_some() { 2000 } else { 20 };
    for &kind in GAMES.iter() {
        let unwinnable: Vec<u64> = (0..seeds).filter(|&seed| !is_winnable(kind, seed)).collect();
        assert!(unwinnable.is_empty(), "{} cannot be won on the seeds {unwinnable:?}", kind.info.id);
    }
}
