//! Each role as its own process, and what happens when one of them, or a service, is away.

use crate::rig::{Api, Arena, Cluster, Database, Postgres, Process, Redis, Seat, Shape, Spectator};
use crate::rig::{eventually, free_port, make_certificate, pause, text, until};
use rustix::process::Signal;
use serde_json::{Value, json};

fn tick(state: &Value) -> u64 {
    state["tick"].as_u64().unwrap()
}

async fn duel(arena: &Api, game: &str) -> [Seat; 2] {
    let name = protocol::keys::new_id();
    let seats = arena
        .player(&format!("a{name}"))
        .await
        .challenge(&arena.player(&format!("b{name}")).await, game, "realtime")
        .await;
    Seat::kick_off(&seats).await;
    seats
}

async fn plays_on(seat: &Seat) {
    let now = tick(&seat.live().await);
    seat.state_when("play goes on", |state| tick(state) > now).await;
}

async fn holds(worker: &Process, matches: usize) {
    until(&format!("a worker holds {matches} matches"), async || {
        worker.metric("worker_matches").await == matches as f64
    })
    .await;
}

#[tokio::test]
async fn roles_start_in_any_order_and_wait_for_what_they_need() {
    let (mut postgres, mut redis) = (Postgres::start(|_| vec![]).await, Redis::start(&[]));
    let cluster = Cluster::new(Database::on(&postgres.url()).await, &redis.url(), &[("EXHIBITIONS", "1")]);
    postgres.process.kill();
    redis.process.kill();
    let api = Api::at(free_port());
    let bots = cluster.start("house-bots", &["--gateway", &api.base]);
    let (rating, worker) = (cluster.start("rating-worker", &[]), cluster.start("match-worker", &[]));
    let gateway = cluster.start_on(api.base.rsplit(':').next().unwrap().parse().unwrap(), "gateway", &[]);
    let mut migration = cluster.start("migrate", &[]);
    for role in [&bots, &rating, &worker, &gateway] {
        eventually("a role is alive", async || role.ops("/healthz").await).await;
        assert_eq!(role.ops("/readyz").await, None);
    }
    api.get("/api/matches").await.refused(503, "unavailable", "Retry");

    postgres.process.restart();
    redis.process.restart();
    assert!(migration.exit().await);
    for role in [&bots, &rating, &worker, &gateway] {
        role.ready().await;
    }
    let live = eventually("an exhibition is on", async || {
        api.get("/api/matches?status=live").await.json["matches"][0]["id"].as_str().map(String::from)
    })
    .await;
    Spectator::join(&api, &live).await.read_until(|spectator| spectator.changes > 5).await;
}

#[tokio::test]
async fn a_new_worker_takes_load_and_a_draining_one_hands_over_without_skipping_a_tick() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    let old = [duel(&arena, "rush").await, duel(&arena, "heft").await];
    let heir = arena.cluster.start("match-worker", &[]);
    heir.ready().await;
    let new = [duel(&arena, "rush").await, duel(&arena, "heft").await];
    holds(&heir, 2).await;
    holds(arena.worker(), 2).await;

    let mut spectator = Spectator::join(&arena, &old[0][0].match_id).await;
    spectator.read_until(|spectator| spectator.changes > 0).await;
    // A long poll that is waiting when the match moves is answered by the heir.
    let polling = tokio::spawn({
        let seat = old[1][0].clone();
        async move {
            seat.api.get(&format!("{}/state?wait=25&until={}", seat.path, tick(&seat.state().await) + 90)).await.ok()
        }
    });
    arena.worker().stop().await;
    holds(&heir, 4).await;
    assert_eq!(polling.await.unwrap()["status"], "live");
    let seen = spectator.frame["tick"].as_u64().unwrap();
    spectator.read_until(|spectator| spectator.keyframes > 1 && spectator.frame["tick"].as_u64().unwrap() > seen).await;
    for seats in old.iter().chain(&new) {
        plays_on(&seats[0]).await;
    }
    // The heir starts from the horizon of the row that put the match away, which ends with a checksum at that very tick.
    let put_away = "DO $$ BEGIN ASSERT (SELECT COUNT(DISTINCT match_id) FROM log
                    WHERE CAST(CAST(entries AS json)->-1->>'tick' AS BIGINT) = horizon) >= 2; END $$";
    arena.cluster.database.tamper(put_away).await;
}

