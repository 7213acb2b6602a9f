//! JSON merge patches (RFC 7386), made and applied on the text. Two frames are mostly the same bytes, and comparing those
//! costs a fraction of building their trees. So an object is opened only where it has changed.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use std::borrow::Cow;

const NULL: &str = "null";

#[derive(PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Key<'a>(#[serde(borrow)] Cow<'a, str>);

type Members<'a> = IndexMap<Key<'a>, &'a RawValue>;

/// None for anything but an object.
fn members(json: &str) -> Option<Members<'_>> {
    json.starts_with('{').then(|| serde_json::from_str(json).ok())?
}

/// Writes the next key of the object that is open in `out`.
fn write_key(out: &mut Vec<u8>, key: &Key) {
    if !out.ends_with(b"{") {
        out.push(b',');
    }
    serde_json::to_writer(&mut *out, key).expect("a key has a JSON form");
    out.push(b':');
}

fn text(json: Vec<u8>) -> String {
    String::from_utf8(json).expect("only text was written")
}

/// The patch from `old` to `new`. None if they are the same.
pub fn difference(old: &str, new: &str) -> Option<String> {
    let mut patch = Vec::with_capacity(new.len());
    write_difference(&mut patch, old, new).then(|| text(patch))
}

/// Says whether there is any.
fn write_difference(out: &mut Vec<u8>, old: &str, new: &str) -> bool {
    if old == new {
        return false;
    }
    let Some((mut gone, kept)) = members(old).and_then(|old| Some((old, members(new)?))) else {
        out.extend(new.as_bytes());
        return true;
    };
    out.push(b'{');
    let empty = out.len();
    let mut write_member = |key: &Key, old: &str, new: &str| {
        let before = out.len();
        write_key(out, key);
        if !write_difference(out, old, new) {
            out.truncate(before);
        }
    };
    for (key, new) in &kept {
        let old = gone.swap_remove(key).map_or(NULL, RawValue::get);
        if old != new.get() {
            write_member(key, old, new.get());
        }
    }
    gone.iter().for_each(|(key, old)| write_member(key, old.get(), NULL));
    out.push(b'}');
    out.len() > empty + 1
}

/// `old` with `patch` applied.
pub fn merge(old: &str, patch: &str) -> String {
    let mut merged = Vec::with_capacity(old.len() + patch.len());
    write_merged(&mut merged, old, patch);
    text(merged)
}

fn write_merged(out: &mut Vec<u8>, old: &str, patch: &str) {
    let Some(changes) = members(patch) else { return out.extend(patch.as_bytes()) };
    let old = members(old).unwrap_or_default();
    let kept = old.iter().map(|(key, value)| (key, value.get(), changes.get(key)));
    let added =
        changes.iter().filter(|(key, _)| !old.contains_key(*key)).map(|(key, change)| (key, NULL, Some(change)));
    out.push(b'{');
    for (key, old, change) in kept.chain(added) {
        if change.is_none_or(|change| change.get() != NULL) {
            write_key(out, key);
            match change {
                Some(change) => write_merged(out, old, change.get()),
                None => out.extend(old.as_bytes()),
            }
        }
    }
    out.push(b'}');
}
