//! Every game's conformance, and the tests of its own rules.

mod heft_rules;
mod rally_rules;
mod relay_rules;
mod rush_rules;
mod sluice_rules;
mod span_rules;
mod table;

use std::path::Path;

engine::conformance!(heft, games::heft::Heft);
engine::conformance!(rally, games::rally::Rally);
engine::conformance!(relay, games::relay::Relay);
engine::conformance!(rush, games::rush::Rush);
engine::conformance!(sluice, games::sluice::Sluice);
engine::conformance!(span, games::span::Span);

#[test]
fn every_game_has_a_playthrough_a_renderer_and_a_page() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let index = std::fs::read_to_string(root.join("docs/games.md")).unwrap();
    for id in games::GAMES.iter().map(|kind| kind.info.id) {
        for file in [
            format!("crates/games/tests/playthroughs/{id}.json"),
            format!("crates/site/assets/games/{id}/renderer.js"),
            format!("docs/games/{id}.md"),
        ] {
            assert!(root.join(&file).exists(), "{file} is missing: see CONTRIBUTING.md");
        }
        assert!(index.contains(&format!("(games/{id}.md)")), "docs/games.md has no row for {id}");
    }
}
