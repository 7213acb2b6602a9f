//! The five kinds of experiment, and Pools.

use super::model::Model;
use super::owner::{Owner, list, number};
use crate::rig::text;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const THREE: &str = "['bot:great', 'bot:good', 'bot:naive']";

/// The result, and each match's first seat, last seat and seed.
fn run(owner: &Owner, file: &str) -> (Value, Vec<[String; 3]>) {
    owner.write("experiment.toml", file);
    let result = owner.json("experiment experiment.toml");
    let facts = |played: &Value| {
        let seats = list(&played["spec"]["seats"]);
        [&seats[0]["plays"], &seats[seats.len() - 1]["plays"], &played["spec"]["seed"]].map(text)
    };
    let matches = owner.matches(&result["run"]).iter().map(facts).collect();
    (result, matches)
}

fn seeds(matches: &[[String; 3]]) -> BTreeSet<&String> {
    matches.iter().map(|[.., seed]| seed).collect()
}

fn meetings(matches: &[[String; 3]], first: &str, second: &str) -> usize {
    matches.iter().filter(|[a, b, _]| a == first && b == second).count()
}

#[test]
fn a_round_robin_ranks_the_house_with_intervals() {
    let (result, matches) =
        run(&Owner::new(), &format!("kind = 'round_robin'\ngame = 'chess'\nplayers = {THREE}\nmatches = 6\nseed = 1"));
    assert_eq!((matches.len(), seeds(&matches).len()), (18, 18));
    assert_eq!([meetings(&matches, "bot:good", "bot:naive"), meetings(&matches, "bot:naive", "bot:good")], [3, 3]);
    let standings = list(&result["standings"]);
    assert_eq!(
        Vec::from_iter(standings.iter().map(|line| text(&line["player"]))),
        ["bot:great", "bot:good", "bot:naive"]
    );
    for line in standings {
        assert_eq!(list(&line["record"]).iter().map(number).sum::<f64>(), 12.0);
        assert!(
            number(&line["bounds"][0]) < number(&line["rating"]["mean"])
                && number(&line["score"]["low"]) < number(&line["score"]["high"])
        );
    }
}

#[test]
fn in_a_gauntlet_only_the_first_player_meets_everyone() {
    let (_, matches) =
        run(&Owner::new(), &format!("kind = 'gauntlet'\ngame = 'holdem'\nplayers = {THREE}\nmatches = 2"));
    assert!(matches.len() == 4 && matches.iter().all(|played| played.contains(&"bot:great".into())), "{matches:?}");
}

#[test]
fn in_a_duplicate_every_pairing_plays_the_same_seeds_from_both_sides() {
    let (_, matches) =
        run(&Owner::new(), &format!("kind = 'duplicate'\ngame = 'holdem'\nplayers = {THREE}\nmatches = 4"));
    assert_eq!((matches.len(), BTreeSet::from_iter(&matches).len(), seeds(&matches).len()), (12, 12, 2));
}

#[test]
fn a_benchmark_has_the_same_seeds_whoever_runs_it() {
    let file = |player| format!("kind = 'benchmark'\ngame = 'relay'\nplayers = ['{player}']\nmatches = 2");
    let ((_, quick), (_, good)) =
        (run(&Owner::new(), &file("bot:good+reaction=3")), run(&Owner::new(), &file("bot:good")));
    assert_eq!((quick.len(), good.len(), seeds(&quick)), (6, 4, seeds(&good)));
}

#[test]
fn a_swiss_pairs_like_with_like_and_nobody_twice() {
    for (count, rounds, pairings) in [(4, 2, 4), (5, 3, 6), (8, 4, 16)] {
        let players: Vec<String> = (0..count)
            .map(|n| format!("bot:{}+reaction={}", ["good", "naive"][usize::from(n % 2 == 1)], 1 + n))
            .collect();
        let file = format!(
            "kind = 'swiss'\ngame = 'chess'\nplayers = {players:?}\nmatches = 1\nrounds = {rounds}\nseed = 1\nparallel = 1"
        );
        let (result, matches) = run(&Owner::new(), &file);
        assert_eq!((matches.len(), list(&result["pairings"]).len()), (pairings, pairings), "{matches:?}");
        assert!(
            list(&result["standings"])
                .iter()
                .all(|line| list(&line["record"]).iter().map(number).sum::<f64>() >= f64::from(rounds - 1))
        );
        // The winners of the first round meet in the second.
        assert!(count != 4 || matches[2][..2].iter().all(|player| player.starts_with("bot:good")), "{matches:?}");
    }
}

