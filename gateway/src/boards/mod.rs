//! Boards, ledgers and the results that they are computed from.

mod mirror;
mod rows;

pub use mirror::Boards;

use crate::Shared;
use crate::input::{Query, bad};
use crate::openapi::Paging;
use crate::reply::{self, Reply};
use actix_web::HttpRequest;
use actix_web::web::Path;
use protocol::{Board, LedgerPage, ResultPage};
use ratings::AXES;
use rows::Scope;
use store::Counter;

/// Show a board, best first
///
/// A game's, an axis's, or with neither the overall one. Filters keep each row's rank on the whole board.
#[utoipa::path(get, path = "/api/leaderboard", params(("game" = Option<String>, Query), ("axis" = Option<String>, Query),
    ("kind" = Option<String>, Query), ("model" = Option<String>, Query), Paging), responses((status = 200, body = Board)))]
pub async fn leaderboard(gateway: Shared, request: HttpRequest) -> Reply {
    let query = Query::of(&request)?;
    let axis = query.read("axis", "speed, smart or teamwork", |name| {
        AXES.into_iter().find(|axis| axis.eq_ignore_ascii_case(name))
    })?;
    let scope = match (gateway.game_in_query(&query)?, axis) {
        (Some(_), Some(_)) => return Err(bad("The query takes \"game\" or \"axis\", not both.").into()),
        (Some(game), None) => Scope::Game(game),
        (None, Some(axis)) => Scope::Axis(axis),
        (None, None) => Scope::Overall,
    };
    let page = query.page()?;
    let skip = page.after.unwrap_or(0);
    let passes = |name: &str, value: &str| query.text(name).is_none_or(|wanted| wanted.eq_ignore_ascii_case(value));
    let (mut rows, total) = gateway.boards.fresh(&gateway.db).await?.page(
        scope,
        gateway.games,
        |entry| passes("kind", &entry.kind) && passes("model", &entry.model),
        (skip as usize, page.fetch() as usize),
    );
    let next = page.cut(&mut rows, &gateway, &request, |_| skip + page.limit);
    reply::json(&Board { board: scope.name().into(), rows, total, next })
}

/// Show a harness's ledger, oldest first
#[utoipa::path(get, path = "/api/harnesses/{name}/ledger", params(("name" = String, Path), ("game" = Option<String>, Query), Paging),
    responses((status = 200, body = LedgerPage)))]
pub async fn ledger(gateway: Shared, request: HttpRequest, name: Path<String>) -> Reply {
    let query = Query::of(&request)?;
    let (harness, game, page) = (gateway.find_harness(&name).await?, gateway.game_in_query(&query)?, query.page()?);
    let mut rows = gateway.db.read().await?.ledger(&harness.name, game, page.after.unwrap_or(0), page.fetch()).await?;
    let next = page.cut(&mut rows, &gateway, &request, |row| row.seq);
    reply::json(&LedgerPage { rows: rows.into_iter().map(Into::into).collect(), next })
}

/// List every rated result, in ledger order
///
/// All that is needed to compute every rating again.
#[utoipa::path(get, path = "/api/results", params(Paging), responses((status = 200, body = ResultPage)))]
pub async fn results(gateway: Shared, request: HttpRequest) -> Reply {
    let page = Query::of(&request)?.page()?;
    let mut conn = gateway.db.read().await?;
    loop {
        let generation = conn.counted(Counter::Generation).await?;
        let mut results = conn.results(None, page.after.unwrap_or(0), page.fetch()).await?;
        if conn.counted(Counter::Generation).await? == generation {
            let next = page.cut(&mut results, &gateway, &request, |result| result.seq);
            return reply::json(&ResultPage { results, generation, next });
        }
    }
}
