//! Keys, ids and the tokens in player URLs.

use engine::Seat;
use hmac::{Hmac, KeyInit, Mac};
use sha2::{Digest, Sha256};
use std::str::FromStr;
use subtle::ConstantTimeEq;

const SHORTEST_SECRET: usize = 16;
const TOKEN_MAC_BYTES: usize = 16;

/// `N` bytes from the operating system.
///
/// # Panics
/// If the system has no source of randomness.
pub fn random<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system provides randomness");
    bytes
}

/// A new public id.
pub fn new_id() -> String {
    hex::encode(random::<8>())
}

/// A new key of 192 random bits. The prefix tells people, and secret scanners, what it opens.
pub fn new_key(prefix: &str) -> String {
    format!("pg_{prefix}_{}", hex::encode(random::<24>()))
}

/// What is stored in place of a key. Keys are random, so a fast hash is enough.
pub fn key_hash(key: &str) -> String {
    hex::encode(Sha256::digest(key))
}

/// The match and seat that a player URL's token claims to open.
pub fn seat_of(token: &str) -> Option<(&str, Seat)> {
    let mut parts = token.split('-');
    Some((parts.next()?, parts.next()?.parse().ok()?))
}

/// A secret from the arena's settings. It has no `Debug` or `Display` form, so it cannot reach a log.
#[derive(Clone)]
pub struct Secret(Hmac<Sha256>);

impl FromStr for Secret {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        if text.len() < SHORTEST_SECRET {
            return Err(format!(
                "it needs at least {SHORTEST_SECRET} characters; `openssl rand -hex 32` makes a good one"
            ));
        }
        Hmac::new_from_slice(text.as_bytes()).map(Self).map_err(|error| error.to_string())
    }
}

impl Secret {
    /// A keyed hash of `message`, good for one `purpose` only.
    pub fn sign(&self, purpose: &str, message: &[u8]) -> [u8; 32] {
        self.0.clone().chain_update(purpose).chain_update([0]).chain_update(message).finalize().into_bytes().into()
    }

    /// Whether `signature` is what [`sign`](Self::sign) gives, compared in constant time.
    pub fn signed(&self, purpose: &str, message: &[u8], signature: &[u8]) -> bool {
        self.sign(purpose, message).ct_eq(signature).into()
    }

    /// Whether `text` is this secret.
    pub fn is(&self, text: &str) -> bool {
        text.parse::<Self>().is_ok_and(|other| self.signed("same", &[], &other.sign("same", &[])))
    }

    /// What the house bots present to a gateway. It proves the secret without putting it on the wire.
    pub fn house_key(&self) -> String {
        hex::encode(self.sign("house", &[]))
    }

    /// Whether `key` is the [`house_key`](Self::house_key).
    pub fn is_house_key(&self, key: &str) -> bool {
        self.house_key().as_bytes().ct_eq(key.as_bytes()).into()
    }

    /// The last part of a seat's player URL. It can be made again at any time, and is stored nowhere.
    pub fn seat_token(&self, match_id: &str, seat: Seat) -> String {
        let place = format!("{match_id}-{seat}");
        format!("{place}-{}", hex::encode(&self.sign("seat", place.as_bytes())[..TOKEN_MAC_BYTES]))
    }

    /// The match and seat that a token opens.
    pub fn open_seat<'a>(&self, token: &'a str) -> Option<(&'a str, Seat)> {
        let ((place, given), mut wanted) = (token.rsplit_once('-')?, [0; 2 * TOKEN_MAC_BYTES]);
        hex::encode_to_slice(&self.sign("seat", place.as_bytes())[..TOKEN_MAC_BYTES], &mut wanted).ok()?;
        seat_of(place).filter(|_| wanted.ct_eq(given.as_bytes()).into())
    }
}
