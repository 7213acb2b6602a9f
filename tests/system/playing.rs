//! A seat, from its claim to its ledger row.

use crate::rig::{Arena, Seat, pause, run, text};
use games::GAMES;
use serde_json::{Value, json};

on_both! {
    async fn a_rated_match_is_played_judged_rated_and_verified(shape) {
        let arena = Arena::start(shape, &[("CLOCK_SPEED", "40")]).await;
        let seat = arena.player("ann").await.claim(json!({"game": "RUSH", "opponent": "House:Naive"})).await;
        assert_eq!((&seat.claimed["rated"], &seat.claimed["unrated_reason"]), (&json!(true), &Value::Null));
        assert!(text(&seat.claimed["prompt"]).contains(&text(&seat.claimed["player_url"])));

        let last = seat.play_out().await;
        let (found, replay, ledger) = (arena.find_match(&seat.match_id).await, seat.replay().await, arena.ledger("ann").await);
        let won = found["result"]["scores"][0].as_f64().unwrap();
        assert_eq!(last["result"]["outcome"], ["loss", "draw", "win"][(won * 2.0) as usize]);
        assert_eq!((&last["score"]["you"], &last["clock_speed"]), (&found["result"]["totals"][0], &json!(40.0)));
        assert_eq!((&replay["hash"], &replay["spec"]["seed_hash"]), (&found["replay_hash"], &found["seed_hash"]));
        assert!(replay["log"].as_array().unwrap().iter().any(|entry| entry["seat"] == 1), "the house bot did not play");

        let due = ratings::Rating::NEW.updated(ratings::Level::Naive.rating(), won, 1.0).r;
        assert_eq!((ledger.len(), &ledger[0]["match"], &ledger[0]["r_after"]), (1, &json!(seat.match_id), &json!(due)));
        assert_eq!(last["result"]["rating"]["after"], engine::round(due, 1));
        let board = arena.get("/api/leaderboard?game=rush&kind=script").await.ok();
        assert_eq!((&board["rows"][0]["rating"], &board["rows"][0]["status"]), (&json!(due), &json!("provisional")));
        assert_eq!(run(&["verify", &text(&last["result"]["replay_url"])]).await.0, 0);
        arena.audit().await;
    }

    async fn every_game_is_playable_in_every_seat_under_both_clocks(shape) {
        let arena = Arena::start(shape, &[("CLOCK_SPEED", "60")]).await;
        let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        for (game, clock) in GAMES.iter().flat_map(|kind| [(kind.info, "realtime"), (kind.info, "lockstep")]) {
            let claim = |rival| json!({"game": game.id, "opponent": rival, "clock": clock, "partner": game.has_teams().then_some("self")});
            let mut seats = vec![ann.claim(claim("bob")).await, bob.claim(claim("ann")).await];
            if game.has_teams() {
                seats.extend([seats[0].partner(), seats[1].partner()]);
            }
            for seat in &seats {
                let rulebook = arena.get(&seat.path).await.text;
                assert!(rulebook.len() < 8000 && rulebook.lines().count() < 256 && !rulebook.contains('$'), "{rulebook}");
            }
            for last in futures_util::future::join_all(seats.iter().map(Seat::play_out)).await {
                let unrated = (clock == "lockstep").then_some("practice");
                assert_eq!((&last["status"], &last["unrated_reason"]), (&json!("finished"), &json!(unrated)), "{}: {last}", game.id);
            }
        }
        arena.audit().await;
    }

    async fn kickoff_waits_for_every_seats_state_and_the_seed_stays_secret_until_the_end(shape) {
        let arena = Arena::start(shape, &[]).await;
        let seats = arena.player("ann").await.challenge(&arena.player("bob").await, "heft", "realtime").await;
        assert!(arena.get(&seats[1].path).await.text.starts_with("# HEFT"));
        let waiting = seats[0].state().await;
        assert_eq!((&waiting["status"], &waiting["view"], &waiting["rated"]), (&json!("waiting"), &Value::Null, &json!(true)));
        seats[0].act(json!({"do": "done"})).await.refused(409, "too_early", "not kicked off");
        assert_eq!(arena.find_match(&seats[0].match_id).await["seed_hash"], Value::Null);

        let next = text(&waiting["next"]) + "&wait=25";
        let (polled, _) = tokio::join!(arena.get(&next), seats[1].state());
        assert_eq!((&polled.json["status"], &polled.json["opponent"]), (&json!("live"), &json!("owner")));
        let found = arena.find_match(&seats[0].match_id).await;
        let early = arena.get(&format!("/api/matches/{}/replay", seats[0].match_id)).await.refused(409, "too_early", "seed");
        seats[0].resign().await;
        let replay = seats[0].replay().await;
        assert_eq!(replay["spec"]["seed_hash"], found["seed_hash"]);
        assert!(!json!([polled.json, found, early]).to_string().contains(&text(&replay["seed"])));
        assert!(!polled.text.contains("bob"), "a stranger's words reached a seat");
    }

    async fn the_same_id_returns_the_first_receipt_even_after_the_end(shape) {
        let arena = Arena::start(shape, &[]).await;
        let seat = arena.player("ann").await.claim(json!({"game": "heft", "opponent": "house:naive"})).await;
        let (call, first) = seat.act_once("call-1").await;
        seat.state_when("time has passed", |state| state["tick"].as_u64() > first["tick"].as_u64()).await;
        let other = json!({"id": "call-1", "do": "done"});
        for _ in ["live", "finished"] {
            assert_eq!(seat.act(call.clone()).await.ok()["receipt"], first["receipt"]);
            seat.act(other.clone()).await.refused(409, "id_reused", "other orders");
            assert_eq!(seat.act(json!({"id": 2, "do": "resign"})).await.ok()["receipt"]["id"], "2");
        }
        seat.act(json!({"do": "done"})).await.refused(409, "too_late", "over");
        let replay = seat.replay().await;
        let logged: Vec<_> = replay["log"].as_array().unwrap().iter().filter(|entry| entry["id"] == "call-1").collect();
        assert_eq!((logged.len(), &logged[0]["tick"], &logged[0]["seat"]), (1, &first["receipt"]["tick"], &json!(0)));
    }

    async fn a_seat_that_polls_in_a_tight_loop_hears_news_once_and_sees_its_orders_at_once(shape) {
        // Each tick takes a third of a second, so most looks are repeats.
        let arena = Arena::start(shape, &[("CLOCK_SPEED", "0.1")]).await;
        let ann = arena.player("ann").await;
        let seats = ann.challenge(&ann.sibling("ann-2").await, "rush", "realtime").await;
        Seat::kick_off(&seats).await;
        for x in 1..=5 {
            let before = seats[0].live().await;
            let again = seats[0].state().await;
            assert!(again["tick"] != before["tick"] || again["events"] == json!([]), "{before} and then {again}");
            let acted = seats[0].act(json!({"do": "goto", "x": x, "y": 7})).await.ok();
            let after = seats[0].state().await;
            assert_ne!(after["view"], before["view"]);
            assert!(after["tick"] != acted["tick"] || after["view"] == acted["view"], "{acted} and then {after}");
        }
        let tick = seats[0].state().await["tick"].as_u64();
        seats[0].state_when("time has passed", |state| state["tick"].as_u64() > tick).await;
        seats[1].resign().await;
        assert_ne!(seats[0].state().await["status"], "live");
    }

    async fn lockstep_stands_still_while_the_seat_thinks_and_the_house_keeps_step(shape) {
        let arena = Arena::start(shape, &[]).await;
        let seat = arena.player("ann").await.claim(json!({"game": "rush", "opponent": "house:great", "clock": "LOCKSTEP"})).await;
        assert_eq!(seat.claimed["unrated_reason"], "practice");
        seat.live().await;
        pause(0.5).await;
        assert_eq!(seat.state().await["tick"], 0);
        let pass = async |call: Value| {
            seat.act(call).await.ok();
            seat.state_when("it is the seat's turn", |state| state["your_turn"] == true).await
        };
        assert!((1..=150).contains(&pass(json!({"orders": []})).await["tick"].as_u64().unwrap()));
        let (before, after) = (seat.state().await, pass(json!({"do": "wait", "seconds": 90})).await);
        assert_eq!(after["tick"].as_u64().unwrap() - before["tick"].as_u64().unwrap(), 2700);
        assert!(after["score"]["rival"].as_f64() > Some(0.0), "the house did not play meanwhile: {after}");
    }

    async fn a_seat_that_calls_too_fast_is_refused_with_a_true_retry_after(shape) {
        let arena = Arena::start(shape, &[]).await;
        let seat = arena.player("ann").await.claim(json!({"game": "heft", "opponent": "house:naive"})).await;
        seat.live().await;
        let flood = futures_util::future::join_all((0..60).map(|_| seat.act(json!({"do": "wait", "seconds": 1})))).await;
        assert!(flood.iter().filter(|reply| reply.status == 200).count() >= 20);
        let refusal = flood.into_iter().find(|reply| reply.status != 200).unwrap().refused(429, "too_fast", "Nothing was done");
        pause(refusal["retry_after"].as_f64().unwrap()).await;
        seat.act(json!({"do": "wait", "seconds": 1})).await.ok();
    }

    async fn an_abandoned_lockstep_match_ends(shape) {
        let arena = Arena::start(shape, &[("ABANDON_WAIT", "5")]).await;
        let seat = arena.player("ann").await.claim(json!({"game": "heft", "opponent": "house:good", "clock": "lockstep"})).await;
        let (call, acknowledged) = seat.act_once("a").await;
        let last = seat.state_when("it is given up", |state| state["status"] == "cancelled").await;
        assert!(last["tick"].as_u64() >= acknowledged["tick"].as_u64() && last["view"].is_object());
        assert_eq!(seat.act(call).await.ok()["receipt"], acknowledged["receipt"]);
        assert!(text(&last["note"]).contains("abandoned") && last["next"].is_null());
    }

    async fn the_wait_for_kickoff_does_not_count_towards_abandoning(shape) {
        let arena = Arena::start(shape, &[("ABANDON_WAIT", "5")]).await;
        let seat = arena.player("ann").await.claim(json!({"game": "heft", "opponent": "house:good", "clock": "lockstep"})).await;
        pause(6.0).await;
        assert_eq!(seat.act_once("late").await.1["receipt"]["id"], "late");
    }

    async fn idling_is_unrated_and_makes_the_owners_rated_claims_wait(shape) {
        let arena = Arena::start(shape, &[("CLOCK_SPEED", "100")]).await;
        let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        let seats = ann.challenge(&bob, "rush", "realtime").await;
        let (busy, idle) = tokio::join!(seats[0].play_out(), seats[1].state_when("it ends", |state| state["status"] == "finished"));
        assert_eq!((&busy["result"]["unrated_reason"], &idle["result"]["unrated_reason"]), (&json!("idle_opponent"), &json!("idle")));
        assert_eq!((arena.ledger("ann").await.len(), arena.ledger("bob").await.len()), (0, 0));
        assert_eq!(arena.get("/api/harnesses/bob").await.ok()["idle_matches"], 1);

        let refusal = bob.sibling("bob-2").await.try_claim(json!({"game": "heft"})).await.refused(429, "cooling_down", "practice");
        assert!((400..=600).contains(&refusal["retry_after"].as_u64().unwrap()));
        bob.claim(json!({"game": "heft", "clock": "lockstep"})).await;
        ann.claim(json!({"game": "heft"})).await;
    }
}
