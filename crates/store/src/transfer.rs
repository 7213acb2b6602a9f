//! A SQLite arena's move into Postgres.
//! Tables and columns are read from the databases themselves, so no migration has to remember this file.

use crate::connection::Raw;
use crate::{Conn, Counter, Db, Error, Result};
use futures_util::TryStreamExt;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, Executor, PgConnection, Row, SqliteConnection};
use sqlx::{TypeInfo, ValueRef};
use std::path::Path;

/// Bytes gathered before they are sent.
const BATCH: usize = 1 << 20;

/// Tables, each with its number of rows.
pub type RowCounts = Vec<(String, i64)>;

impl Db {
    /// Copies this SQLite arena, which nothing else may be using, into an unused Postgres database, in one transaction.
    pub async fn move_into(&self, target: &Db) -> Result<RowCounts> {
        let unused = row_counts(&mut Db::sqlite(Path::new(":memory:")).await?.write().await?).await?;
        // Looked at twice: before the migration touches a database that is somebody's, and again under the locks.
        expect_unused(&row_counts(&mut target.read().await?).await?, &unused)?;
        target.migrate().await?;

        let (mut source, mut tx) = (self.read().await?, target.lock(Counter::Lobby).await?);
        let (Raw::Sqlite(from), Raw::Postgres(_)) = (source.raw(), tx.raw()) else {
            return Err(Error::Unfit("an arena moves only from SQLite to Postgres".into()));
        };
        let tables = parents_first(from).await?;
        let all = tables.iter().map(|table| quoted(table)).collect::<Vec<_>>().join(", ");
        sql!(tx, execute, "SET LOCAL idle_in_transaction_session_timeout = '1min'")?;
        sql!(tx, execute, "SET LOCAL statement_timeout = 0")?;
        sql!(tx, execute, &format!("LOCK TABLE {all}"))?;
        expect_unused(&row_counts(&mut tx).await?, &unused)?;
        sql!(tx, execute, &format!("TRUNCATE {all}"))?;

        let mut moved = RowCounts::new();
        if let Raw::Postgres(to) = tx.raw() {
            for table in tables {
                let rows = copy(&table, from, to).await?;
                moved.push((table, rows));
            }
            to.execute(AssertSqlSafe(format!("ANALYZE {all}"))).await?;
        }
        tx.end_all_leases().await?;
        tx.commit().await?;
        Ok(moved)
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

async fn row_counts(conn: &mut Conn) -> Result<RowCounts> {
    let tables: Vec<(String,)> = sql!(conn, fetch_all, TABLES)?;
    let mut row_counts = RowCounts::new();
    for (table,) in tables {
        // Enough to tell an unused table from a used one, however large that is.
        let count = format!("SELECT COUNT(*) FROM (SELECT 1 FROM {} LIMIT 10000) AS head", quoted(&table));
        let (rows,) = sql!(conn, fetch_one, &count)?;
        row_counts.push((table, rows));
    }
    Ok(row_counts)
}

const TABLES: &str = "SELECT name FROM ({tables}) AS tables WHERE name <> '_sqlx_migrations' ORDER BY name";

/// `unused` is what the migrations themselves leave in the tables.
fn expect_unused(found: &RowCounts, unused: &RowCounts) -> Result<()> {
    let seeded = |table: &str| unused.iter().find(|(name, _)| name == table).map_or(0, |&(_, rows)| rows);
    match found.iter().find(|(table, rows)| *rows > seeded(table)) {
        Some((table, _)) => Err(Error::Unfit(format!("the target is not empty: its table {table:?} is in use"))),
        None => Ok(()),
    }
}

/// Every table, each after those that it refers to.
async fn parents_first(source: &mut SqliteConnection) -> Result<Vec<String>> {
    let mut left: Vec<String> = sqlx::query_scalar(crate::sql::SQLITE.render(TABLES)).fetch_all(&mut *source).await?;
    let statement =
        "SELECT child.name, parent.\"table\" FROM sqlite_schema child, pragma_foreign_key_list(child.name) parent
                     WHERE child.type = 'table' AND child.name <> parent.\"table\"";
    let references: Vec<(String, String)> = sqlx::query_as(statement).fetch_all(source).await?;
    let mut ordered = Vec::new();
    while !left.is_empty() {
        let waits = |table: &String| references.iter().any(|(child, parent)| child == table && left.contains(parent));
        ordered.push(left.remove(left.iter().position(|table| !waits(table)).unwrap_or(0)));
    }
    Ok(ordered)
}

/// Streams one table as CSV, so that Postgres reads each value by its own column's type.
async fn copy(table: &str, from: &mut SqliteConnection, to: &mut PgConnection) -> Result<i64> {
    let columns: Vec<String> =
        sqlx::query_scalar("SELECT name FROM pragma_table_info($1)").bind(table).fetch_all(&mut *from).await?;
    let (table, columns) = (quoted(table), columns.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", "));
    let mut sink = to.copy_in_raw(&format!("COPY {table} ({columns}) FROM STDIN (FORMAT csv)")).await?;
    let mut rows = sqlx::query(AssertSqlSafe(format!("SELECT {columns} FROM {table}"))).fetch(from);
    let (mut batch, mut read) = (String::new(), 0);
    while let Some(row) = rows.try_next().await? {
        batch += &(0..row.len()).map(|column| field(&row, column)).collect::<Result<Vec<_>>>()?.join(",");
        batch.push('\n');
        read += 1;
        if batch.len() >= BATCH {
            sink.send(std::mem::take(&mut batch).into_bytes()).await?;
        }
    }
    sink.send(batch.into_bytes()).await?;
    match sink.finish().await? as i64 {
        stored if stored == read => Ok(read),
        stored => Err(Error::Unfit(format!("{table} has {read} rows, and Postgres took {stored}"))),
    }
}

fn field(row: &SqliteRow, column: usize) -> Result<String> {
    let value = row.try_get_raw(column)?;
    if value.is_null() {
        return Ok(String::new());
    }
    Ok(match value.type_info().name() {
        "INTEGER" => row.try_get_unchecked::<i64, _>(column)?.to_string(),
        "REAL" => row.try_get_unchecked::<f64, _>(column)?.to_string(),
        "BLOB" => format!("\\x{}", hex::encode(row.try_get_unchecked::<&[u8], _>(column)?)),
        _ => quoted(row.try_get_unchecked(column)?),
    })
}
