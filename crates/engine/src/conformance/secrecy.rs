//! Changing only a secret changes nothing that others are shown.

use super::Conform;
use super::playout::{Playout, SEEDS};
use crate::{Clock, Seat, Seed, Viewer};
use serde_json::json;

/// No viewer is shown the seed, a hidden draw or another side's secret order.
pub fn keeps_secrets<G: Conform>() {
    let mut secrets_tried = 0;
    for n in SEEDS.take(2) {
        let mut play = Playout::new::<G>(n, Clock::Realtime);
        let seed = hex::encode(Seed::numbered(n).0);
        while play.is_on() {
            assert!(!play.shown_to_anyone().concat().contains(&seed), "the seed is shown");
            for viewer in play.viewers().into_iter().filter(|&viewer| viewer != Viewer::All) {
                let mut other = play.fork();
                secrets_tried += usize::from(other.game::<G>().scramble_secrets(viewer, &mut play.dice));
                assert_eq!(play.shown_to(viewer), other.shown_to(viewer), "{viewer:?} is shown a secret");
            }
            play.seats().for_each(|seat| secrets_tried += usize::from(hides_choice::<G>(&play, seat)));
            play.round();
        }
    }
    assert!(secrets_tried > 0, "the game offered no secret to try");
}

/// Plays both of `seat`'s secret orders, if it has a pair now, and compares what outsiders see.
fn hides_choice<G: Conform>(play: &Playout, seat: Seat) -> bool {
    let mut worlds = [play.fork(), play.fork()];
    let Some((orders, lasts)) = worlds[0].game::<G>().secret_choice(seat) else {
        return false;
    };
    for (world, order) in worlds.iter_mut().zip(orders) {
        assert_eq!(world.act(seat, &[json!(order)]).skipped, [], "the secret order was not legal");
    }
    let seats = G::INFO.seats;
    let rivals = play.seats().filter(|&other| seats[other].side != seats[seat].side);
    let outsiders: Vec<Viewer> = rivals.map(Viewer::Seat).chain([Viewer::Public]).collect();
    for ticks in [0, lasts / 2, lasts] {
        worlds.iter_mut().for_each(|world| world.runner.advance_to(play.runner.tick() + ticks));
        for &viewer in &outsiders {
            assert_eq!(worlds[0].shown_to(viewer), worlds[1].shown_to(viewer), "{viewer:?} is shown a secret order");
        }
    }
    true
}
