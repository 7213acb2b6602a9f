//! Books, and the corrections that call for a new one. All changes here are made under `Counter::Ledger`.

use crate::{Conn, Counter, Result};
use protocol::UnratedReason;
use std::time::Duration;

/// A void, or a rebuild, that has been asked for.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Correction {
    /// Its id.
    pub id: String,
    /// The game whose ledger it touches.
    pub game: String,
    /// The match to void. None for a plain rebuild.
    pub match_id: Option<String>,
}

impl Conn {
    /// A game's open book, made on first use.
    pub async fn open_book(&mut self, game: &str) -> Result<i64> {
        match sql!(self, fetch_optional, "SELECT book FROM books WHERE is_open AND game = $1", game)? {
            Some((book,)) => Ok(book),
            None => self.add_book(game, true, Duration::ZERO).await,
        }
    }

    /// Starts a book for a rebuild to fill.
    pub async fn draft_book(&mut self, game: &str, lease: Duration) -> Result<i64> {
        self.add_book(game, false, lease).await
    }

    async fn add_book(&mut self, game: &str, open: bool, lease: Duration) -> Result<i64> {
        let book = self.count(Counter::Books, 1).await?;
        let statement = "INSERT INTO books (book, game, is_open, lease_until) VALUES ($1, $2, $3, {now} + $4)";
        sql!(self, execute, statement, book, game, open, lease.as_millis() as i64)?;
        Ok(book)
    }

    /// Extends a draft's lease. False if it has run out, and the draft must be given up.
    pub async fn renew_draft(&mut self, book: i64, lease: Duration) -> Result<bool> {
        let statement = "UPDATE books SET lease_until = {now} + $2 WHERE book = $1 AND lease_until > {now}";
        Ok(sql!(self, execute, statement, book, lease.as_millis() as i64)? == 1)
    }

    /// Makes a draft its game's open book.
    pub async fn swap_book(&mut self, game: &str, book: i64) -> Result<()> {
        sql!(self, execute, "UPDATE books SET is_open = (book = $2), lease_until = 0 WHERE game = $1", game, book)
            .map(drop)
    }

    /// A book that was replaced or given up.
    pub async fn dead_book(&mut self) -> Result<Option<i64>> {
        let statement = "SELECT book FROM books WHERE NOT is_open AND lease_until < {now} - 2000 LIMIT 1";
        Ok(sql!(self, fetch_optional, statement)?.map(|(book,)| book))
    }

    /// Deletes some of a dead book's rows, or the book once it has none. Needs no lock.
    pub async fn shred_book(&mut self, book: i64, rows: i64) -> Result<()> {
        let statement = "DELETE FROM ledger WHERE book = $1 AND seq <=
                         (SELECT MAX(seq) FROM (SELECT seq FROM ledger WHERE book = $1 ORDER BY seq LIMIT $2) AS oldest)";
        if sql!(self, execute, statement, book, rows)? == 0 {
            sql!(self, execute, "DELETE FROM standings WHERE book = $1", book)?;
            sql!(self, execute, "DELETE FROM books WHERE book = $1", book)?;
        }
        Ok(())
    }

    /// Takes one result's rows, and the standings of their harnesses, out of a book.
    pub async fn remove_rows(&mut self, book: i64, seq: i64) -> Result<()> {
        let statement = "DELETE FROM standings WHERE book = $1
                         AND harness IN (SELECT harness FROM ledger WHERE book = $1 AND seq = $2)";
        sql!(self, execute, statement, book, seq)?;
        sql!(self, execute, "DELETE FROM ledger WHERE book = $1 AND seq = $2", book, seq).map(drop)
    }

    /// Asks for a void or a rebuild. Asking twice for one void is asking once.
    pub async fn add_correction(&mut self, game: &str, match_id: Option<&str>) -> Result<()> {
        let statement = "INSERT INTO corrections (id, game, match_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
        sql!(self, execute, statement, protocol::keys::new_id(), game, match_id).map(drop)
    }

    /// The corrections to games that nobody is rebuilding now.
    pub async fn corrections(&mut self) -> Result<Vec<Correction>> {
        let statement = "SELECT id, game, match_id FROM corrections
                         WHERE game NOT IN (SELECT game FROM books WHERE lease_until > {now}) ORDER BY game";
        sql!(self, fetch_all, statement)
    }

    /// Records a correction as carried out: its match leaves the results, and the generation moves on.
    pub async fn close_correction(&mut self, correction: &Correction) -> Result<()> {
        if let Some(match_id) = &correction.match_id {
            sql!(self, execute, "DELETE FROM results WHERE match_id = $1", match_id)?;
            self.settle_match(match_id, Some(UnratedReason::Voided)).await?;
        }
        sql!(self, execute, "DELETE FROM corrections WHERE id = $1", &correction.id)?;
        self.count(Counter::Generation, 1).await.map(drop)
    }
}