#[tokio::test]
async fn a_draining_worker_with_no_peer_plays_and_judges_its_matches_itself() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    let seats = duel(&arena, "heft").await;
    arena.worker().signal(Signal::TERM);
    until("it is draining", async || arena.roles[1].ops("/readyz").await.is_none()).await;
    arena.player("late").await.try_claim(json!({"game": "heft"})).await.refused(503, "unavailable", "No match worker");
    plays_on(&seats[0]).await;
    assert!(!arena.worker().has_exited());
    seats[1].resign().await;
    assert!(arena.worker().exit().await);
    assert_eq!(arena.match_when(&seats[0].match_id, "finished").await["rated"], true);
}

#[tokio::test]
async fn a_frozen_worker_is_replaced_and_does_no_harm_when_it_wakes() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    let seats = duel(&arena, "rush").await;
    let heir = arena.cluster.start("match-worker", &[]);
    heir.ready().await;
    arena.worker().signal(Signal::STOP);
    // This call reaches the frozen worker first, and so is seen by both.
    let call = json!({"id": "twice", "do": "clear"});
    let first = eventually("the call is taken", async || {
        Some(seats[0].act(call.clone()).await).filter(|reply| reply.status == 200)
    })
    .await;
    arena.worker().signal(Signal::CONT);
    until("it notices", async || arena.roles[1].metric("worker_lease_lapses_total").await >= 1.0).await;
    holds(arena.worker(), 0).await;
    Seat::kick_off(&seats).await;
    seats[1].resign().await;
    let replay = seats[0].replay().await;
    let logged: Vec<_> = replay["log"].as_array().unwrap().iter().filter(|entry| entry["id"] == "twice").collect();
    assert_eq!((logged.len(), &logged[0]["tick"]), (1, &first.json["receipt"]["tick"]));
    arena.audit().await;
}

#[tokio::test]
async fn a_match_pauses_while_no_gateway_can_reach_it() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    let (seats, db) = (duel(&arena, "rush").await, arena.cluster.database.open().await);
    arena.roles[0].kill();
    let status = async || db.read().await.unwrap().find_match(&seats[0].match_id).await.unwrap().unwrap().status;
    until("it is paused", async || status().await == protocol::Status::Paused).await;
    pause(8.5).await;
    arena.roles[0].restart();
    let paused = seats[0].state_when("it can be reached", |_| true).await;
    pause(0.5).await;
    assert_eq!((&paused["status"], &seats[0].state().await["tick"]), (&json!("paused"), &paused["tick"]));
    plays_on(&seats[1]).await;
}

#[tokio::test]
async fn a_gateway_that_has_lost_the_database_does_not_keep_matches_running() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    let (proxy, url) = arena.cluster.database.through_proxy().await;
    arena.roles[0].kill();
    let gateway = arena.cluster.start_on(arena.roles[0].port, "gateway", &["--database-url", &url]);
    gateway.ready().await;
    let (seats, db) = (duel(&arena, "rush").await, arena.cluster.database.open().await);
    proxy.stall(true);
    let status = async || db.read().await.unwrap().find_match(&seats[0].match_id).await.unwrap().unwrap().status;
    until("it is paused", async || status().await == protocol::Status::Paused).await;
    proxy.stall(false);
    Seat::kick_off(&seats).await;
}

#[tokio::test]
async fn house_bots_take_over_each_others_seats_and_an_unattended_one_costs_no_rating() {
    let mut arena = Arena::start(Shape::Cluster, &[("NO_SHOW_WAIT", "8")]).await;
    let seat =
        arena.player("ann").await.claim(json!({"game": "rush", "opponent": "house:great", "clock": "lockstep"})).await;
    let rated = arena.player("bob").await.claim(json!({"game": "heft", "opponent": "house:great"})).await;
    Seat::kick_off(&[seat.clone(), rated.clone()]).await;
    let mut heir = arena.cluster.start_bots(&arena.roles[0]);
    heir.ready().await;
    arena.roles[3].kill();
    seat.act(json!({"do": "wait", "seconds": 90})).await.ok();
    let later = seat.state_when("the heir has played", |state| tick(state) == 2700).await;
    assert!(later["score"]["rival"].as_f64() > Some(0.0));
    plays_on(&rated).await;

    heir.kill();
    rated.state_when("it is paused", |state| state["status"] == "paused").await;
    let last = rated.state_when("it is given up", |state| state["status"] == "cancelled").await;
    assert_eq!(last["unrated_reason"], "house_fault");
}

