//! Each layer depends only on those before it.

use serde_json::Value;
use std::path::Path;
use std::process::Command;

const LAYERS: &[&[&str]] = &[
    &["engine", "ratings", "telemetry", "site", "program"],
    &["games", "protocol"],
    &["bots", "store", "link", "bus", "client"],
    &["judge"],
    &["lobby", "floor"],
    &["gateway", "match-worker", "rating-worker", "house-bots"],
    &["lab-files", "lab-stats", "lab-store"],
    &["lab-games"],
    &["lab-model", "lab-oracles"],
    &["lab-runs"],
    &["lab-agent"],
    &["lab-match"],
    &["lab-analysis"],
    &["lab-data"],
    &["lab-learning"],
    &["lab-arena"],
    &["tools"],
    &["lab-web"],
    &["lab-cli"],
    &["proving-ground", "fuzz"],
];

/// These do no I/O and read no clock.
const PURE: [&str; 5] = ["engine", "ratings", "games", "bots", "lab-games"];

/// Each workspace crate, and the crates that its own code depends on.
fn crates() -> Vec<(String, Vec<String>)> {
    let metadata = Command::new(env!("CARGO"))
        .args(["metadata", "--no-deps", "--offline", "--format-version=1"])
        .output()
        .unwrap();
    let metadata: Value = serde_json::from_slice(&metadata.stdout).unwrap();
    let name = |of: &Value| crate::rig::text(&of["name"]);
    let used = |package: &Value| {
        package["dependencies"].as_array().unwrap().iter().filter(|used| used["kind"] != "dev").map(name).collect()
    };
    metadata["packages"].as_array().unwrap().iter().map(|package| (name(package), used(package))).collect()
}

pub fn sources(folder: &Path) -> Vec<std::path::PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn no_crate_depends_on_its_own_layer_or_a_later_one() {
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    for (name, used) in crates() {
        let own = layer(&name).unwrap_or_else(|| panic!("{name} is in no layer"));
        for other in &used {
            assert!(layer(other).is_none_or(|theirs| theirs < own), "{name} may not depend on {other}");
            assert!(other != "sqlx" || name == "store", "SQL belongs in the store, not in {name}");
            assert!(other != "rusqlite" || name == "lab-store", "the lab's SQL belongs in its store, not in {name}");
            assert!(
                !(PURE.contains(&name.as_str()) && ["tokio", "getrandom"].contains(&other.as_str())),
                "{name} must stay pure"
            );
        }
    }
}

#[test]
fn the_lab_and_the_servers_share_nothing_that_runs_an_arena_or_an_agent() {
    const SERVERS: [&str; 8] =
        ["gateway", "match-worker", "rating-worker", "house-bots", "lobby", "store", "link", "bus"];
    for (name, used) in crates().into_iter().filter(|(name, _)| name != "proving-ground") {
        let is_server_side = SERVERS.contains(&name.as_str());
        for other in used {
            assert!(!(is_server_side && other.starts_with("lab-")), "{name} may not depend on {other}");
            // The lab's commands use the tools, so those may not reach a server's code either.
            let is_owner_side = name.starts_with("lab-") || name == "tools";
            assert!(!(is_owner_side && SERVERS.contains(&other.as_str())), "{name} may not depend on {other}");
        }
    }
}

#[test]
fn the_pure_crates_do_no_io_and_read_no_clock() {
    let banned =
        ["std::fs", "std::net", "std::env", "std::process", "std::io", "Instant", "SystemTime", "::now()", "println!"];
    let folder = |name: &str| name.strip_prefix("lab-").map_or(format!("crates/{name}"), |name| format!("lab/{name}"));
    for file in PURE.iter().flat_map(|name| sources(&Path::new(&folder(name)).join("src"))) {
        // The macro in this file expands in a game's tests, where it reads the recorded playthrough.
        if !file.ends_with("conformance/mod.rs") {
            let source = std::fs::read_to_string(&file).unwrap();
            assert_eq!(banned.iter().find(|word| source.contains(**word)), None, "in {}", file.display());
        }
    }
}

#[test]
fn every_game_has_its_bots_and_known_axes() {
    for kind in games::GAMES.iter() {
        assert!(bots::family(kind.info.id).is_some(), "{} has no bots", kind.info.id);
        assert!(!kind.info.axes.is_empty() && kind.info.axes.iter().all(|(axis, _)| ratings::AXES.contains(axis)));
    }
}
