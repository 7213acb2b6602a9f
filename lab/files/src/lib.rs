//! The TOML files that an owner writes, with every mistake named by its line.

mod spelling;

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Serialize, de::DeserializeOwned};
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

pub use spelling::{prose, slashed};
pub use toml::Spanned;

const MAX_BYTES: usize = 1 << 20;
/// A message may quote a key, which may be as long as the file.
const LONGEST_MESSAGE: usize = 1000;

/// One file's text.
pub struct Source {
    path: PathBuf,
    text: String,
}

impl Source {
    /// Reads a file, as any editor saves it.
    pub fn read(path: &Path) -> Result<Self> {
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(bytes.len() <= MAX_BYTES, "{} is over {} MB", path.display(), MAX_BYTES >> 20);
        let (text, _, is_garbled) = encoding_rs::UTF_8.decode(&bytes);
        ensure!(
            !text.contains('\0'),
            "{} is binary, or UTF-16 without a byte order mark. Save it as UTF-8",
            path.display()
        );
        let source = Self::new(path, &text);
        match source.text.find(char::REPLACEMENT_CHARACTER).filter(|_| is_garbled) {
            Some(at) => Err(source.mistake(at..at, "this is not UTF-8. Save the file as UTF-8")),
            None => Ok(source),
        }
    }

    /// Text that goes by the name `path`.
    pub fn new(path: impl Into<PathBuf>, text: &str) -> Self {
        // A text of several lines must hash alike wherever it was saved.
        Self { path: path.into(), text: text.replace("\r\n", "\n") }
    }

    /// The file that would hold `settings`, for those that came as flags or as JSON.
    pub fn of(name: &str, settings: &impl Serialize) -> Result<Self> {
        let text = toml::to_string(settings);
        Ok(Self::new(
            name,
            &text.with_context(|| format!("{name} has no TOML form. It is a table, with no null in it"))?,
        ))
    }

    /// The folder against which the paths in this file are read.
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(Path::new(""))
    }

    /// The file as a `T`. A field that is checked later is [`Spanned`], for [`check`](Self::check).
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let mut what: String = error.message().chars().take(LONGEST_MESSAGE).collect();
            if ["missing escaped value", "too few unicode"].iter().any(|start| what.starts_with(start)) {
                what += ". In double quotes a backslash begins an escape, so write a path with / or in single quotes";
            }
            self.mistake(error.span().unwrap_or_default(), &what)
        })
    }

    /// Reads a field further, naming its line if that fails.
    pub fn check<'a, T, U>(&self, field: &'a Spanned<T>, read: impl FnOnce(&'a T) -> Result<U>) -> Result<U> {
        read(field.get_ref()).map_err(|error| self.mistake(field.span(), &format!("{error:#}")))
    }

    /// The same for a field that may be left out.
    pub fn check_given<'a, T, U>(
        &self,
        field: &'a Option<Spanned<T>>,
        read: impl FnOnce(&'a T) -> Result<U>,
    ) -> Result<Option<U>> {
        field.as_ref().map(|field| self.check(field, read)).transpose()
    }

    /// The file's name, without its folder and its ending.
    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    /// Its text.
    pub fn into_text(self) -> String {
        self.text
    }

    fn mistake(&self, span: Range<usize>, what: &str) -> anyhow::Error {
        let line = self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count();
        let shown: String = self.text.lines().nth(line).unwrap_or_default().trim().chars().take(120).collect();
        anyhow!("{}, line {}: {}\n    {shown}", self.path.display(), line + 1, what.trim_end())
    }
}
