//! The lab's SQLite file. It keeps the layers' records without knowing their types, so it lies below them all.

mod answers;
mod locks;
mod pages;
mod records;

pub use answers::Spend;
pub use locks::Claim;
pub use records::{Among, Missing, Record, Stored};

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use rusqlite::{Connection, Transaction, TransactionBehavior};
use std::fs::DirBuilder;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Step `n` takes the file from format `n` to the next.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];

/// How long another process may hold the file before this one gives up.
const PATIENCE: Duration = Duration::from_secs(60);

/// One data folder. Any number of threads and processes may use it at once.
pub struct Store {
    folder: PathBuf,
    connection: Mutex<Connection>,
}

impl Store {
    /// Opens the lab in `folder`, making it on first use.
    pub fn open(folder: &Path) -> Result<Self> {
        let connection = connect(folder).with_context(|| {
            format!("cannot use the lab in {}; choose another folder with --data", folder.display())
        })?;
        Ok(Self { folder: folder.into(), connection: Mutex::new(connection) })
    }

    /// The data folder.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    fn write<T>(&self, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
        transact(&mut self.connection.lock(), change)
    }
}

fn transact<T>(connection: &mut Connection, change: impl FnOnce(&Transaction) -> Result<T>) -> Result<T> {
    let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
    let changed = change(&transaction)?;
    transaction.commit()?;
    Ok(changed)
}

fn connect(folder: &Path) -> Result<Connection> {
    // Traces hold an owner's prompts.
    DirBuilder::new().recursive(true).mode(0o700).create(folder.join("locks"))?;
    // SQLite does not wait for its turn to change a new file's journal mode.
    let _alone = locks::queue(folder, "opening")?;
    let mut connection = Connection::open(folder.join("lab.sqlite"))?;
    connection.busy_timeout(PATIENCE)?;
    connection.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
    let format = connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))? as usize;
    ensure!(format <= MIGRATIONS.len(), "it is in format {format}, which only a newer release can read");
    for (done, migration) in MIGRATIONS.iter().enumerate().skip(format) {
        let step = format!("{migration}; PRAGMA user_version = {}", done + 1);
        transact(&mut connection, |transaction| Ok(transaction.execute_batch(&step)?))?;
    }
    Ok(connection)
}
