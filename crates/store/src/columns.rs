//! The arena's values as the few column types that both databases share.

use crate::{Error, Result};
use flate2::Compression;
use jiff::Timestamp;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;
use std::io::Read;
use std::marker::PhantomData;

pub(crate) fn time(milliseconds: i64) -> Timestamp {
    Timestamp::from_millisecond(milliseconds).unwrap_or(Timestamp::MAX)
}

pub(crate) fn times(rows: Vec<(i64,)>) -> Vec<Timestamp> {
    rows.into_iter().map(|(at,)| time(at)).collect()
}

pub(crate) fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("stored values have a JSON form")
}

pub(crate) fn from_json<T: DeserializeOwned>(json: impl AsRef<[u8]>) -> Result<T> {
    serde_json::from_slice(json.as_ref()).map_err(|error| Error::Damaged(error.to_string()))
}

pub(crate) fn bodies<T: DeserializeOwned>(rows: Vec<(String,)>) -> Result<Vec<T>> {
    rows.into_iter().map(|(body,)| from_json(body)).collect()
}

/// The text of a value that JSON writes as one string.
pub(crate) fn to_word(value: &impl Serialize) -> String {
    to_json(value).trim_matches('"').into()
}

pub(crate) fn from_word<T: DeserializeOwned>(word: String) -> Result<T> {
    serde_json::from_value(Value::String(word)).map_err(|error| Error::Damaged(error.to_string()))
}

/// A large value as it is stored. It is packed before a connection is taken, since orders may be waiting for that.
pub struct Packed<T>(pub(crate) Vec<u8>, PhantomData<fn() -> T>);

impl<T: Serialize> Packed<T> {
    /// Gzips its JSON.
    pub fn of(value: &T) -> Self {
        Self(gzip(to_json(value).as_bytes()), PhantomData)
    }
}

/// Packs a large value for storage, in the form that HTTP can send as it is.
pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    flate2::read::GzEncoder::new(bytes, Compression::default()).read_to_end(&mut packed).expect("memory can be read");
    packed
}

/// Unpacks what [`gzip`] packed.
pub fn gunzip(packed: &[u8]) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).map_err(|error| Error::Damaged(error.to_string()))?;
    Ok(bytes)
}
