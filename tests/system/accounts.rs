//! Owners, harnesses, keys and who may sign up.

use crate::rig::{Api, Arena, Shape, text};
use serde_json::json;

on_both! {
    async fn names_are_unique_in_any_case_and_cannot_pose_as_the_house(shape) {
        let arena = Arena::start(shape, &[]).await;
        let ann = arena.player("Ann").await;
        arena.post("/api/owners", None, json!({"name": " aNN "})).await.refused(409, "name_taken", "letter case");
        let register = async |name: &str| arena.post("/api/harnesses", Some(&ann.owner_key), json!({"name": name})).await;
        register("ANN").await.refused(409, "name_taken", "letter case");
        for name in ["house", "house:great", "House-Great", "h0use_good", "the.house", "housebot", "HouseGreat2", "anyone", "self"] {
            register(name).await.refused(400, "bad_request", "reserved");
        }
        for name in ["", "two words", "Zoë", "-x", "a/b", "a\0", "<b>", &"x".repeat(41)] {
            register(name).await.refused(400, "bad_request", "1 to 40 characters");
        }
        register("greenhouse").await.ok();
        assert_eq!(arena.get("/api/harnesses/aNn").await.ok()["name"], "Ann");
        assert_eq!(arena.get("/api/harnesses/house:great").await.ok()["house"], "great");
    }

    async fn an_owner_describes_retires_and_rekeys_its_own_harnesses_and_nobody_elses(shape) {
        let arena = Arena::start(shape, &[]).await;
        let (mut ann, bob) = (arena.player("ann").await, arena.player("bob").await);
        let as_ann = async |method: &str, path: &str, body: &str| arena.send(method, path, Some(&ann.owner_key), body).await;
        assert_eq!(as_ann("PATCH", "/api/harnesses/ann", r#"{"description":" Zoë's\r\nloop "}"#).await.ok()["description"], "Zoë's\nloop");
        as_ann("PATCH", "/api/harnesses/ann", r#"{"model":"other"}"#).await.refused(400, "bad_request", "model");
        for (method, path) in [("PATCH", ""), ("DELETE", ""), ("POST", "/key"), ("DELETE", "/key")] {
            as_ann(method, &format!("/api/harnesses/bob{path}"), "{}").await.refused(403, "forbidden", "another owner");
            arena.send(method, &format!("/api/harnesses/bob{path}"), Some(&bob.key), "{}").await.refused(401, "bad_key", "harness key");
        }

        let claim = json!({"game": "heft", "opponent": "owners"});
        let new_key = text(&as_ann("POST", "/api/harnesses/ann/key", "").await.ok()["harness_key"]);
        ann.try_claim(claim.clone()).await.refused(401, "bad_key", "Bearer");
        let waiting = arena.post("/api/seats", Some(&new_key), claim.clone()).await.ok();
        as_ann("DELETE", "/api/harnesses/ann/key", "").await.ok();
        arena.post("/api/seats", Some(&new_key), claim).await.refused(401, "bad_key", "Bearer");
        assert_eq!(arena.find_match(&text(&waiting["match"])).await["unrated_reason"], "withdrawn");
        assert_eq!(as_ann("DELETE", "/api/harnesses/ann", "").await.ok()["retired"], true);
        as_ann("POST", "/api/harnesses/ann/key", "").await.refused(409, "too_late", "retired");

        let new_key = text(&as_ann("POST", "/api/owners/me/key", "").await.ok()["owner_key"]);
        as_ann("GET", "/api/owners/me", "").await.refused(401, "bad_key", "owner key");
        ann.owner_key = new_key;
        for n in 0..20 {
            ann.sibling(&format!("ann-{n}")).await;
        }
        arena.post("/api/harnesses", Some(&ann.owner_key), json!({"name": "more"})).await.refused(429, "limit_reached", "20 active");
        let mine = arena.send("GET", "/api/owners/me", Some(&ann.owner_key), "").await.ok();
        assert_eq!(mine["harnesses"].as_array().unwrap().len(), 21);
    }

    async fn a_public_arena_signs_up_by_invitation_and_hands_out_its_public_url(shape) {
        let arena = Arena::start(shape, &[("PUBLIC_URL", "https://arena.example.org/")]).await;
        arena.post("/api/owners", None, json!({"name": "ann"})).await.refused(403, "invite_needed", "invitation");
        arena.post("/api/owners", None, json!({"name": "ann", "invite": "guess"})).await.refused(403, "invite_needed", "unused");
        let printed = arena.admin(&["invite", "for ann"]).await;
        let invite = printed.lines().next().unwrap();
        arena.post("/api/owners", None, json!({"name": "house", "invite": invite})).await.refused(400, "bad_request", "reserved");
        let owner = arena.post("/api/owners", None, json!({"name": "ann", "invite": invite})).await.ok();
        arena.post("/api/owners", None, json!({"name": "bob", "invite": invite})).await.refused(403, "invite_needed", "unused");

        let harness = arena.post("/api/harnesses", owner["owner_key"].as_str(), json!({"name": "ann"})).await.ok();
        let seat = arena.post("/api/seats", harness["harness_key"].as_str(), json!({"game": "heft"})).await.ok();
        assert!(text(&seat["player_url"]).starts_with("https://arena.example.org/play/"));
        assert!(!arena.admin(&["log"]).await.contains(invite));
    }

    async fn no_key_or_player_url_is_stored_logged_or_measured(shape) {
        let arena = Arena::start(shape, &[("LOG", "debug")]).await;
        let ann = arena.player("ann").await;
        let seat = ann.claim(json!({"game": "heft", "opponent": "house:naive"})).await;
        seat.act_once("a").await;
        seat.act(json!({"do": "nonsense"})).await.refused(400, "bad_order", "nonsense");
        seat.resign().await;
        let mut seen = seat.replay().await.to_string();
        for role in &arena.roles {
            seen += &(role.log() + &role.ops("/metrics").await.unwrap());
        }
        seen += &arena.cluster.database.dump();
        assert!(seen.contains(&seat.match_id) && seen.contains(&protocol::keys::key_hash(&ann.key)));
        for secret in [&ann.key, &ann.owner_key, &arena.admin_key, seat.path.rsplit('-').next().unwrap()] {
            assert!(!seen.contains(secret));
        }
        arena.get("/metrics").await.refused(404, "not_found", "no such route");
    }
}

async fn sign_up(api: &Api, name: &str, header: (&str, &str)) -> crate::rig::Reply {
    Api::fetch(api.request("POST", "/api/owners").header(header.0, header.1).json(&json!({"name": name})))
        .await
        .unwrap()
}

#[tokio::test]
async fn by_default_only_plain_loopback_requests_may_sign_up() {
    let arena = Arena::start(Shape::Single, &[]).await;
    let through_others = [
        ("x-forwarded-for", "192.0.2.1"),
        ("forwarded", "for=192.0.2.1"),
        ("host", "arena.example.org"),
        ("origin", "http://example.org"),
    ];
    for header in through_others {
        sign_up(&arena, "ann", header).await.refused(403, "invite_needed", "invitation");
    }
    sign_up(&arena, "ann", ("origin", &arena.base)).await.ok();
}

#[tokio::test]
async fn open_sign_up_is_limited_by_address_and_believes_only_trusted_proxies() {
    for (proxies, is_believed) in [("127.0.0.1", true), ("192.0.2.0/24", false)] {
        let arena = Arena::start(Shape::Single, &[("SIGNUP", "open"), ("TRUSTED_PROXIES", proxies)]).await;
        for n in 0..10 {
            // The client makes the first hop up; the proxy adds the last.
            sign_up(&arena, &format!("ann{n}"), ("x-forwarded-for", &format!("203.0.113.{n}, 198.51.100.1")))
                .await
                .ok();
        }
        let refusal =
            sign_up(&arena, "more", ("x-forwarded-for", "198.51.100.1")).await.refused(429, "too_fast", "sign-ups");
        assert!(refusal["retry_after"].as_u64() > Some(3000));
        assert_eq!(sign_up(&arena, "other", ("x-forwarded-for", "198.51.100.2")).await.status == 200, is_believed);
    }
}
