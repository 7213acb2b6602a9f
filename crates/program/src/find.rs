//! Finding a program, or saying why it cannot be run.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

/// As much of a script's first line as Linux reads.
const HEAD_BYTES: u64 = 256;

/// The program of this name on the `PATH`, or at this path from `folder`.
pub fn find(name: &str, folder: &Path) -> Result<PathBuf> {
    let hint = if name.contains(' ') { " No shell is used: give each argument as a word of its own." } else { "" };
    let found = which::which_in(name, std::env::var_os("PATH"), folder).ok();
    let found = found.with_context(|| format!("there is no program {name:?} that can be run.{hint}"))?;
    let mut head = Vec::new();
    // A program can be run without the right to read it.
    let is_read = File::open(&found).and_then(|file| file.take(HEAD_BYTES).read_to_end(&mut head)).is_ok();
    ensure!(
        !(is_read && is_windows_script(&head)),
        "{name:?} cannot be run as Windows saved it. Save it as UTF-8 with LF line endings and no byte-order mark"
    );
    Ok(found)
}

/// The kernel misses a `#!` after a byte-order mark, and takes a carriage return for part of the interpreter's name.
fn is_windows_script(head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(head);
    let line = text.split('\n').next().unwrap_or_default();
    // After an option the carriage return goes to the interpreter, and some ignore it.
    let names_no_interpreter = line.starts_with("#!") && line.ends_with('\r') && !line.contains(" -");
    names_no_interpreter || line.starts_with("\u{FEFF}#!") || head.starts_with(b"\xFF\xFE#\0!\0")
}
