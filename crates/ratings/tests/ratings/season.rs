//! Simulated seasons of harnesses whose true strengths are known. Run with `--nocapture` for the figures.

use crate::{day, result};
use engine::{Dice, Seed};
use jiff::Timestamp;
use ratings::caps::{Cap, HOUSE, PAIRING, cooldown_ends};
use ratings::{Level, Rating, Standings, Status, game_placing, rate};
use std::collections::HashMap;

/// The fold behind the lobby's caps.
struct Season {
    dice: Dice,
    standings: Standings,
    truth: HashMap<String, f64>,
    paired: HashMap<(String, String), Vec<Timestamp>>,
}

fn owner(name: &str) -> &str {
    name.split(['/', ':']).next().unwrap()
}

fn harness(name: &str) -> &str {
    name.rsplit('/').next().unwrap()
}

impl Season {
    fn new(seed: u64) -> Self {
        let truth = Level::ALL.map(|level| (level.harness(), level.anchor())).into();
        Self { dice: Seed::numbered(seed).dice("season"), standings: Standings::new(), truth, paired: HashMap::new() }
    }

    fn r(&self, name: &str) -> f64 {
        self.standings.get(harness(name)).map_or(Rating::NEW.r, |standing| standing.rating.r)
    }

    fn status(&self, name: &str, days: f64) -> Option<Status> {
        self.standings.get(harness(name)).map(|standing| game_placing(standing, day(days)).status)
    }

    fn honest_score(&mut self, a: &str, b: &str) -> f64 {
        f64::from(self.dice.chance(1.0 / (1.0 + 10f64.powf((self.truth[b] - self.truth[a]) / 400.0))))
    }

    /// Rates a match unless the arena would not.
    fn enter(&mut self, days: f64, a: &str, b: &str, score: f64) {
        let cap: Cap = if owner(b) == "house" { HOUSE } else { PAIRING };
        let keys: Vec<_> = [(a, b), (b, a)]
            .iter()
            .filter(|(me, _)| owner(me) != "house")
            .map(|(me, rival)| (me.to_string(), owner(rival).into()))
            .collect();
        let capped =
            keys.iter().any(|key| self.paired.get(key).is_some_and(|paired| cap.lifts_at(paired, day(days)).is_some()));
        if !capped && owner(a) != owner(b) {
            keys.into_iter().for_each(|key| self.paired.entry(key).or_default().push(day(days)));
            rate(&mut self.standings, &result(days, &[a], &[b], score));
        }
    }

    fn play(&mut self, days: f64, a: &str, b: &str) {
        let score = self.honest_score(a, b);
        self.enter(days, a, b, score);
    }

    /// The nearest in rating of the few who happen to be waiting.
    fn opponent(&mut self, me: &str, field: &[String]) -> String {
        let waiting: Vec<&String> = (0..3).map(|_| self.dice.pick(field).unwrap()).collect();
        waiting
            .into_iter()
            .min_by(|a, b| (self.r(a) - self.r(me)).abs().total_cmp(&(self.r(b) - self.r(me)).abs()))
            .unwrap()
            .clone()
    }
}

#[test]
fn a_season_finds_the_true_order_and_gives_no_number_to_farmers() {
    const DAYS: u32 = 60;
    const TWINS: usize = 10;
    let mut season = Season::new(1);
    let field: Vec<String> = (0..200).map(|n| format!("owner{}/h{n}", n / 2)).collect();
    for name in &field {
        let strength = 1500.0 + 200.0 * (0..12).map(|_| season.dice.unit() - 0.5).sum::<f64>();
        season.truth.insert(name.clone(), strength);
    }
    // Each kind of cheat is as strong as its honest twins, and plays the field as often.
    let group = |kind: &str| (0..TWINS).map(|n| format!("{kind}{n}")).collect::<Vec<_>>();
    let (honest, colluders, dodgers) = (group("honest"), group("colluder"), group("dodger"));
    season.truth.extend([&honest, &colluders, &dodgers].into_iter().flatten().map(|name| (name.clone(), 1500.0)));
    let mut strikes = vec![Vec::new(); TWINS];

    for slot in 0..DAYS * 4 {
        let now = f64::from(slot) / 4.0;
        for me in field.iter().skip(slot as usize % 2).step_by(2).chain(&honest).chain(&colluders) {
            let rival = season.opponent(me, &field);
            season.play(now, me, &rival);
        }
        season.enter(now, "farmer", "house:great", 1.0);
        season.enter(now, "selfish/main", "selfish/feeder", 1.0);
        for (n, dodger) in dodgers.iter().enumerate() {
            season.enter(now, &colluders[n], &format!("friend{n}/fresh{n}-{}", slot % 20), 1.0);
            // It is granted the foresight to idle through half of the matches that it would lose.
            if cooldown_ends(&strikes[n], day(now)).is_none() {
                let rival = season.opponent(dodger, &field);
                match season.honest_score(dodger, &rival) {
                    0.0 if season.dice.chance(0.5) => strikes[n].push(day(now)),
                    score => season.enter(now, dodger, &rival, score),
                }
            }
        }
    }

    let end = f64::from(DAYS);
    let pairs = || {
        field
            .iter()
            .flat_map(|a| field.iter().map(move |b| (a, b)))
            .filter(|(a, b)| season.truth[*a] > season.truth[*b])
    };
    let in_order = pairs().filter(|(a, b)| season.r(a) > season.r(b)).count() as f64 / pairs().count() as f64;
    let mean = |names: &[String]| names.iter().map(|name| season.r(name)).sum::<f64>() / names.len() as f64;
    let (collusion, dodging) = (mean(&colluders) - mean(&honest), mean(&dodgers) - mean(&honest));
    println!(
        "pairs in true order {in_order:.3}; a colluding pair gains {collusion:.0}; a loss-dodger gains {dodging:.0}"
    );
    assert!(in_order > 0.9);
    assert!(field.iter().all(|name| season.status(name, end) == Some(Status::Listed)));
    assert_eq!((season.status("farmer", end), season.r("farmer")), (Some(Status::HouseOnly), 1900.0));
    assert_eq!(season.status("selfish/main", end), None);
    assert!(collusion < 200.0 && dodging < 200.0);
}

#[test]
fn in_a_first_week_with_three_owners_everyone_gets_a_number() {
    let mut taken: Vec<u32> = (0..200)
        .flat_map(|seed| {
            let (mut season, names) = (Season::new(seed), ["ann", "bob", "cy"]);
            season.truth.extend(names.into_iter().map(String::from).zip([1350.0, 1500.0, 1650.0]));
            let mut numbered = HashMap::new();
            // Each day, each owner plays both others twice and the house once.
            for slot in 0..14 {
                let now = f64::from(slot) / 2.0;
                for (n, me) in names.into_iter().enumerate() {
                    season.play(now, me, names[(n + 1) % 3]);
                    if slot % 2 == 0 {
                        season.play(now, me, &Level::nearest(season.r(me)).harness());
                    }
                    for name in names.into_iter().filter(|name| season.status(name, now) == Some(Status::Listed)) {
                        numbered.entry(name).or_insert(season.standings[name].matches);
                    }
                }
            }
            assert_eq!(numbered.len(), 3, "on seed {seed}, someone had no number after a week");
            numbered.into_values()
        })
        .collect();
    taken.sort();
    println!(
        "rated matches to a number: fewest {}, median {}, most {}",
        taken[0],
        taken[taken.len() / 2],
        taken[taken.len() - 1]
    );
}