#[tokio::test]
async fn stopping_house_bots_hand_their_seats_to_a_peer_or_else_play_them_out() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    let seat =
        arena.player("ann").await.claim(json!({"game": "rush", "opponent": "house:great", "clock": "lockstep"})).await;
    seat.live().await;
    let mut heir = arena.cluster.start_bots(&arena.roles[0]);
    heir.ready().await;
    arena.roles[3].stop().await;
    until("the heir has the seat", async || heir.metric("house_seats").await == 1.0).await;

    heir.signal(Signal::TERM);
    until("it is leaving", async || heir.ops("/readyz").await.is_none()).await;
    let last = seat.play_out().await;
    assert!(last["status"] == "finished" && last["score"]["rival"].as_f64() > Some(0.0), "{last}");
    assert!(heir.exit().await);
}

#[tokio::test]
async fn a_gateway_that_is_ahead_of_its_migration_is_not_ready() {
    let arena = Arena::start(Shape::Cluster, &[]).await;
    arena.cluster.database.tamper("UPDATE _sqlx_migrations SET success = FALSE WHERE version = 1").await;
    let ahead = arena.cluster.start("gateway", &[]);
    until("it has seen the schema", async || ahead.log().contains("its schema is older")).await;
    Api::at(ahead.port).get("/api/results").await.ok();
    pause(1.0).await;
    assert_eq!(ahead.ops("/readyz").await, None);
    arena.cluster.database.tamper("UPDATE _sqlx_migrations SET success = TRUE").await;
    ahead.ready().await;
}

#[tokio::test]
async fn without_redis_play_and_rating_go_on_and_its_streams_are_trimmed_and_expire() {
    let mut redis = Redis::start(&[]);
    let arena = Arena::start_in(Cluster::new(Database::new(Shape::Cluster).await, &redis.url(), &[])).await;
    let (seats, unwatched) = (duel(&arena, "rush").await, duel(&arena, "rush").await);
    let mut spectator = Spectator::join(&arena, &seats[0].match_id).await;
    spectator.read_until(|spectator| spectator.changes > 40).await;
    let stream = format!("frames:{}:public", seats[0].match_id);
    assert_eq!((redis.ask(&["KEYS", "*"]), redis.ask(&["XLEN", &stream])), (stream.clone(), "32".into()));
    assert!((1..=30).contains(&redis.ask(&["TTL", &stream]).parse::<i64>().unwrap()));

    redis.process.kill();
    unwatched[0].act_once("a").await;
    unwatched[0].resign().await;
    assert_eq!(arena.match_when(&unwatched[0].match_id, "finished").await["rated"], true);
    let keyframes = spectator.keyframes;
    spectator.read_until(|spectator| spectator.keyframes > keyframes).await;
    redis.process.restart();
    let changes = spectator.changes;
    spectator.read_until(|spectator| spectator.changes > changes + 10).await;
}

#[tokio::test]
async fn without_postgres_orders_get_a_503_and_no_time_is_lost() {
    let mut postgres = Postgres::start(|_| vec![]).await;
    let arena = Arena::start_in(Cluster::new(Database::on(&postgres.url()).await, &Redis::shared_url(), &[])).await;
    let seats = duel(&arena, "rush").await;
    let (_, before) = seats[0].act_once("before").await;
    postgres.process.kill();
    let call = json!({"id": "during", "do": "clear"});
    let refusal = seats[0].act(call.clone()).await.refused(503, "unavailable", "\"id\":\"during\"");
    assert!(refusal["retry_after"].is_u64());

    postgres.process.restart();
    let back = seats[0].state_when("it is back", |_| true).await;
    assert_eq!(back["status"], "paused");
    assert!((tick(&before)..tick(&before) + 240).contains(&tick(&back)), "eight seconds of outage were played");
    Seat::kick_off(&seats).await;
    seats[0].act(call).await.ok();
    seats[1].resign().await;
    assert_eq!(seats[0].replay().await["log"].as_array().unwrap().iter().filter(|entry| entry["seat"] == 0).count(), 2);
}

