//! Who plays whom, and whether it counts.

use crate::rig::{Api, Arena, Player, Seat, Shape, text, until};
use futures_util::future::join_all;
use serde_json::{Value, json};

fn stakes(seat: &Seat) -> (Option<bool>, Option<&str>) {
    (seat.claimed["rated"].as_bool(), seat.claimed["unrated_reason"].as_str())
}

fn harnesses(found: &Value) -> Vec<&str> {
    found["seats"].as_array().unwrap().iter().map(|seat| seat["harness"].as_str().unwrap_or("?")).collect()
}

const PATIENT: &[(&str, &str)] = &[("ANYONE_WAIT", "600")];

on_both! {
    async fn anyone_gets_the_nearest_other_owner_and_learns_who_only_at_kickoff(shape) {
        let arena = Arena::start(shape, PATIENT).await;
        let (weak, bob, cy) = (arena.player("weak").await, arena.player("bob").await, arena.player("cy").await);
        let strong = weak.sibling("strong").await;
        strong.beat(&bob, "heft").await;
        cy.beat(&weak, "heft").await;

        let anyone = json!({"game": "heft"});
        let (first, second) = (weak.claim(anyone.clone()).await, strong.claim(anyone.clone()).await);
        assert!(first.match_id != second.match_id, "one owner was paired with itself");
        assert_eq!((stakes(&second), second.state().await["status"].clone()), ((None, None), json!("waiting")));
        assert_eq!(arena.get("/api/queue").await.ok()["waiting"][1]["harness"], "strong");
        let practice = bob.claim(json!({"game": "heft", "practice": true})).await;
        assert!(![&first.match_id, &second.match_id].contains(&&practice.match_id));

        let third = cy.claim(json!({"game": "heft", "opponent": "owners"})).await;
        assert_eq!((&third.match_id, stakes(&third)), (&second.match_id, (Some(true), None)));
        assert_eq!(harnesses(&arena.find_match(&third.match_id).await), ["?", "?"]);
        let own = arena.get("/api/matches?harness=strong&status=waiting").await.ok();
        assert_eq!((own["matches"].clone(), second.state().await["opponent"].clone()), (json!([]), Value::Null));
        arena.send("DELETE", &third.path, None, "").await.refused(409, "too_late", "already paired");
        Seat::kick_off(&[second, third.clone()]).await;
        assert_eq!(harnesses(&arena.find_match(&third.match_id).await), ["strong", "cy"]);
    }

    async fn anyone_falls_back_to_the_nearest_house_bot_and_owners_never_does(shape) {
        let arena = Arena::start(shape, &[("ANYONE_WAIT", "1")]).await;
        let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        ann.beat(&bob, "heft").await;
        let patient = bob.claim(json!({"game": "rush", "opponent": "owners"})).await;
        for (player, game, level) in [(&ann, "heft", "house:great"), (&bob, "heft", "house:naive"), (&bob, "rush", "house:good")] {
            let state = player.claim(json!({"game": game})).await.live().await;
            assert_eq!((&state["opponent"], &state["rated"]), (&json!(level), &json!(true)));
        }
        assert_eq!(patient.state().await["rated"], Value::Null);
        for _ in 0..2 {
            assert_eq!(arena.send("DELETE", &patient.path, None, "").await.ok()["unrated_reason"], "withdrawn");
        }
        assert_eq!((patient.state().await["status"].clone(), arena.get("/api/queue").await.ok()), (json!("cancelled"), json!({"waiting": []})));
    }

    async fn a_challenge_waits_for_the_matching_claim_and_a_left_one_lapses(shape) {
        let arena = Arena::start(shape, PATIENT).await;
        let (ann, bob, cy) = (arena.player("ann").await, arena.player("bob").await, arena.player("cy").await);
        let challenge = ann.claim(json!({"game": "heft", "opponent": "BOB"})).await;
        let others = [
            bob.claim(json!({"game": "heft"})).await,
            bob.claim(json!({"game": "rush", "opponent": "ann"})).await,
            bob.claim(json!({"game": "heft", "opponent": "ann", "clock": "lockstep"})).await,
            cy.claim(json!({"game": "heft", "opponent": "ann"})).await,
        ];
        assert!(others.iter().all(|other| other.match_id != challenge.match_id));
        assert_eq!(bob.claim(json!({"game": "heft", "opponent": "ann"})).await.match_id, challenge.match_id);
        assert_eq!(stakes(&ann.challenge(&ann.sibling("ann-2").await, "heft", "realtime").await[1]), (Some(false), Some("same_owner")));

        arena.cluster.database.tamper("UPDATE matches SET seen_at = seen_at - 660000").await;
        until("the open claims lapse", async || arena.get("/api/queue").await.ok()["waiting"] == json!([])).await;
        assert_eq!(arena.find_match(&challenge.match_id).await["status"], "waiting");
    }

    async fn a_retried_claim_is_one_claim_and_an_owner_holds_only_so_many_seats(shape) {
        let arena = Arena::start(shape, PATIENT).await;
        let ann = arena.player("ann").await;
        let claims = join_all((0..4).map(|_| ann.claim(json!({"game": "heft", "id": "mine"})))).await;
        assert!(claims.iter().all(|claim| claim.path == claims[0].path));
        ann.try_claim(json!({"game": "rush", "id": "mine"})).await.refused(409, "id_reused", "different claim");

        let sibling = ann.sibling("ann-2").await;
        let more = join_all((0..20).map(|_| sibling.try_claim(json!({"game": "rush"})))).await;
        assert_eq!(more.iter().filter(|reply| reply.status == 200).count(), 15);
        ann.try_claim(json!({"game": "rush"})).await.refused(429, "limit_reached", "16 seats");
        let held = arena.send("GET", "/api/seats", Some(&ann.key), "").await.ok();
        assert_eq!(held["seats"], json!([claims[0].claimed]));
        arena.send("DELETE", &claims[0].path, None, "").await.ok();
        ann.claim(json!({"game": "rush"})).await;
    }

    async fn the_wait_for_a_seat_goes_by_the_matchs_own_clock_which_an_outage_stops(shape) {
        let arena = Arena::start(shape, &[("SEATS_PER_OWNER", "1")]).await;
        let (ann, claim) = (arena.player("ann").await, json!({"game": "heft", "opponent": "house:good"}));
        ann.claim(claim.clone()).await.live().await;
        arena.cluster.database.tamper("UPDATE matches SET started_at = started_at - 3600000").await;
        let refusal = ann.try_claim(claim).await.refused(429, "limit_reached", "1 seats");
        assert!((100..400).contains(&refusal["retry_after"].as_u64().unwrap()), "{refusal}");
    }

    async fn a_full_arena_refuses_new_matches_and_keeps_the_live_ones(shape) {
        let arena = Arena::start(shape, &[("CAPACITY", "1")]).await;
        let (ann, claim) = (arena.player("ann").await, json!({"game": "heft", "opponent": "house:good"}));
        let seat = ann.claim(claim.clone()).await;
        assert!(ann.try_claim(claim.clone()).await.refused(503, "arena_full", "")["retry_after"].is_u64());
        seat.act_once("a").await;
        seat.resign().await;
        seat.replay().await;
        ann.claim(claim).await;
    }

    async fn a_no_show_cancels_the_match_and_only_its_owner_waits(shape) {
        let arena = Arena::start(shape, &[("NO_SHOW_WAIT", "4")]).await;
        let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        let ahead = bob.claim(json!({"game": "rush", "opponent": "owners"})).await;
        let seats = ann.challenge(&bob, "heft", "realtime").await;
        let last = seats[0].state_when("it is given up", |state| state["status"] == "cancelled").await;
        assert_eq!((&last["rated"], &last["unrated_reason"]), (&json!(false), &json!("no_show")));
        ahead.state_when("a claim made ahead is dropped", |state| state["unrated_reason"] == "withdrawn").await;
        bob.try_claim(json!({"game": "heft"})).await.refused(429, "cooling_down", "did not show");
        ann.claim(json!({"game": "heft"})).await;
    }

    async fn the_house_cap_counts_waiting_matches_and_says_when_it_lifts(shape) {
        let arena = Arena::start(shape, &[]).await;
        let (ann, claim) = (arena.player("ann").await, json!({"game": "heft", "opponent": "house:naive"}));
        let mut seats = Vec::new();
        for _ in 0..4 {
            seats.push(ann.claim(claim.clone()).await);
        }
        assert_eq!(seats.iter().map(stakes).collect::<Vec<_>>()[2..], [(Some(true), None), (Some(false), Some("house_cap"))]);
        let time = |value: &Value| text(value).parse::<jiff::Timestamp>().unwrap();
        let first = time(&arena.find_match(&seats[0].match_id).await["created_at"]);
        assert_eq!(time(&seats[3].claimed["cap_lifts_at"]).duration_since(first).as_hours(), 24);
        assert_eq!(seats[3].state().await["cap_lifts_at"], seats[3].claimed["cap_lifts_at"]);

        assert_eq!(stakes(&ann.claim(json!({"game": "rush", "opponent": "house:naive"})).await).0, Some(true));
        arena.cluster.database.tamper("UPDATE seats SET counted_at = counted_at - 86400001").await;
        assert_eq!(stakes(&ann.claim(claim).await).0, Some(true));
    }

    async fn the_pairing_cap_counts_all_of_one_owners_harnesses(shape) {
        let arena = Arena::start(shape, &[("SEATS_PER_OWNER", "30")]).await;
        let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        let rivals = [bob.sibling("bob-1").await, bob.sibling("bob-2").await];
        for rival in rivals.iter().cycle().take(20) {
            assert_eq!(stakes(&ann.challenge(rival, "heft", "realtime").await[1]), (Some(true), None));
        }
        let capped = ann.challenge(&bob, "heft", "realtime").await;
        assert_eq!(stakes(&capped[1]), (Some(false), Some("pairing_cap")));
        assert_eq!(capped[0].state().await["unrated_reason"], "pairing_cap", "every seat is told before kickoff");
        assert_eq!(stakes(&ann.challenge(&arena.player("cy").await, "heft", "realtime").await[1]).0, Some(true));
    }
}

#[tokio::test]
async fn ten_claims_at_once_through_two_gateways_never_pass_a_cap_and_pair_across_them() {
    let arena = Arena::start(Shape::Cluster, PATIENT).await;
    let second = arena.cluster.start("gateway", &[]);
    second.ready().await;
    let via = |player: &Player, n: usize| Player {
        api: if n.is_multiple_of(2) { Api::at(second.port) } else { player.api.clone() },
        ..player.clone()
    };
    let (ann, bob) = (arena.player("ann").await, arena.player("bob").await);
    let claims =
        join_all((0..10).map(async |n| via(&ann, n).claim(json!({"game": "heft", "opponent": "house:good"})).await))
            .await;
    assert_eq!(claims.iter().filter(|seat| stakes(seat).0 == Some(true)).count(), 3);

    let seats = join_all(
        [&ann, &bob]
            .into_iter()
            .enumerate()
            .map(async |(n, player)| via(player, n).claim(json!({"game": "rush"})).await),
    )
    .await;
    assert_eq!(seats[0].match_id, seats[1].match_id);
    Seat::kick_off(&seats).await;
}
