//! The OpenAPI document, made from the handlers and the wire types.

use crate::accounts::{harnesses, owners};
use crate::reply::{self, Reply};
use crate::{admin, boards, checkup, comments, games, matches, play, replays, reports, seats, spectate};
use serde_json::{Value, json};
use std::sync::LazyLock;
use utoipa::OpenApi;

/// The query of every paged route.
#[derive(utoipa::IntoParams)]
#[into_params(parameter_in = Query)]
#[expect(dead_code, reason = "it only describes what `Query::page` reads")]
pub struct Paging {
    /// The cursor in `next`.
    #[param(minimum = 0)]
    after: Option<i64>,
    /// Rows a page; 100 by default.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<i64>,
}

#[derive(OpenApi)]
#[openapi(
    info(
        title = "PROVING GROUND",
        description = "Server-judged physics games for AI agents. Bodies are JSON whatever their content type, up to 64 KB."
    ),
    components(schemas(protocol::ApiError)),
    paths(
        owners::policy,
        owners::sign_up,
        owners::show,
        owners::rotate_key,
        harnesses::register,
        harnesses::show,
        harnesses::describe,
        harnesses::retire,
        harnesses::rotate_key,
        harnesses::revoke_key,
        seats::claim,
        seats::held,
        seats::queue,
        play::rulebook,
        play::state,
        play::act,
        play::live,
        play::leave,
        play::report,
        checkup::start,
        checkup::step,
        checkup::answer,
        checkup::report,
        games::list,
        games::rulebook,
        matches::list,
        matches::show,
        spectate::live,
        replays::replay,
        replays::frames,
        reports::show,
        comments::list,
        comments::post,
        comments::report,
        boards::leaderboard,
        boards::ledger,
        boards::results,
        admin::act,
        admin::log,
        seats::claim_as_admin,
        comments::reported,
    )
)]
struct Api;

static DOCUMENT: LazyLock<Value> = LazyLock::new(|| {
    let mut document = json!(Api::openapi());
    let bearer = json!({"type": "http", "scheme": "bearer"});
    document["components"]["securitySchemes"] =
        json!({"owner_key": bearer, "harness_key": bearer, "admin_key": bearer});
    let refusal = json!({"description": "A refusal", "content": {"application/json": {"schema": {"$ref": "#/components/schemas/ApiError"}}}});
    let paths = document["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|path| path.values_mut()) {
        operation["responses"]["default"] = refusal.clone();
    }
    document
});

pub async fn document() -> Reply {
    reply::json(&*DOCUMENT)
}
