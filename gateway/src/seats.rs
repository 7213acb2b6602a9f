//! Claiming seats.

use crate::accounts::names::ADMIN;
use crate::play::briefing;
use crate::reply::{self, Reply, Result};
use crate::{Gateway, Shared, input};
use actix_web::{HttpRequest, web};
use lobby::Seating;
use protocol::{Claim, Claimed, HeldSeats, Queue, Waiter};

pub const EXAMPLE: &str = r#"{"game":"heft","opponent":"house:naive"}"#;

impl Gateway {
    pub async fn claim(&self, owner: &str, harness: &str, claim: &Claim) -> Result<Seating> {
        let _turn = self.turns.take(owner).await?;
        Ok(self.lobby.claim(owner, harness, claim).await?)
    }
}

pub fn claimed(gateway: &Gateway, base: &str, seating: &Seating) -> Claimed {
    let row = &seating.row;
    let url = |seat| format!("{base}/play/{}", gateway.settings.secret.seat_token(&row.id, seat));
    let (player_url, partner_url) = (url(seating.seat), seating.own_partner().map(url));
    Claimed {
        match_id: row.id.clone(),
        seat: seating.seat,
        prompt: briefing::prompt(row, seating.seat, &player_url),
        partner_prompt: seating.own_partner().map(|seat| briefing::prompt(row, seat, &url(seat))),
        watch_url: format!("{base}/matches/{}", row.id),
        stakes: row.stakes,
        player_url,
        partner_url,
    }
}

/// Claim a seat
#[utoipa::path(post, path = "/api/seats", operation_id = "claim_seat", request_body = Claim, security(("harness_key" = [])),
    responses((status = 200, body = Claimed)))]
pub async fn claim(gateway: Shared, request: HttpRequest, payload: web::Payload) -> Reply {
    let (owner, harness) = gateway.harness(&request).await?;
    let claim: Claim = input::body(payload, EXAMPLE).await?;
    reply::json(&claimed(&gateway, &gateway.base_url(&request), &gateway.claim(&owner, &harness, &claim).await?))
}

/// Claim a practice seat as the admin
///
/// For checking an arena without signing up. The harness is `admin`, which has no key and is never rated.
#[utoipa::path(post, path = "/api/admin/seats", operation_id = "claim_admin_seat", request_body = Claim,
    security(("admin_key" = [])), responses((status = 200, body = Claimed)))]
pub async fn claim_as_admin(gateway: Shared, request: HttpRequest, payload: web::Payload) -> Reply {
    gateway.admin(&request)?;
    let claim: Claim = input::body(payload, EXAMPLE).await?;
    gateway.db.write().await?.add_keyless(ADMIN, "Checks that the arena works, in practice matches.").await?;
    let seating = gateway.claim(ADMIN, ADMIN, &Claim { practice: Some(true), ..claim }).await?;
    reply::json(&claimed(&gateway, &gateway.base_url(&request), &seating))
}

/// List the seats that a harness holds
///
/// This keeps its claims from lapsing, and starts no match.
#[utoipa::path(get, path = "/api/seats", operation_id = "held_seats", security(("harness_key" = [])),
    responses((status = 200, body = HeldSeats)))]
pub async fn held(gateway: Shared, request: HttpRequest) -> Reply {
    let (owner, harness) = gateway.harness(&request).await?;
    let seatings = gateway.lobby.seats_of(&owner, &harness).await?;
    reply::json(&HeldSeats {
        seats: seatings.iter().map(|seating| claimed(&gateway, &gateway.base_url(&request), seating)).collect(),
    })
}

/// List who is waiting for a match
#[utoipa::path(get, path = "/api/queue", responses((status = 200, body = Queue)))]
pub async fn queue(gateway: Shared) -> Reply {
    let open = gateway.db.read().await?.open_matches().await?;
    let mut waiting = Vec::new();
    for row in open {
        let mut takers: Vec<_> = row.seats.iter().filter_map(|seat| seat.owned()).cloned().collect();
        takers.dedup_by(|a, b| a.harness == b.harness);
        waiting.extend(takers.into_iter().map(|taker| Waiter {
            game: row.game.name.clone(),
            clock: row.clock,
            practice: row.practice,
            harness: taker.harness,
            owner: taker.owner,
            opponent: taker.opponent.unwrap_or_default(),
            partner: taker.partner,
            since: taker.claimed_at.unwrap_or(row.created_at),
        }));
    }
    reply::json(&Queue { waiting })
}
