//! A command's files. They are part of its Version, so a change to one is a new Version and an old one can still play.

use anyhow::{Context, Result, anyhow, ensure};
use lab_files::{Source, prose, slashed};
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

const MOST_BYTES: usize = 16 << 20;
/// The endings of prompts and skills. In any other file, a space at the end of a line may mean something.
const PROSE: [&str; 2] = [".md", ".txt"];

pub struct CommandFiles<'a> {
    /// The agent file's.
    folder: &'a Path,
    keys: &'a [(String, String)],
    bytes: usize,
    pub texts: BTreeMap<String, String>,
}

impl<'a> CommandFiles<'a> {
    pub fn new(folder: &'a Path, keys: &'a [(String, String)]) -> Self {
        Self { folder, keys, bytes: 0, texts: BTreeMap::new() }
    }

    /// Takes in each file that a word names, and returns the words with those paths as Unix reads them.
    pub fn command(&mut self, words: &[String]) -> Result<Vec<String>> {
        let read = |word: &String| {
            let path = slashed(word);
            let is_file = is_beside(&path) && self.folder.join(&path).is_file();
            if is_file { self.add(&path).map(|()| path) } else { Ok(word.clone()) }
        };
        words.iter().map(read).collect()
    }

    pub fn add(&mut self, written: &str) -> Result<()> {
        let path = slashed(written);
        ensure!(is_beside(&path), "{path} is not in or under the agent file's folder");
        let plain: PathBuf = Path::new(&path).components().filter(|part| *part != Component::CurDir).collect();
        let name = plain.display().to_string();
        if self.texts.contains_key(&name) {
            return Ok(());
        }
        let text = self
            .read(&name)
            .with_context(|| format!("{name} cannot become part of the Version, so give the command its full path"))?;
        self.bytes += text.len();
        self.texts.insert(name, text);
        Ok(())
    }

    fn read(&self, name: &str) -> Result<String> {
        ensure!(!name.contains(".env"), "it may hold keys");
        let text = Source::read(&self.folder.join(name))?.into_text();
        ensure!(self.bytes + text.len() <= MOST_BYTES, "with it the files are over {} MB", MOST_BYTES >> 20);
        refuse_keys("it", &text, self.keys)?;
        let is_prose = PROSE.iter().any(|ending| name.to_lowercase().ends_with(ending));
        Ok(if is_prose { prose(&text) } else { text })
    }
}

fn is_beside(path: &str) -> bool {
    Path::new(path).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

/// A Version is stored and exported whole.
pub fn refuse_keys(what: &str, text: &str, keys: &[(String, String)]) -> Result<()> {
    keys.iter()
        .find(|(_, key)| text.contains(key))
        .map_or(Ok(()), |(name, _)| Err(anyhow!("{what} holds the key in {name}, which no record may")))
}
