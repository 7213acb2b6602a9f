//! Code that records may name.

use crate::Ref;

/// Entries by name and version. An unknown version is an error, never a silent "latest".
pub struct Registry<T> {
    entries: Vec<(Ref, T)>,
}

/// A [`Ref`] that this build has no code for.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("this build does not have {wanted}; it has {known}")]
pub struct UnknownRef {
    wanted: String,
    known: String,
}

impl<T> Registry<T> {
    /// The entry with exactly this name and version.
    pub fn resolve(&self, wanted: &Ref) -> Result<&T, UnknownRef> {
        self.entries.iter().find(|(address, _)| address == wanted).map(|(_, entry)| entry).ok_or_else(|| {
            let known: Vec<String> = self.entries.iter().map(|(address, _)| address.to_string()).collect();
            UnknownRef { wanted: wanted.to_string(), known: known.join(", ") }
        })
    }

    /// The version that new records use, by a name in any letter case.
    pub fn current(&self, name: &str) -> Option<&T> {
        self.entries.iter().rev().find(|(address, _)| address.name.eq_ignore_ascii_case(name)).map(|(_, entry)| entry)
    }

    /// Every entry, in the order of registration.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries.iter().map(|(_, entry)| entry)
    }
}

impl<T> FromIterator<(Ref, T)> for Registry<T> {
    fn from_iter<I: IntoIterator<Item = (Ref, T)>>(entries: I) -> Self {
        Self { entries: entries.into_iter().collect() }
    }
}
