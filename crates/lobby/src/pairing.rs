//! Which open seat a claim may take. Every wish in a match must allow every other seat's taker.

use crate::wish::{ANYONE, OWNERS, SELF, Wish};
use engine::Seat;
use ratings::Level;
use store::{MatchRow, SeatRow, Taker};

/// The harness that is claiming.
pub struct Claimant<'a> {
    pub harness: &'a str,
    pub owner: &'a str,
    pub wish: &'a Wish,
}

/// Whether a match's sides were put together by the lobby, not named by its claims.
pub fn arena_chose_opponent(row: &MatchRow) -> bool {
    row.seats.iter().filter_map(|seat| seat.owned()?.opponent.as_deref()).any(is_open_wish)
}

/// Whether the lobby has put owners on both sides. From then on neither may back out, whoever it turns out to face.
pub fn is_faced(row: &MatchRow) -> bool {
    arena_chose_opponent(row) && [true, false].into_iter().all(|same| takers(&row.seats, 0, same).next().is_some())
}

fn is_open_wish(opponent: &str) -> bool {
    [ANYONE, OWNERS].contains(&opponent)
}

/// The owners' harnesses on `side`, or on the other sides.
pub fn takers(seats: &[SeatRow], side: usize, same: bool) -> impl Iterator<Item = &Taker> + Clone {
    seats.iter().filter(move |seat| (seat.side == side) == same).filter_map(SeatRow::owned)
}

impl Claimant<'_> {
    /// The seat that this claim may take in an open match.
    pub fn seat_in(&self, open: &MatchRow) -> Option<Seat> {
        let wish = self.wish;
        if (&open.game, open.clock, open.practice) != (&wish.game.reference(), wish.clock, wish.practice) {
            return None;
        }
        open.seats.iter().position(|seat| {
            seat.taker.is_none() && wish.role.is_none_or(|role| role == seat.role) && self.fits(&open.seats, seat.side)
        })
    }

    fn fits(&self, seats: &[SeatRow], side: usize) -> bool {
        let mut rivals = takers(seats, side, false).peekable();
        match takers(seats, side, true).next() {
            // The mate has already been matched with the rivals; an open pairing must still keep owners apart.
            Some(mate) => {
                self.teams_with(mate)
                    && !(is_open_wish(&self.wish.opponent) && rivals.any(|rival| rival.owner == self.owner))
            }
            None => rivals.peek().is_some() && rivals.clone().all(|rival| self.faces(rival, rivals.clone())),
        }
    }

    fn teams_with(&self, mate: &Taker) -> bool {
        let (mine, theirs) = (self.wish.partner.as_deref(), mate.partner.as_deref());
        let named = mine == Some(&mate.harness) && theirs == Some(self.harness);
        let both_open = mine == Some(ANYONE) && theirs == Some(ANYONE);
        (named || both_open) && mate.opponent.as_deref() == Some(&self.wish.opponent)
    }

    fn faces<'a>(&self, rival: &Taker, mut rivals: impl Iterator<Item = &'a Taker>) -> bool {
        let (mine, theirs) = (self.wish.opponent.as_str(), rival.opponent.as_deref().unwrap_or_default());
        if is_open_wish(mine) && is_open_wish(theirs) {
            return rival.owner != self.owner;
        }
        // A challenge names either member of the other side.
        let names = |name: &str, harness: &str, partner: Option<&str>| {
            name == harness || (partner == Some(name) && name != ANYONE && Level::of_harness(name).is_none())
        };
        names(theirs, self.harness, self.wish.partner.as_deref())
            && rivals.any(|rival| names(mine, &rival.harness, rival.partner.as_deref()))
    }

    /// The harness that this claim brings to an empty seat of its own side, or of another.
    pub fn brings(&self, own_side: bool) -> Option<&str> {
        let wish = if own_side { self.wish.partner.as_deref()? } else { &self.wish.opponent };
        if own_side && wish == SELF { Some(self.harness) } else { Level::of_harness(wish).map(|_| wish) }
    }
}
