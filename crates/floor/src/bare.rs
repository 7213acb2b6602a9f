//! No game and no database: a commit syncs one page of a file, and every state is the same.

use crate::Matches;
use anyhow::Result;
use engine::{GameKind, Seat};
use serde_json::json;
use std::cell::Cell;
use std::fs::File;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::rc::Rc;

const VIEW_BYTES: usize = 1400;
const PAGE: usize = 4096;
/// The log goes round these, written beforehand, so that no sync has to make the file longer.
const PAGES: usize = 256;

pub struct Bare {
    log: File,
    page: Cell<usize>,
    state: String,
}

impl Bare {
    pub fn start(folder: &Path) -> Result<Rc<Self>> {
        let log = tempfile::tempfile_in(folder)?;
        log.write_all_at(&vec![0; PAGES * PAGE], 0).and_then(|()| log.sync_all())?;
        let state = json!({"status": "live", "view": "v".repeat(VIEW_BYTES), "example": {"do": "wait", "seconds": 5}});
        Ok(Rc::new(Self { log, page: Cell::new(0), state: state.to_string() }))
    }
}

impl Matches for Bare {
    type Row = ();

    async fn open(&self, _: GameKind) -> Result<usize> {
        Ok(0)
    }

    fn order(&self, _: usize, _: Seat, _: &str) -> Result<Option<()>> {
        Ok(Some(()))
    }

    async fn store(&self, _: &[()]) -> Result<()> {
        let page = self.page.replace((self.page.get() + 1) % PAGES);
        Ok(self.log.write_all_at(&[1; PAGE], (page * PAGE) as u64).and_then(|()| self.log.sync_data())?)
    }

    fn state(&self, _: usize, _: Seat) -> String {
        self.state.clone()
    }
}
