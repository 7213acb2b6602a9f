//! The proof that a game measures its axis: pairs of bots that differ in one thing, and the score that must follow.

use crate::play_offline;
use bots::{Driver, Family, Handicap};
use engine::{GameInfo, GameKind, Seed, ticks};
use ratings::Level::{self, Good, Great, Naive};
use serde::Serialize;
use std::ops::Range;

/// The normal quantile of a two-sided 99% interval.
const Z: f64 = 2.5758;
const MOST_DRAWS: f64 = 0.10;

/// The bots of one side.
#[derive(Clone, Copy)]
struct Team {
    level: Level,
    /// Seconds, if not the level's own.
    reaction: Option<f64>,
    handicap: Option<Handicap>,
}

const fn house(level: Level) -> Team {
    Team { level, reaction: None, handicap: None }
}

const fn paced(level: Level, seconds: f64) -> Team {
    Team { reaction: Some(seconds), ..house(level) }
}

const fn hobbled(level: Level, handicap: Handicap) -> Team {
    Team { handicap: Some(handicap), ..house(level) }
}

/// One row of the proof.
pub struct Check {
    /// Its name.
    pub name: &'static str,
    /// The main axis of the games that it applies to, if not all.
    axis: Option<&'static str>,
    teams: [Team; 2],
    /// Where the first team's score must lie.
    pub band: [f64; 2],
}

const fn check(name: &'static str, axis: Option<&'static str>, teams: [Team; 2], band: [f64; 2]) -> Check {
    Check { name, axis, teams, band }
}

const SIDES: &str = "sides";

const CHECKS: &[Check] = &[
    // A step of 300 points predicts 84%.
    check("good_v_naive", None, [house(Good), house(Naive)], [0.78, 0.90]),
    check("great_v_good", None, [house(Great), house(Good)], [0.78, 0.90]),
    check("great_v_naive", None, [house(Great), house(Naive)], [0.93, 1.0]),
    check(SIDES, None, [house(Good), house(Good)], [0.45, 0.55]),
    check("blind", None, [Team { reaction: Some(2.0), ..hobbled(Good, Handicap::Blind) }, house(Good)], [0.0, 0.15]),
    check("newcomer", None, [paced(Good, 12.0), house(Naive)], [0.60, 1.0]),
    check("latency", Some("speed"), [paced(Good, 4.0), paced(Good, 10.0)], [0.90, 1.0]),
    check("spam", Some("speed"), [paced(Good, 0.5), paced(Good, 2.0)], [0.0, 0.65]),
    check("latency", Some("smart"), [paced(Good, 4.0), paced(Good, 10.0)], [0.0, 0.60]),
    check("brains", Some("smart"), [paced(Great, 30.0), paced(Naive, 1.0)], [0.90, 1.0]),
    check("radio", Some("teamwork"), [house(Good), hobbled(Good, Handicap::Muted)], [0.85, 1.0]),
    check("passenger", Some("teamwork"), [hobbled(Great, Handicap::Passenger), house(Good)], [0.0, 0.10]),
];

/// A check's result.
#[derive(Debug, Serialize)]
pub struct Measured {
    /// The game.
    pub game: &'static str,
    /// The check.
    pub check: &'static str,
    /// The first team's mean score, from 0 to 1.
    pub score: f64,
    /// The low end of its 99% interval.
    pub low: f64,
    /// The high end.
    pub high: f64,
    /// The share of draws.
    pub draws: f64,
    /// Where the score must lie.
    pub band: [f64; 2],
    /// Whether the interval reaches the band.
    pub ok: bool,
}

/// The checks that a game must pass.
pub fn checks(game: &GameInfo) -> impl Iterator<Item = &'static Check> {
    let main_axis = game.axes.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(axis, _)| axis);
    CHECKS.iter().filter(move |check| check.axis.is_none() || check.axis == main_axis)
}

impl Check {
    /// Plays each seed twice, sides swapped, on `threads` threads. The result does not depend on how many.
    pub fn measure(&self, kind: GameKind, family: &'static Family, seeds: Range<u64>, threads: usize) -> Measured {
        let share = |thread| {
            let seeds = seeds.clone().skip(thread).step_by(threads);
            move || seeds.flat_map(|seed| [0, 1].map(|side| self.play(kind, family, seed, side))).collect::<Vec<f64>>()
        };
        let scores: Vec<f64> = std::thread::scope(|scope| {
            let running: Vec<_> = (0..threads).map(|thread| scope.spawn(share(thread))).collect();
            running.into_iter().flat_map(|thread| thread.join().expect("an offline match does not panic")).collect()
        });
        let played = scores.len() as f64;
        let score = scores.iter().sum::<f64>() / played;
        let draws = scores.iter().filter(|&&score| score == 0.5).count() as f64 / played;
        // The two matches of a seed are not independent, so they count as one.
        let [low, high] = wilson(score, played / 2.0);
        let few_draws = self.name != SIDES || wilson(draws, played / 2.0)[0] < MOST_DRAWS;
        let ok = high >= self.band[0] && low <= self.band[1] && few_draws;
        Measured { game: kind.info.id, check: self.name, score, low, high, draws, band: self.band, ok }
    }

    /// The first team's score from `side`; for `sides`, the first side's.
    fn play(&self, kind: GameKind, family: &'static Family, seed: u64, side: usize) -> f64 {
        let seats = kind.info.seats;
        let driver = |seat: usize| {
            let team = self.teams[usize::from(seats[seat].side != side)];
            let noise = Seed::numbered(!seed).dice(&format!("seat {seat} with the first team on side {side}"));
            // The passenger takes each role in turn.
            let place = seats[..seat].iter().filter(|mate| mate.side == seats[seat].side).count() as u64;
            let handicap = team.handicap.filter(|&handicap| handicap != Handicap::Passenger || place == seed % 2);
            Driver::new(family, team.level, seat, noise)
                .with_reaction(team.reaction.map_or(family.reaction(team.level), ticks))
                .with_handicap(handicap)
        };
        let ended =
            play_offline(kind, &Seed::numbered(seed), &mut (0..seats.len()).map(driver).collect::<Vec<_>>(), |_| {});
        let scored = seats.iter().position(|seat| seat.side == if self.name == SIDES { 0 } else { side });
        ended.outcome().zip(scored).map_or(0.0, |(outcome, seat)| outcome.scores[seat])
    }
}

/// Wilson's interval for a share of `n` trials.
fn wilson(share: f64, n: f64) -> [f64; 2] {
    let spread = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt();
    [-spread, spread].map(|offset| ((share + Z * Z / (2.0 * n) + offset) / (1.0 + Z * Z / n)).clamp(0.0, 1.0))
}
