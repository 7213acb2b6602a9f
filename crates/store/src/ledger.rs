//! Rated results, ledger rows and standings. Readers see only each game's open book.

use crate::columns::{bodies, from_json, time, to_json};
use crate::{Conn, Counter, Result};
use jiff::Timestamp;
use ratings::{LedgerRow, RatedResult, Standing, Standings};

const OPEN_BOOKS: &str = "(SELECT book FROM books WHERE is_open)";

/// A standing, with what a board shows beside it.
#[derive(Debug)]
pub struct StandingRow {
    /// The ledger's length when it last changed.
    pub seq: i64,
    /// The game.
    pub game: String,
    /// The harness.
    pub harness: String,
    /// Its owner.
    pub owner: String,
    /// The loop around the model.
    pub kind: String,
    /// The model inside it.
    pub model: String,
    /// The standing.
    pub standing: Standing,
}

impl Conn {
    /// The next result's place in the ledger, and a time that never runs backwards.
    pub async fn next_in_ledger(&mut self) -> Result<(i64, Timestamp)> {
        let statement = "UPDATE counters SET value = CASE WHEN value > {now} THEN value ELSE {now} END
                         WHERE name = 'ledger_at' RETURNING value";
        let (at,) = sql!(self, fetch_one, statement)?;
        Ok((self.count(Counter::Ledger, 1).await?, time(at)))
    }

    /// Stores results. A match can have only one.
    pub async fn add_results(&mut self, results: &[RatedResult]) -> Result<()> {
        let rows: Vec<_> = results.iter().map(|result| (result.seq, &result.match_id, &result.game, result)).collect();
        let statement = "INSERT INTO results (seq, match_id, game, body)
                         SELECT CAST(r.value->>0 AS BIGINT), r.value->>1, r.value->>2, r.value->>3 FROM {each $1} r";
        sql!(self, execute, statement, to_json(&rows)).map(drop)
    }

    /// The results after `seq` in ledger order, of one game or of all.
    pub async fn results(&mut self, game: Option<&str>, seq: i64, limit: i64) -> Result<Vec<RatedResult>> {
        let only = if game.is_some() { "AND game = $3" } else { "" };
        let statement = format!("SELECT body FROM results WHERE seq > $1 {only} ORDER BY seq LIMIT $2");
        bodies(sql!(self, fetch_all, &statement, seq, limit, game)?)
    }

    /// A match's result, if it is in the ledger.
    pub async fn result_of(&mut self, match_id: &str) -> Result<Option<RatedResult>> {
        Ok(bodies(sql!(self, fetch_all, "SELECT body FROM results WHERE match_id = $1", match_id)?)?.pop())
    }

    /// Stores rows in a book.
    pub async fn add_rows(&mut self, book: i64, rows: &[LedgerRow]) -> Result<()> {
        let rows: Vec<_> = rows.iter().map(|row| (&row.harness, row.seq, row)).collect();
        let statement = "INSERT INTO ledger (harness, seq, book, body)
                         SELECT r.value->>0, CAST(r.value->>1 AS BIGINT), $2, r.value->>2 FROM {each $1} r";
        sql!(self, execute, statement, to_json(&rows), book).map(drop)
    }

    /// A harness's rows after `seq`, oldest first, in one game or in all.
    pub async fn ledger(&mut self, harness: &str, game: Option<&str>, seq: i64, limit: i64) -> Result<Vec<LedgerRow>> {
        // The page is chosen from the index alone, so a long ledger costs no more reading of rows than a short one.
        let statement = "SELECT (SELECT body FROM ledger WHERE book = page.book AND harness = $1 AND seq = page.seq)
                         FROM (SELECT book, seq FROM ledger WHERE harness = $1 AND seq > $2
                               AND book IN (SELECT book FROM books WHERE is_open AND game = COALESCE($4, game))
                               ORDER BY seq LIMIT $3) AS page ORDER BY page.seq";
        bodies(sql!(self, fetch_all, statement, harness, seq, limit, game)?)
    }

    /// A match's rows.
    pub async fn rows_of(&mut self, match_id: &str) -> Result<Vec<LedgerRow>> {
        let statement = format!(
            "SELECT body FROM ledger WHERE book IN {OPEN_BOOKS} AND seq = (SELECT seq FROM results WHERE match_id = $1)"
        );
        let mut rows: Vec<LedgerRow> = bodies(sql!(self, fetch_all, &statement, match_id)?)?;
        rows.sort_by(|a, b| a.harness.cmp(&b.harness));
        Ok(rows)
    }

    /// The standings that these harnesses have in a game.
    pub async fn standings(&mut self, game: &str, harnesses: &[&str]) -> Result<Standings> {
        let statement = "SELECT harness, body FROM standings WHERE harness IN (SELECT value FROM {each text $1})
                         AND book = (SELECT book FROM books WHERE is_open AND game = $2)";
        let rows: Vec<(String, String)> = sql!(self, fetch_all, statement, to_json(&harnesses), game)?;
        rows.into_iter().map(|(harness, body)| Ok((harness, from_json(body)?))).collect()
    }

    /// Stores standings in a book, as of the result at `seq`.
    pub async fn put_standings(&mut self, book: i64, seq: i64, standings: &[(&String, &Standing)]) -> Result<()> {
        let statement = "INSERT INTO standings (book, harness, seq, body)
                         SELECT $2, r.value->>0, $3, r.value->>1 FROM {each $1} r WHERE TRUE
                         ON CONFLICT (book, harness) DO UPDATE SET seq = excluded.seq, body = excluded.body";
        sql!(self, execute, statement, to_json(&standings), book, seq).map(drop)
    }

    /// The standings that have changed since the result at `seq`, but for those of banned owners.
    pub async fn standings_since(&mut self, seq: i64) -> Result<Vec<StandingRow>> {
        let statement = format!(
            "SELECT s.seq, (SELECT game FROM books WHERE book = s.book), h.name, h.owner, h.kind, h.model, s.body
             FROM standings s JOIN harnesses h ON h.name = s.harness JOIN owners o ON o.name = h.owner
             WHERE s.seq > $1 AND s.book + 0 IN {OPEN_BOOKS} AND NOT o.banned"
        );
        let row = |(seq, game, harness, owner, kind, model, body): (_, _, _, _, _, _, String)| {
            Ok(StandingRow { seq, game, harness, owner, kind, model, standing: from_json(body)? })
        };
        sql!(self, fetch_all, &statement, seq)?.into_iter().map(row).collect()
    }
}
