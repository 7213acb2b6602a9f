//! Games by name.

use lab_games::{all, find};

#[test]
fn every_game_has_bots_and_motifs() {
    let ids: Vec<&str> = all().map(|game| game.kind.info.id).collect();
    assert_eq!(ids, games::GAMES.iter().map(|kind| kind.info.id).chain(["chess", "holdem"]).collect::<Vec<_>>());
    for game in all() {
        assert_eq!(game.bots.game.id, game.kind.info.id);
        assert!((5..=8).contains(&game.bots.motifs.len()));
        assert_eq!(game.has_secrets, game.kind.info.id != "chess");
    }
}

#[test]
fn a_game_is_found_by_its_name_or_its_ref() {
    for name in ["chess", "CHESS", "game:chess", "game:chess@1.0.0", "chess@1.0.0"] {
        assert_eq!(find(name).unwrap().kind.info.id, "chess");
    }
    for name in ["go", "", "game:chess@0.9.0", "match:chess", "game:chess/step/1"] {
        let error = find(name).err().unwrap().to_string();
        assert!(
            error.contains(&format!("{name:?}")) && error.contains("game:chess@1.0.0, game:holdem@1.0.0"),
            "{error}"
        );
    }
}
