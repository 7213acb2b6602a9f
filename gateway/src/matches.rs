//! Matches, as the public sees them.

use crate::Shared;
use crate::input::Query;
use crate::reply::{self, Reply};
use actix_web::HttpRequest;
use actix_web::web::Path;
use protocol::{Match, MatchPage, MatchSeat, Status};
use store::{MatchFilter, MatchRow};

pub fn public(row: MatchRow) -> Match {
    // Whoever could see its opponent before kickoff could dodge the strong ones.
    let is_blind = row.started_at.is_none() && lobby::arena_chose_opponent(&row);
    let seats = row.seats.iter().enumerate().map(|(seat, place)| {
        let taker = place.taker.as_ref().filter(|_| !is_blind);
        MatchSeat {
            seat,
            side: place.side,
            role: place.role.clone(),
            harness: taker.map(|taker| taker.harness.clone()),
            owner: taker.map(|taker| taker.owner.clone()),
            house: taker.and_then(|taker| taker.house),
            duo: taker.is_some() && row.is_duo(seat),
            idle: row.outcome.is_some() && row.absent.contains(&seat),
        }
    });
    Match {
        seats: seats.collect(),
        id: row.id,
        status: row.status,
        game: row.game.name,
        version: row.game.version.unwrap_or_default(),
        clock: row.clock,
        exhibition: row.exhibition,
        seed_hash: row.seed.map(|seed| seed.commitment()),
        stakes: row.stakes,
        note: row.note,
        result: row.outcome,
        replay_hash: row.replay_hash,
        created_at: row.created_at,
        started_at: row.started_at,
        ended_at: row.ended_at,
        ledger: None,
    }
}

/// List matches, newest first
#[utoipa::path(get, path = "/api/matches", operation_id = "list_matches", params(
    ("status" = Option<Status>, Query), ("game" = Option<String>, Query), ("harness" = Option<String>, Query),
    ("exhibition" = Option<bool>, Query), crate::openapi::Paging), responses((status = 200, body = MatchPage)))]
pub async fn list(gateway: Shared, request: HttpRequest) -> Reply {
    let query = Query::of(&request)?;
    let page = query.page()?;
    let filter = MatchFilter {
        status: query.read("status", "waiting, live, paused, judging, finished or cancelled", Status::named)?,
        game: gateway.game_in_query(&query)?.map(String::from),
        exhibition: query.read("exhibition", "true or false", |text| text.to_lowercase().parse().ok())?,
        harness: match query.text("harness") {
            Some(name) => Some(gateway.find_harness(name).await?.name),
            None => None,
        },
        before: page.after,
    };
    let mut rows = gateway.db.read().await?.list_matches(&filter, page.fetch()).await?;
    let next = page.cut(&mut rows, &gateway, &request, |row| row.number);
    reply::json(&MatchPage { matches: rows.into_iter().map(public).collect(), next })
}

/// Show a match
#[utoipa::path(get, path = "/api/matches/{id}", operation_id = "show_match", params(("id" = String, Path)),
    responses((status = 200, body = Match)))]
pub async fn show(gateway: Shared, id: Path<String>) -> Reply {
    let row = gateway.find_match(&id).await?;
    let rows =
        if row.status == Status::Finished { gateway.db.read().await?.rows_of(&row.id).await? } else { Vec::new() };
    reply::json(&Match { ledger: Some(rows.into_iter().map(Into::into).collect()), ..public(row) })
}
