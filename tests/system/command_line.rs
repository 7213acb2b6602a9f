//! The commands, as a newcomer meets them.

use crate::rig::{Arena, Shape, free_port, run, text};
use engine::Replay;
use serde_json::{Value, json};
use std::os::unix::fs::PermissionsExt;

pub async fn fails(args: &[&str], words: &str) {
    let (code, printed) = run(args).await;
    assert!(code == 1 && printed.contains(words) && printed.lines().count() == 1, "exit {code}: {printed}");
}

#[tokio::test]
async fn a_busy_port_or_an_unusable_folder_gets_a_plain_message() {
    let arena = Arena::start(Shape::Single, &[]).await;
    let (folder, other) = (arena.cluster.database.folder.path(), tempfile::tempdir().unwrap());
    let [used, other, under_a_file] = [folder.into(), other.path().into(), folder.join("lock/data")]
        .map(|path: std::path::PathBuf| path.display().to_string());
    let (busy, free) = (arena.base.replace("http://", ""), format!("127.0.0.1:{}", free_port()));
    fails(&["up", "--listen", &busy, "--data", &other], "already in use").await;
    fails(&["up", "--listen", "8080", "--data", &other], "takes a host and a port").await;
    fails(&["up", "--listen", &free, "--data", &used], "another arena is using the data folder").await;
    fails(&["up", "--listen", &free, "--data", &under_a_file], "cannot write to the data folder").await;
    std::fs::write(format!("{other}/arena.sqlite"), "not a database, but somebody's file".repeat(99)).unwrap();
    fails(&["up", "--listen", &free, "--data", &other], "not a database").await;

    assert!(arena.roles[0].log().contains(&format!("PROVING GROUND is up at {}", arena.base)));
    for file in ["secret", "admin-key", "arena.sqlite", "arena.sqlite-wal"] {
        assert_eq!(folder.join(file).metadata().unwrap().permissions().mode() & 0o077, 0, "others can read {file}");
    }
    assert_eq!(run(&["admin", "log", "--server", &arena.base, "--data", &used]).await, (0, String::new()));
}

#[tokio::test]
async fn a_role_with_bad_settings_says_which() {
    let services = ["--database-url", "postgres://127.0.0.1:1/x", "--redis-url", "redis://127.0.0.1:1"];
    fails(&[&["gateway", "--cluster-secret", "short"], &services[..]].concat(), "at least 16 characters").await;
    fails(&["migrate", "--database-url", "sqlite:arena.db"], "postgres://").await;
}

#[tokio::test]
async fn verify_accepts_a_replay_however_it_was_saved_and_rejects_any_change() {
    let arena = Arena::start(Shape::Single, &[]).await;
    let seat =
        arena.player("ann").await.claim(json!({"game": "rush", "opponent": "house:good", "clock": "lockstep"})).await;
    seat.live().await;
    seat.act(json!({"id": "a", "orders": [{"do": "goto", "x": 0.5, "y": 0}, {"do": "wait", "seconds": 600}]}))
        .await
        .ok();
    let replay = seat.replay().await;
    let file = arena.cluster.database.folder.path().join("replay.json").display().to_string();

    let pretty = serde_json::to_string_pretty(&replay).unwrap();
    for saved in [replay.to_string(), format!("\u{FEFF}{}\r\n", pretty.replace('\n', "\r\n"))] {
        std::fs::write(&file, saved).unwrap();
        let (code, printed) = run(&["verify", &file]).await;
        assert!(code == 0 && printed.contains(&text(&replay["hash"])), "{printed}");
    }

    let order = replay["log"].as_array().unwrap().iter().position(|entry| entry["id"] == "a").unwrap();
    let order = format!("/log/{order}/orders/0/x");
    let last = format!("/log/{}/tick", replay["log"].as_array().unwrap().len() - 1);
    for (field, value, when_rehashed) in [
        (order.as_str(), json!(-3), "differs from the log's checksum"),
        ("/seed", json!("00".repeat(32)), "seed hash"),
        ("/result/totals/0", json!(1e6), "does not lead to its result"),
        ("/spec/game", json!("game:rush@0.0.1"), "Release 0."),
        (last.as_str(), json!(1_000_000_000), "the match is at tick"),
    ] {
        let mut changed = replay.clone();
        *changed.pointer_mut(field).unwrap() = value;
        std::fs::write(&file, changed.to_string()).unwrap();
        fails(&["verify", &file], "do not match its hash").await;
        changed["hash"] = Value::from(serde_json::from_value::<Replay>(changed.clone()).unwrap().content_hash());
        std::fs::write(&file, changed.to_string()).unwrap();
        fails(&["verify", &file], when_rehashed).await;
    }
    std::fs::write(&file, r#"{"error":"too_early","message":"Not yet."}"#).unwrap();
    fails(&["verify", &file], "the arena's refusal").await;
    fails(&["verify", "/no/such/file"], "cannot read").await;
}

#[tokio::test]
async fn a_small_calibration_reaches_every_band() {
    let (code, printed) = run(&["calibrate", "--json", "--seeds", "6", "--first-seed", "700000"]).await;
    assert_eq!(code, 0, "{printed}");
    let rows: Vec<Value> = serde_json::from_str(&printed).unwrap();
    assert_eq!(rows.len(), 8 * games::GAMES.iter().count());
    assert!(
        rows.iter()
            .all(|row| row["low"].as_f64() <= row["score"].as_f64() && row["score"].as_f64() <= row["high"].as_f64())
    );
}

/// Its figures are not judged here: a test machine is busy, and its build is not a release.
#[tokio::test]
async fn the_benchmark_plays_real_matches_and_prints_its_rows_as_json() {
    let flags = "bench --json --only capacity --matches 6 --ramp 1 --seconds 3".split(' ');
    let output = tokio::process::Command::from(crate::rig::binary()).args(flags).output().await.unwrap();
    let rows: Vec<Value> = serde_json::from_slice(&output.stdout).unwrap();
    let fields = ["name", "ok", "ours", "peer", "ratio", "target", "unit"];
    assert!(rows.iter().all(|row| fields.iter().all(|field| row.get(field).is_some())));
    assert!(rows[0]["name"] == "capacity, 6 matches: live" && rows[0]["ours"].as_f64().unwrap() > 0.0, "{}", rows[0]);
    assert_eq!(output.status.success(), rows.iter().all(|row| row["ok"] == true));
}
