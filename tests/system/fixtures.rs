//! What earlier releases stored, in `tests/fixtures`, opens whole; and what a later one stored is refused and left alone.

use crate::rig::{Api, Arena, Cluster, Database, Player, Redis, Seat, Shape, binary, free_port, run, text};
use serde_json::{Value, json};
use sqlx::{Connection, Executor, SqliteConnection};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const RELEASES: [&str; 1] = ["0.1.0"];

/// A copy of one of a release's folders, with its files unpacked.
fn unpack(release: &str, fixture: &str) -> TempDir {
    let copy = TempDir::new().unwrap();
    for file in files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(release).join(fixture)) {
        let (name, bytes) = (file.file_name().unwrap().to_str().unwrap(), fs::read(&file).unwrap());
        match name.strip_suffix(".gz") {
            Some(name) => fs::write(copy.path().join(name), store::gunzip(&bytes).unwrap()).unwrap(),
            None => fs::write(copy.path().join(name), bytes).unwrap(),
        }
    }
    copy
}

fn files(folder: &Path) -> Vec<PathBuf> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn shown(path: &Path) -> &str {
    path.to_str().unwrap()
}

/// The JSON values in a file, one after another.
fn values(file: &Path) -> Vec<Value> {
    serde_json::Deserializer::from_slice(&fs::read(file).unwrap()).into_iter::<Value>().map(Result::unwrap).collect()
}

/// All that was there is there. A later release may say more about it.
fn assert_holds(found: &Value, expected: &Value, place: &str) {
    match (found, expected) {
        (Value::Object(_), Value::Object(fields)) => {
            for (name, field) in fields {
                assert_holds(&found[name], field, &format!("{place} .{name}"));
            }
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            for (index, item) in items.iter().enumerate() {
                assert_holds(&found[index], item, &format!("{place} [{index}]"));
            }
        }
        _ => assert_eq!(found, expected, "{place}"),
    }
}

const BY_INVITATION: (&str, &str) = ("SIGNUP", "invite");

/// Every page reads as it did, all that its users hold still works, and its match in play goes on to be rated.
async fn is_whole(arena: &Arena, fixture: &Path) {
    for page in values(&fixture.join("pages.jsonl")) {
        let path = text(&page["path"]);
        assert_holds(&arena.send("GET", &path, page["key"].as_str(), "").await.ok(), &page["holds"], &path);
    }
    arena.audit().await;

    let held = values(&fixture.join("held.json")).remove(0);
    arena.send("GET", "/api/owners/me", held["banned_key"].as_str(), "").await.refused(403, "forbidden", "banned");
    arena.post("/api/owners", None, json!({"name": "dee", "invite": held["invite"]})).await.ok();
    let seats = [0, 1].map(|seat| Seat::of(arena, held["seats"][seat].clone()));
    Seat::kick_off(&seats).await;
    assert_eq!(seats[0].act(held["call"].clone()).await.ok()["receipt"]["tick"], held["tick"]);
    seats[1].resign().await;
    assert_eq!(arena.match_when(&seats[0].match_id, "finished").await["rated"], true);

    let [ann, bob] = ["ann", "bob"].map(|name| {
        let keys = &held["players"][name];
        Player {
            api: Api::clone(arena),
            name: name.into(),
            owner_key: text(&keys["owner_key"]),
            key: text(&keys["key"]),
        }
    });
    assert_eq!(ann.beat(&bob, "heft").await["rated"], true);
    arena.audit().await;
}

#[tokio::test]
async fn an_earlier_arena_opens_whole() {
    for release in RELEASES {
        let folder = unpack(release, "arena");
        let database = Database { url: format!("sqlite:{}/arena.sqlite", shown(folder.path())), folder };
        let arena = Arena::start_in(Cluster::new(database, &Redis::shared_url(), &[BY_INVITATION])).await;
        is_whole(&arena, arena.cluster.database.folder.path()).await;
    }
}

#[tokio::test]
async fn an_earlier_arena_moves_to_postgres_whole() {
    for release in RELEASES {
        let (folder, target) = (unpack(release, "arena"), Database::new(Shape::Cluster).await);
        let (code, printed) = run(&["move", "--data", shown(folder.path()), "--database-url", &target.url]).await;
        assert_eq!(code, 0, "{printed}");
        let [secret, admin_key] =
            ["secret", "admin-key"].map(|key| fs::read_to_string(folder.path().join(key)).unwrap());
        let options = [BY_INVITATION, ("CLUSTER_SECRET", secret.trim()), ("ADMIN_KEY", admin_key.trim())];
        is_whole(&Arena::start_in(Cluster::new(target, &Redis::shared_url(), &options)).await, folder.path()).await;
    }
}

