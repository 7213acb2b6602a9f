//! What a claim asks for, checked and in one spelling.

use crate::Lobby;
use engine::{Clock, GameInfo};
use protocol::{ApiError, Claim, Code};
use ratings::Level;
use store::Conn;

pub const ANYONE: &str = "anyone";
pub const OWNERS: &str = "owners";
pub const SELF: &str = "self";

const EXAMPLE: &str = r#"A valid claim: {"game":"heft","opponent":"house:naive"}"#;

/// A claim as the lobby acts on it. `opponent` and `partner` are keywords, or harnesses' names as they are registered.
pub struct Wish {
    pub game: &'static GameInfo,
    pub clock: Clock,
    pub opponent: String,
    /// None in a game without teams.
    pub partner: Option<String>,
    pub role: Option<&'static str>,
    /// Practice is paired only with practice, so that nobody's rated match is spoiled by another's choice.
    pub practice: bool,
}

fn bad(message: String) -> ApiError {
    Code::BadRequest.because(format!("{message} {EXAMPLE}"))
}

impl Lobby {
    pub(crate) async fn read_wish(&self, conn: &mut Conn, harness: &str, claim: &Claim) -> Result<Wish, ApiError> {
        let game = self
            .games
            .find(&claim.game)
            .map(|(_, kind)| kind.info)
            .map_err(|_| bad(format!("\"game\" must be one of {}.", self.games.names())))?;
        let clock = match claim.clock.as_deref().map(|clock| clock.trim().to_lowercase()).as_deref() {
            None | Some("realtime") => Clock::Realtime,
            Some("lockstep") => Clock::Lockstep,
            Some(_) => return Err(bad("\"clock\" must be realtime or lockstep.".into())),
        };
        let opponent = who(conn, "opponent", claim.opponent.as_deref().unwrap_or(ANYONE), &[ANYONE, OWNERS]).await?;

        let has_teams = game.has_teams();
        if !has_teams && (claim.partner.is_some() || claim.role.is_some()) {
            return Err(bad(format!(
                "\"partner\" and \"role\" are for team games, and {} is one against one.",
                game.id
            )));
        }
        let partner = match claim.partner.as_deref() {
            Some(name) if name.trim().eq_ignore_ascii_case(harness) => Some(SELF.into()),
            Some(name) => Some(who(conn, "partner", name, &[ANYONE, SELF]).await?),
            None => has_teams.then(|| Level::Good.harness()),
        };
        let roles: Vec<&str> = game.seats.iter().filter(|seat| seat.side == 0).map(|seat| seat.role).collect();
        let role = claim.role.as_deref().map(|wanted| {
            let role = roles.iter().copied().find(|role| role.eq_ignore_ascii_case(wanted.trim()));
            role.ok_or_else(|| bad(format!("\"role\" must be one of {}.", roles.join(", "))))
        });
        let odd_partner = partner.as_deref().and_then(Level::of_harness).is_some_and(|level| level != Level::Good);
        let practice = clock == Clock::Lockstep || odd_partner || claim.practice == Some(true);
        Ok(Wish { game, clock, opponent, partner, role: role.transpose()?, practice })
    }
}

async fn who(conn: &mut Conn, field: &str, wish: &str, keywords: &[&str]) -> Result<String, ApiError> {
    let wish = wish.trim().to_lowercase();
    if keywords.contains(&wish.as_str()) {
        return Ok(wish);
    }
    let harness = if wish.chars().all(|c| c.is_ascii_graphic()) { conn.harness(&wish).await? } else { None };
    harness.filter(|harness| !harness.retired).map(|harness| harness.name).ok_or_else(|| {
        let keywords = keywords.join(", ");
        bad(format!(
            "\"{field}\" must be {keywords}, house:naive, house:good, house:great or an active harness's name."
        ))
    })
}