#[test]
fn a_partner_takes_the_other_role_on_both_sides_and_is_not_rated() {
    let owner = Owner::new();
    let file = "kind = 'gauntlet'\ngame = 'relay'\nplayers = ['bot:great', 'bot:naive']\nmatches = 1\npartner = 'bot:good'\nrole = 'Catcher'";
    let (result, _) = run(&owner, file);
    let seats = owner.matches(&result["run"]).remove(0)["spec"]["seats"].take();
    for (seat, info) in list(&seats).iter().zip(games::GAMES.find("relay").unwrap().1.info.seats) {
        assert_eq!(
            seat["plays"],
            if info.role == "catcher" { ["bot:great", "bot:naive"][info.side] } else { "bot:good" }
        );
    }
    assert_eq!(list(&result["standings"]).len(), 2);
}

#[test]
fn an_agent_with_an_oracle_is_rated_only_in_a_pool_that_admits_one() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    owner.write("assisted.toml", "harness = 'deliberate'\nmodel = 'mock'\naccess = ['engine_eval']");
    let file = "kind = 'gauntlet'\ngame = 'chess'\nplayers = ['assisted.toml', 'bot:good']\nmatches = 1\nlimits = { calls = 1 }\n";
    run(&owner, file);
    assert_eq!(owner.json("ratings --game chess")["standings"], json!([]));

    for (pool, because) in [
        ("name = 'lockstep'", "line 6: the pool lockstep does not admit assisted, who may call engine_eval"),
        ("name = 'few'\nkinds = ['version']\nanalyzers = ['engine_eval']", "does not admit bot:good"),
        ("name = 'few'\ngames = ['heft']", "does not admit chess"),
    ] {
        owner.write("experiment.toml", format!("{file}[pool]\n{pool}"));
        owner.refused("experiment experiment.toml", because);
    }
    run(&owner, &format!("{file}[pool]\nname = 'assisted'\nanalyzers = ['engine_eval']"));
    run(&owner, &format!("{file}[pool]\nname = 'assisted'"));
    assert_eq!(owner.json("ratings --game chess --pool assisted")["standings"][1]["record"], json!([0, 0, 2]));
    owner.write("experiment.toml", format!("{file}[pool]\nname = 'assisted'\nanalyzers = ['engine_eval', 'drop']"));
    owner.refused("experiment experiment.toml", "with other rules");
}

#[test]
fn a_player_who_is_also_the_partner_is_rated_like_any_other() {
    let file = format!("kind = 'round_robin'\ngame = 'relay'\nplayers = {THREE}\nmatches = 2\npartner = 'bot:good'");
    let (result, _) = run(&Owner::new(), &file);
    let played = list(&result["standings"]).iter().map(|line| list(&line["record"]).iter().map(number).sum::<f64>());
    assert_eq!(Vec::from_iter(played), [4.0; 3]);
}

#[test]
fn bots_that_play_a_seed_again_do_not_make_a_rating_surer() {
    let (owner, file) = (Owner::new(), "kind = 'benchmark'\ngame = 'holdem'\nplayers = ['bot:good']\nmatches = 2");
    let [once, twice] = [(); 2].map(|()| (run(&owner, file), owner.json("ratings --game holdem")).1);
    assert_eq!((list(&once["standings"]).len(), &once), (3, &twice));
}

#[test]
fn a_pools_ratings_do_not_depend_on_the_order_in_which_its_matches_ended() {
    let ratings = |seeds: [u32; 6]| {
        let owner = Owner::new();
        for seed in seeds {
            let players = ["bot:good bot:naive", "bot:naive bot:great", "bot:great bot:good"][seed as usize % 3];
            owner.json(&format!("match {players} --game holdem --seed {seed}"));
        }
        owner.json("ratings --game holdem")
    };
    let (forwards, backwards) = (ratings([1, 2, 3, 4, 5, 6]), ratings([6, 5, 4, 3, 2, 1]));
    assert_eq!((list(&forwards["standings"]).len(), &forwards), (3, &backwards));
}

#[test]
fn a_match_that_was_left_unfinished_does_not_keep_its_repeat_from_being_rated() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    let words = "match agent.toml bot:good --game holdem --seed 1 --match-calls 2";
    assert_eq!(owner.json(&format!("{words} --max-calls 1"))["status"], "stopped");
    assert_eq!(owner.json(&format!("{words} --fresh"))["status"], "finished");
    assert_eq!(list(&owner.json("ratings --game holdem")["standings"]).len(), 2);
}
