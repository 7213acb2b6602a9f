//! Voids and rebuilds. Afterwards a game's ledger equals, bit for bit, one computed in order without the voided matches.

use crate::metrics::METRICS;
use ratings::{LedgerRow, RatedResult, Standing, Standings};
use std::collections::HashSet;
use std::time::Duration;
use store::{Conn, Correction, Counter, Db, Result};

const DRAFT_LEASE: Duration = Duration::from_secs(10);
/// Results, standings or rows in one transaction: few enough that orders and new results get their turns in between.
const BATCH: usize = 1000;

/// Carries out one game's corrections, or clears away some of a dead book. False if there was nothing to do.
pub async fn correct(db: &Db) -> Result<bool> {
    let mut conn = db.read().await?;
    let (asked, dead) = (conn.corrections().await?, conn.dead_book().await?);
    drop(conn);
    if asked.is_empty() {
        let Some(book) = dead else { return Ok(false) };
        db.write().await?.shred_book(book, BATCH as i64).await?;
        return Ok(true);
    }

    let mut tx = db.lock(Counter::Ledger).await?;
    let mut corrections = tx.corrections().await?;
    let Some(game) = corrections.first().map(|correction| correction.game.clone()) else { return Ok(false) };
    corrections.retain(|correction| correction.game == game);
    if let [only] = &corrections[..]
        && reverse(&mut tx, only).await?
    {
        tx.close_correction(only).await?;
        tx.commit().await?;
        METRICS.corrections.inc();
        return Ok(true);
    }
    let book = tx.draft_book(&game, DRAFT_LEASE).await?;
    tx.commit().await?;
    Draft { db, book, game, corrections, standings: Standings::new(), unsaved: HashSet::new(), seq: 0 }.fill().await
}

/// Takes a match's rows back out, if nothing since has involved any of its harnesses.
async fn reverse(tx: &mut Conn, void: &Correction) -> Result<bool> {
    let Some(match_id) = &void.match_id else { return Ok(false) };
    let Some(result) = tx.result_of(match_id).await? else { return Ok(true) };
    let rows = tx.rows_of(match_id).await?;
    // A harness's rating counts for its rivals even in a match where it idled, so later results are read, not rows.
    let later = tx.results(Some(&void.game), result.seq, BATCH as i64).await?;
    let involves =
        |later: &RatedResult| later.seats.iter().any(|seat| rows.iter().any(|row| row.harness == seat.harness));
    if later.len() == BATCH || later.iter().any(involves) {
        return Ok(false);
    }
    let book = tx.open_book(&void.game).await?;
    tx.remove_rows(book, result.seq).await?;
    for LedgerRow { harness, .. } in &rows {
        let earlier = tx.ledger(harness, Some(&void.game), 0, i64::MAX).await?;
        if let Some(last) = earlier.last() {
            let mut standing = Standing::default();
            earlier.iter().for_each(|row| standing.record(row));
            tx.put_standings(book, last.seq, &[(harness, &standing)]).await?;
        }
    }
    Ok(true)
}

/// A new book, filled beside the open one while rating goes on, and swapped in once it has caught up.
struct Draft<'a> {
    db: &'a Db,
    book: i64,
    game: String,
    corrections: Vec<Correction>,
    standings: Standings,
    /// The harnesses whose standings have changed since they were stored.
    unsaved: HashSet<String>,
    /// The last result taken in.
    seq: i64,
}

impl Draft<'_> {
    async fn fill(mut self) -> Result<bool> {
        loop {
            // Reading and folding take no lock.
            let results = self.db.read().await?.results(Some(&self.game), self.seq, BATCH as i64).await?;
            let rows = self.fold(&results);
            let mut tx = self.db.lock(Counter::Ledger).await?;
            if !tx.renew_draft(self.book, DRAFT_LEASE).await? {
                return Ok(false);
            }
            tx.add_rows(self.book, &rows).await?;
            if results.len() < BATCH {
                if self.unsaved.len() <= BATCH {
                    return self.swap_in(tx).await.map(|()| true);
                }
                self.save_standings(&mut tx, BATCH).await?;
            }
            tx.commit().await?;
        }
    }

    fn fold(&mut self, results: &[RatedResult]) -> Vec<LedgerRow> {
        let voided =
            |result: &RatedResult| self.corrections.iter().any(|void| void.match_id.as_ref() == Some(&result.match_id));
        let kept = results.iter().filter(|result| !voided(result));
        let rows: Vec<LedgerRow> = kept.flat_map(|result| ratings::rate(&mut self.standings, result)).collect();
        self.unsaved.extend(rows.iter().map(|row| row.harness.clone()));
        self.seq = results.last().map_or(self.seq, |last| last.seq);
        rows
    }

    async fn save_standings(&mut self, tx: &mut Conn, most: usize) -> Result<()> {
        let some: Vec<String> = self.unsaved.extract_if(|_| true).take(most).collect();
        let standings: Vec<_> = some.iter().filter_map(|harness| self.standings.get_key_value(harness)).collect();
        tx.put_standings(self.book, self.seq, &standings).await
    }

    /// Under the lock no result can be added, so what is read here is the last of them.
    async fn swap_in(mut self, mut tx: Conn) -> Result<()> {
        let latest = tx.results(Some(&self.game), self.seq, i64::MAX).await?;
        tx.add_rows(self.book, &self.fold(&latest)).await?;
        self.save_standings(&mut tx, usize::MAX).await?;
        tx.swap_book(&self.game, self.book).await?;
        for correction in &self.corrections {
            tx.close_correction(correction).await?;
        }
        tracing::info!(game = self.game, results = self.seq, "rebuilt a ledger");
        tx.commit().await.map(|()| METRICS.corrections.inc_by(self.corrections.len() as u64))
    }
}
