//! `lab export -o`.

use anyhow::Result;
use lab_arena::{ExportFlags, Workbench};
use std::fs::File;
use std::path::Path;

/// A file that is there already is replaced only by a whole export. A device, a pipe or a link is written through.
pub fn to_file(bench: &Workbench, flags: &ExportFlags, path: &Path) -> Result<()> {
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return bench.export(flags, File::create(path)?);
    }
    let draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    bench.export(flags, draft.as_file())?;
    draft.persist(path)?;
    Ok(())
}
