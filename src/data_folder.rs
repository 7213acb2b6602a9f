//! The folder in which `up` keeps its database and its keys. One process at a time may use it.

use anyhow::{Context, Result, anyhow, ensure};
use protocol::keys::{Secret, new_key};
use std::fs::{self, DirBuilder, File, OpenOptions, TryLockError};
use std::io::Write;
use std::os::unix::fs::{DirBuilderExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

const DATABASE: &str = "arena.sqlite";
const SECRET: &str = "secret";
const ADMIN_KEY: &str = "admin-key";
pub const KEYS: [&str; 2] = [SECRET, ADMIN_KEY];

pub struct DataFolder {
    path: PathBuf,
    /// The system lets go of it when the process ends, however it ends.
    _lock: File,
}

fn private_file(path: &Path) -> std::io::Result<File> {
    OpenOptions::new().create(true).append(true).mode(0o600).open(path)
}

impl DataFolder {
    pub fn open(path: &Path) -> Result<Self> {
        let shown = path.display();
        let unusable = |error| anyhow!("cannot write to the data folder {shown}: {error}. Choose another with --data.");
        DirBuilder::new().recursive(true).mode(0o700).create(path).map_err(unusable)?;
        let lock = private_file(&path.join("lock")).map_err(unusable)?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => {
                anyhow!("another arena is using the data folder {shown}. Stop it, or choose another with --data.")
            }
            TryLockError::Error(error) => unusable(error),
        })?;
        Ok(Self { path: path.into(), _lock: lock })
    }

    /// The database's file. It holds the seeds of live matches, so only its owner may read it.
    pub fn database(&self) -> Result<PathBuf> {
        let path = self.path.join(DATABASE);
        // Closing any handle of a file drops this process's SQLite locks on it, so this comes before SQLite opens it.
        private_file(&path).with_context(|| format!("cannot write to {}", path.display()))?;
        Ok(path)
    }

    pub fn secret(&self) -> Result<Secret> {
        self.key(SECRET, "secret")
    }

    pub fn admin_key(&self) -> Result<Secret> {
        self.key(ADMIN_KEY, "admin")
    }

    /// Reads a key, making it on first use. It appears whole or not at all.
    fn key(&self, file: &str, kind: &str) -> Result<Secret> {
        let path = self.path.join(file);
        let read = || -> Result<Secret> {
            if !path.exists() {
                let mut draft = tempfile::NamedTempFile::new_in(&self.path)?;
                writeln!(draft, "{}", new_key(kind))?;
                draft.as_file().sync_all()?;
                draft.persist(&path)?;
            }
            fs::read_to_string(&path)?.parse().map_err(|why: String| anyhow!(why))
        };
        read().with_context(|| format!("cannot use the key in {}", path.display()))
    }
}

/// The database's file, for a command that must not make a new arena out of a mistyped path.
pub fn existing_database(folder: &Path) -> Result<PathBuf> {
    let path = folder.join(DATABASE);
    ensure!(path.is_file(), "there is no arena in {}. Name its data folder with --data.", folder.display());
    Ok(path)
}

/// The admin key of the arena that uses this folder.
pub fn admin_key(folder: &Path) -> Result<String> {
    let path = folder.join(ADMIN_KEY);
    fs::read_to_string(&path).with_context(|| {
        format!("no admin key: pass --key, set PROVING_GROUND_ADMIN_KEY, or name the arena's folder with --data. Reading {}", path.display())
    })
}
