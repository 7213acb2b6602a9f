//! Who is working on what, among all the threads and processes that share a lab.

use crate::Store;
use anyhow::Result;
use engine::Ref;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The sole right to work on a record. The system takes it back when the process ends, however it ends.
pub struct Claim(#[expect(dead_code, reason = "it holds the lock")] File);

impl Store {
    /// Claims a record, unless another thread or process is working on it.
    pub fn claim(&self, record: &Ref) -> Result<Option<Claim>> {
        let file = File::create(self.lock_of(record))?;
        // Whoever only asks about the claim holds the lock for an instant.
        for _ in 0..10 {
            match file.try_lock() {
                Ok(()) => return Ok(Some(Claim(file))),
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        Ok(None)
    }

    /// Waits until no other thread or process is in the queue of this name, and keeps them out meanwhile.
    pub fn queue(&self, name: &str) -> Result<Claim> {
        queue(&self.folder, name)
    }

    /// Whether anyone is working on a record.
    pub fn is_claimed(&self, record: &Ref) -> bool {
        File::open(self.lock_of(record)).is_ok_and(|file| file.try_lock_shared().is_err())
    }

    fn lock_of(&self, record: &Ref) -> PathBuf {
        self.folder.join("locks").join(format!("{}-{}", record.kind, record.name))
    }
}

pub(crate) fn queue(folder: &Path, name: &str) -> Result<Claim> {
    let file = File::create(folder.join("locks").join(name))?;
    Ok(file.lock().map(|()| Claim(file))?)
}