#[tokio::test]
async fn after_a_commit_whose_outcome_is_unknown_the_order_takes_effect_once() {
    let mut arena = Arena::start(Shape::Cluster, &[]).await;
    arena.worker().stop().await;
    let (proxy, url) = arena.cluster.database.through_proxy().await;
    let worker = arena.cluster.start("match-worker", &["--database-url", &url]);
    worker.ready().await;
    let seats = duel(&arena, "rush").await;

    // The statement commits, after a delay in which the worker's connection is cut.
    let slow = "CREATE FUNCTION slow() RETURNS trigger AS $$ BEGIN PERFORM pg_sleep(1); RETURN NEW; END $$ LANGUAGE plpgsql
                SET client_connection_check_interval = 0;
                CREATE TRIGGER slow BEFORE INSERT ON log FOR EACH ROW WHEN (NEW.entries LIKE '%in-doubt%') EXECUTE FUNCTION slow()";
    arena.cluster.database.tamper(slow).await;
    proxy.stall_on("in-doubt");
    let cut = async {
        until("the order is on its way", async || proxy.is_stalled()).await;
        proxy.stall(false);
        pause(0.2).await;
        proxy.cut_all();
    };
    let call = json!({"id": "in-doubt", "do": "clear"});
    let taken = eventually("the call is taken", async || {
        Some(seats[0].act(call.clone()).await).filter(|reply| reply.status == 200)
    });
    let (reply, ()) = tokio::join!(taken, cut);
    assert!(worker.log().contains("a commit failed"));
    seats[1].resign().await;
    let replay = seats[0].replay().await;
    let logged: Vec<_> = replay["log"].as_array().unwrap().iter().filter(|entry| entry["id"] == "in-doubt").collect();
    assert_eq!((logged.len(), &logged[0]["tick"]), (1, &reply.json["receipt"]["tick"]));
}

#[tokio::test]
async fn a_role_with_another_secret_is_refused() {
    let arena = Arena::start(Shape::Cluster, &[]).await;
    let other = ["--cluster-secret", "not-the-clusters-secret"];
    let stranger = arena.cluster.start("gateway", &other);
    let bots = arena.cluster.start("house-bots", &[&other[..], &["--gateway", &arena.base]].concat());
    until("the link is refused", async || {
        [&stranger, &arena.roles[1]].iter().any(|role| role.log().contains("different cluster secret"))
    })
    .await;
    until("the bots are refused", async || bots.log().contains("cluster secret")).await;
    let seat = duel(&arena, "heft").await[0].clone();
    Api::at(stranger.port).get(&format!("{}/state", seat.path)).await.refused(404, "not_found", "no player URL");
}

#[tokio::test]
async fn postgres_and_redis_are_reached_over_tls_when_their_urls_ask_for_it() {
    let mut folder = String::new();
    let postgres = Postgres::start(|path| {
        make_certificate(path);
        folder = path.display().to_string();
        ["ssl=on".into(), format!("ssl_cert_file={folder}/server.pem"), format!("ssl_key_file={folder}/server.key")]
            .map(|setting| format!("--{setting}"))
            .into()
    })
    .await;
    let (tls_port, [authority, certificate, key]) =
        (free_port().to_string(), ["ca.pem", "server.pem", "server.key"].map(|file| format!("{folder}/{file}")));
    let _redis = Redis::start(&[
        "--tls-port",
        &tls_port,
        "--tls-cert-file",
        &certificate,
        "--tls-key-file",
        &key,
        "--tls-auth-clients",
        "no",
    ]);

    let mut database = Database::on(&postgres.url()).await;
    let (code, printed) =
        crate::rig::run(&["migrate", "--database-url", &format!("{}?sslmode=verify-full", database.url)]).await;
    assert!(code == 1 && printed.contains("certificate"), "an unknown authority was trusted: {printed}");
    database.url += &format!("?sslmode=verify-full&sslrootcert={authority}");
    let mut cluster = Cluster::new(database, &format!("rediss://127.0.0.1:{tls_port}"), &[]);
    cluster.env.push(("SSL_CERT_FILE".into(), authority));
    let arena = Arena::start_in(cluster).await;
    let seats = duel(&arena, "rush").await;
    Spectator::join(&arena, &text(&seats[0].claimed["match"]))
        .await
        .read_until(|spectator| spectator.changes > 5)
        .await;
    let all_tls =
        "DO $$ BEGIN ASSERT (SELECT bool_and(ssl) AND COUNT(*) > 3 FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
                   WHERE datname = current_database()); END $$";
    arena.cluster.database.tamper(all_tls).await;
}
