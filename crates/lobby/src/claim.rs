//! Taking a seat.

use crate::allowance::Cooling;
use crate::pairing::Claimant;
use crate::wish::SELF;
use crate::{Lobby, metrics, placement, stakes};
use engine::{Seat, hash_json};
use protocol::{ApiError, Claim, Code};
use ratings::{Rating, Standings};
use store::{Conn, Counter, MatchRow, NewMatch, Tally};

/// A seat that a claim got.
pub struct Seating {
    /// Its match, as it now stands.
    pub row: MatchRow,
    /// The seat.
    pub seat: Seat,
}

impl Seating {
    /// With `partner: self`: the side's other seat.
    pub fn own_partner(&self) -> Option<Seat> {
        let mine = &self.row.seats[self.seat];
        mine.taker.as_ref()?.partner.as_deref().filter(|&partner| partner == SELF)?;
        (0..self.row.seats.len()).find(|&other| other != self.seat && self.row.seats[other].side == mine.side)
    }
}

pub(crate) async fn reread(conn: &mut Conn, id: &str) -> Result<MatchRow, ApiError> {
    conn.find_match(id).await?.ok_or_else(ApiError::no_such_match)
}

/// The mean rating of the owners' harnesses in a match.
pub(crate) fn strength(row: &MatchRow, standings: &Standings) -> f64 {
    let rating = |harness: &String| standings.get(harness).map_or(Rating::NEW, |standing| standing.rating);
    Rating::composite(&row.seats.iter().filter_map(|seat| Some(rating(&seat.owned()?.harness))).collect::<Vec<_>>()).r
}

pub(crate) fn harnesses_in(row: &MatchRow) -> impl Iterator<Item = &str> {
    row.seats.iter().filter_map(|seat| Some(seat.owned()?.harness.as_str()))
}

impl Lobby {
    /// Seats `harness` in the open match that suits it best, or else in a new one.
    pub async fn claim(&self, owner: &str, harness: &str, claim: &Claim) -> Result<Seating, ApiError> {
        let tally = self.db.read().await?.tally().await?;
        let mut tx = self.db.lock(Counter::Lobby).await?;
        let wish = self.read_wish(&mut tx, harness, claim).await?;
        let hash = hash_json(&(wish.game.id, wish.clock, &wish.opponent, &wish.partner, wish.role, wish.practice));
        if let Some(id) = &claim.id
            && let Some((match_id, seat, first)) = tx.find_claim(harness, id).await?
        {
            if first != hash {
                return Err(
                    Code::IdReused.because("\"id\" was already used for a different claim. Give each claim a new id.")
                );
            }
            return Ok(Seating { row: reread(&mut tx, &match_id).await?, seat });
        }
        self.check_allowance(&mut tx, owner, &wish).await?;
        placement::find_room(&mut tx, &tally, &wish.game.reference()).await?;

        let claimant = Claimant { harness, owner, wish: &wish };
        let (row, seat) = match nearest_open_seat(&mut tx, &claimant).await? {
            Some(found) => found,
            None => {
                let new = NewMatch { game: wish.game, clock: wish.clock, practice: wish.practice, exhibition: false };
                let id = tx.add_match(&new).await?;
                let seat = wish.game.seats.iter().position(|seat| Some(seat.role) == wish.role).unwrap_or(0);
                (reread(&mut tx, &id).await?, seat)
            }
        };
        let wishes = (wish.opponent.as_str(), wish.partner.as_deref());
        tx.take_seat(&row.id, seat, harness).await?;
        tx.note_claim((&row.id, seat), wishes, claim.id.as_deref().map(|id| (id, hash.as_str()))).await?;
        for (other, empty) in
            row.seats.iter().enumerate().filter(|(other, empty)| *other != seat && empty.taker.is_none())
        {
            if let Some(brought) = claimant.brings(empty.side == row.seats[seat].side) {
                tx.take_seat(&row.id, other, brought).await?;
                if brought == harness {
                    tx.note_claim((&row.id, other), wishes, None).await?;
                }
            }
        }
        tx.touch_match(&row.id).await?;
        let row = pair_if_full(&mut tx, &tally, &row.id).await?;
        tx.commit().await?;
        metrics::note_waits(&row);
        Ok(Seating { row, seat })
    }
}

/// Of the open seats that a claim may take, the one whose match is nearest in rating; then the oldest.
async fn nearest_open_seat(tx: &mut Conn, claimant: &Claimant<'_>) -> Result<Option<(MatchRow, Seat)>, ApiError> {
    let with_seat = |row: MatchRow| claimant.seat_in(&row).map(|seat| (row, seat));
    let mut open: Vec<_> = tx.open_matches().await?.into_iter().filter_map(with_seat).collect();
    let now = tx.now().await?;
    let cooling = Cooling::among(tx, open.iter().map(|(row, _)| row), now).await?;
    open.retain(|(row, _)| !cooling.bars(row));
    if open.len() < 2 {
        return Ok(open.into_iter().next());
    }
    let harnesses: Vec<&str> = open.iter().flat_map(|(row, _)| harnesses_in(row)).chain([claimant.harness]).collect();
    let standings = tx.standings(claimant.wish.game.id, &harnesses).await?;
    let mine = standings.get(claimant.harness).map_or(Rating::NEW, |standing| standing.rating).r;
    // A partner who waits for this claim comes before any rival.
    let rank = |(row, seat): &(MatchRow, Seat)| {
        let alone = crate::pairing::takers(&row.seats, row.seats[*seat].side, true).next().is_none();
        (alone, (strength(row, &standings) - mine).abs().round() as i64, row.number)
    };
    Ok(open.into_iter().min_by_key(rank))
}

/// Once the last seat is taken: decides the stakes and places the match on a worker.
pub(crate) async fn pair_if_full(tx: &mut Conn, tally: &Tally, id: &str) -> Result<MatchRow, ApiError> {
    let row = reread(tx, id).await?;
    if row.seats.iter().any(|seat| seat.taker.is_none()) {
        return Ok(row);
    }
    let worker = placement::find_room(tx, tally, &row.game).await?;
    let stakes = stakes::decide(tx, &row).await?;
    tx.pair_match(id, stakes, &worker).await?;
    reread(tx, id).await
}