#[test]
fn an_earlier_lab_opens_whole() {
    for release in RELEASES {
        let lab = unpack(release, "lab");
        // Nothing listens there, so whatever the model once answered can come only from the lab's own file.
        let model =
            format!("[models.pupil]\nurl = 'http://127.0.0.1:{}/v1'\nmax_tokens = 200\nretries = 0", free_port());
        fs::write(lab.path().join("models.toml"), model).unwrap();
        for asked in values(&lab.path().join("commands.jsonl")) {
            let words = text(&asked["command"]);
            let output = binary()
                .arg("lab")
                .args(words.split(' '))
                .args(["--json", "--data", shown(lab.path())])
                .output()
                .unwrap();
            assert!(output.status.success(), "{words}: {}", String::from_utf8_lossy(&output.stderr));
            assert_holds(&serde_json::from_slice::<Value>(&output.stdout).unwrap(), &asked["holds"], &words);
        }
    }
}

#[tokio::test]
async fn earlier_replays_give_their_results_again() {
    for release in RELEASES {
        let (replays, lab) = (unpack(release, "replays"), TempDir::new().unwrap());
        for file in files(replays.path()) {
            let game = file.file_stem().unwrap().to_str().unwrap();
            let (code, printed) = run(&["lab", "import", shown(&file), "--data", shown(lab.path())]).await;
            assert_eq!(code, 0, "{game}: {printed}");
            // The other games are the lab's alone.
            if games::GAMES.find(game).is_ok() {
                let (code, printed) = run(&["verify", shown(&file)]).await;
                assert!(code == 0 && printed.contains(&text(&values(&file)[0]["hash"])), "{game}: {printed}");
            }
        }
    }
}

async fn alter(file: &Path, statement: &'static str) {
    let mut conn = SqliteConnection::connect(&format!("sqlite:{}", shown(file))).await.unwrap();
    conn.execute(statement).await.unwrap();
    conn.close().await.unwrap();
}

async fn is_refused_untouched(file: &Path, args: &[&str], words: &str) {
    let before = fs::read(file).unwrap();
    let (code, printed) = run(args).await;
    assert!(code == 1 && printed.contains(words), "{args:?}: exit {code}: {printed}");
    let unfolded = fs::read(format!("{}-wal", shown(file))).unwrap_or_default();
    assert!(fs::read(file).unwrap() == before && unfolded.is_empty(), "{args:?} changed it");
}

#[tokio::test]
async fn an_arena_from_a_later_release_is_refused_and_left_as_it_was() {
    let (folder, target) = (unpack(RELEASES[0], "arena"), Database::new(Shape::Cluster).await);
    let (data, file) = (shown(folder.path()), folder.path().join("arena.sqlite"));
    alter(&file, "UPDATE _sqlx_migrations SET version = 999 WHERE version = 4").await;
    let words = "a newer release has brought it to format 999";
    is_refused_untouched(&file, &["up", "--data", data, "--listen", "127.0.0.1:0"], words).await;
    is_refused_untouched(&file, &["move", "--data", data, "--database-url", &target.url], words).await;
}

#[tokio::test]
async fn a_lab_from_a_later_release_is_refused_and_left_as_it_was() {
    let lab = unpack(RELEASES[0], "lab");
    let file = lab.path().join("lab.sqlite");
    alter(&file, "PRAGMA user_version = 999").await;
    is_refused_untouched(&file, &["lab", "log", "--data", shown(lab.path())], "format 999").await;
}

#[tokio::test]
async fn a_replay_from_a_later_release_is_refused_and_left_as_it_was() {
    let (replays, lab) = (unpack(RELEASES[0], "replays"), TempDir::new().unwrap());
    let file = replays.path().join("heft.json");
    let mut replay = values(&file).remove(0);
    (replay["format"], replay["novelty"]) = (json!(999), json!(true));
    fs::write(&file, replay.to_string()).unwrap();
    is_refused_untouched(&file, &["verify", shown(&file)], "format 999").await;
    is_refused_untouched(&file, &["lab", "import", shown(&file), "--data", shown(lab.path())], "format 999").await;
}
