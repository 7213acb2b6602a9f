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
        let found = self.entries.iter().find(|(address, _)| address == wanted);
        found.map(|(_, entry)| entry).ok_or_else(|| self.unknown(&wanted.to_string()))
    }

    /// An entry as a person names it, such as `heft`, `HEFT@1.0.0` or `game:heft`, with its pinned address. Without
    /// a version, it is the one that new records use.
    pub fn find(&self, typed: &str) -> Result<(&Ref, &T), UnknownRef> {
        let wanted = typed.trim().to_lowercase();
        let (kind, rest) = wanted.split_once(':').map_or((None, &*wanted), |(kind, rest)| (Some(kind), rest));
        let (name, version) = rest.split_once('@').map_or((rest, None), |(name, version)| (name, Some(version)));
        let fits = |address: &Ref| {
            address.name == name
                && kind.is_none_or(|kind| kind == address.kind)
                && (version.is_none() || version == address.version.as_deref())
        };
        let found = self.entries.iter().rev().find(|(address, _)| fits(address));
        found.map(|(address, entry)| (address, entry)).ok_or_else(|| self.unknown(&format!("{typed:?}")))
    }

    /// Every entry's address, in the order of registration.
    pub fn addresses(&self) -> impl Iterator<Item = &Ref> {
        self.entries.iter().map(|(address, _)| address)
    }

    /// Every entry's name, for help and messages: `heft, span`.
    pub fn names(&self) -> String {
        self.addresses().map(|address| address.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    fn unknown(&self, wanted: &str) -> UnknownRef {
        UnknownRef { wanted: wanted.into(), known: self.addresses().map(Ref::to_string).collect::<Vec<_>>().join(", ") }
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
