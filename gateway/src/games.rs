//! What can be played.

use crate::reply::{self, Reply, Result};
use crate::{Gateway, Shared};
use actix_web::web::Path;
use engine::GameKind;
use protocol::{Code, GameCard, GameList};

impl Gateway {
    pub fn game(&self, name: &str) -> Option<&'static GameKind> {
        self.games.find(name).ok().map(|(_, kind)| kind)
    }

    /// The games' ids, for a message.
    pub fn game_names(&self) -> String {
        format!("one of {}", self.games.names())
    }

    pub fn game_in_query(&self, query: &crate::input::Query) -> Result<Option<&'static str>> {
        query.read("game", &self.game_names(), |name| self.game(name).map(|kind| kind.info.id))
    }
}

/// List the games
#[utoipa::path(get, path = "/api/games", operation_id = "list_games", responses((status = 200, body = GameList)))]
pub async fn list(gateway: Shared) -> Reply {
    reply::json(&GameList { games: gateway.games.iter().map(|kind| GameCard::from(kind.info)).collect() })
}

/// Read a game's rules
#[utoipa::path(get, path = "/api/games/{game}/rulebook", operation_id = "game_rulebook", params(("game" = String, Path)),
    responses((status = 200, body = String, content_type = "text/plain")))]
pub async fn rulebook(gateway: Shared, game: Path<String>) -> Reply {
    let kind = gateway
        .game(&game)
        .ok_or_else(|| Code::NotFound.because(format!("The game must be {}.", gateway.game_names())))?;
    reply::text(kind.rulebook().to_string())
}
