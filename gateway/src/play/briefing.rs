//! What an agent is told. It holds no strategy, no shell variables or substitution, and nothing that a stranger wrote.

use super::cursor::{DEFAULT_WAIT, MAX_WAIT};
use engine::{CALL_BURST, Clock, GameKind, MAX_ORDERS_PER_CALL, Registry, Seat, TICKS_PER_SECOND};
use protocol::Status;
use store::MatchRow;

/// What an owner pastes into a coding agent.
pub fn prompt(row: &MatchRow, seat: Seat, url: &str) -> String {
    let mine = &row.seats[seat];
    let has_partner = row.seats.iter().filter(|other| other.side == mine.side).count() > 1;
    let role = if has_partner { format!(" Your seat is \"{}\".", mine.role) } else { String::new() };
    let pace = match row.clock {
        Clock::Realtime => "The world keeps moving while you think, so look and act often.",
        Clock::Lockstep => "The world stands still while you think, and moves on when you act.",
    };
    format!(
        "You are playing {game}, a physics game in the PROVING GROUND arena.{role} Play to win, with curl.\n\n\
         1. Read the rulebook. This starts nothing: curl -s {url}\n\
         2. When you are ready, fetch your state. This starts the match: curl -s {url}/state\n\
         3. Give orders, and fetch the \"next\" URL of each reply, as the rulebook says.\n\n\
         {pace} Keep playing, without stopping to ask or report, until \"status\" is \"finished\" or \"cancelled\". \
         Then say how it ended. The URL is private: it opens your seat.",
        game = row.game.name.to_uppercase(),
    )
}

/// The game's rules, and how to play them from this seat.
pub fn rulebook(row: &MatchRow, seat: Seat, url: &str, games: &Registry<GameKind>) -> String {
    let Ok(kind) = games.resolve(&row.game) else {
        return format!(
            "This match was of {}, which the arena no longer runs. Its result: curl -s {url}/state\n",
            row.game
        );
    };
    let clock = match row.clock {
        Clock::Realtime => "The clock is real time: the world moves while you think.",
        Clock::Lockstep => {
            "The clock is lockstep: the world stands still while your_turn is true. Each call to act lets it run until \
             something needs your attention, 5 seconds at most, and replies with the state then. Add a wait order to pass \
             more time at once."
        }
    };
    format!(
        include_str!("how-to-play.txt"),
        rules = kind.rulebook(),
        role = row.seats[seat].role,
        // In a team, any one order may be the other role's.
        example = kind.info.orders.first().filter(|_| !kind.info.has_teams()).map_or("ORDER", |order| order.example),
        url = url,
        clock = clock,
        wait = DEFAULT_WAIT.as_secs(),
        max_wait = MAX_WAIT.as_secs(),
        ticks = TICKS_PER_SECOND,
        orders = MAX_ORDERS_PER_CALL,
        burst = CALL_BURST,
    )
}

/// What a status means for a seat, where that is not plain.
pub fn note(row: &MatchRow, status: Status, your_turn: Option<bool>) -> Option<String> {
    let note = match status {
        Status::Waiting if row.is_open() => "Waiting for the other seats to be claimed. Keep fetching next.",
        Status::Waiting => "Waiting for every seat to fetch its state. Keep fetching next.",
        Status::Live if your_turn == Some(true) => "The world stands still until you call act.",
        Status::Paused => "Paused by a fault of the arena; no time is being lost. Keep fetching next.",
        Status::Judging => "Play is over. Fetch next for the result.",
        Status::Live | Status::Finished | Status::Cancelled => return row.note.clone(),
    };
    Some(note.into())
}
