//! A copy of a SQLite file that is in use.

use crate::Result;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};
use std::path::Path;

/// Writes one moment of the SQLite file `from`, which an arena may be using, to the empty file `to`.
pub async fn back_up(from: &Path, to: &Path) -> Result<()> {
    let mut source = SqliteConnectOptions::new().filename(from).read_only(true).connect().await?;
    sqlx::query("VACUUM INTO CAST($1 AS TEXT)").bind(to.as_os_str().as_encoded_bytes()).execute(&mut source).await?;
    Ok(source.close().await?)
}
