//! Owners, harnesses and invitations. Keys are stored only as hashes.

use crate::columns::{from_word, time, times};
use crate::{Conn, Result};
use jiff::Timestamp;
use protocol::keys::key_hash;
use protocol::{Harness, NewHarness};

const HARNESS: &str = "SELECT name, owner, kind, model, description, house, retired, key_hash IS NOT NULL, created_at
                       FROM harnesses";

type HarnessColumns = (String, String, String, String, String, Option<String>, bool, bool, i64);

fn harness(columns: HarnessColumns) -> Result<Harness> {
    let (name, owner, kind, model, description, house, retired, has_key, created_at) = columns;
    let house = house.map(from_word).transpose()?;
    Ok(Harness { name, owner, kind, model, description, house, retired, has_key, created_at: time(created_at) })
}

/// Who a key belongs to.
#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Bearer {
    /// The owner.
    pub owner: String,
    /// The harness, for a harness key.
    pub harness: Option<String>,
    /// Whether the owner is banned.
    pub banned: bool,
}

impl Conn {
    /// Adds an owner. False if the name is taken.
    pub async fn add_owner(&mut self, name: &str, key: &str, caller: &str) -> Result<bool> {
        let statement = "INSERT INTO owners (name, name_key, key_hash, caller, created_at)
                         VALUES ($1, LOWER($1), $2, $3, {now}) ON CONFLICT DO NOTHING";
        Ok(sql!(self, execute, statement, name, key_hash(key), caller)? == 1)
    }

    /// Adds an owner and its one harness, both of this name and with no key, unless they are there.
    pub async fn add_keyless(&mut self, name: &str, description: &str) -> Result<()> {
        let statement = "INSERT INTO owners (name, name_key, caller, created_at)
                         VALUES ($1, LOWER($1), '', {now}) ON CONFLICT DO NOTHING";
        sql!(self, execute, statement, name)?;
        let statement = "INSERT INTO harnesses (name, name_key, owner, kind, model, description, created_at)
                         VALUES ($1, LOWER($1), $1, '', '', $2, {now}) ON CONFLICT DO NOTHING";
        sql!(self, execute, statement, name, description).map(drop)
    }

    /// When this caller signed up after `since`, oldest first.
    pub async fn sign_ups(&mut self, caller: &str, since: Timestamp) -> Result<Vec<Timestamp>> {
        let statement = "SELECT created_at FROM owners WHERE caller = $1 AND created_at > $2 ORDER BY created_at";
        sql!(self, fetch_all, statement, caller, since.as_millisecond()).map(times)
    }

    /// Whether an owner has this name, in any letter case.
    pub async fn has_owner(&mut self, name: &str) -> Result<bool> {
        sql!(self, fetch_one, "SELECT COUNT(*) > 0 FROM owners WHERE name_key = LOWER($1)", name).map(|(has,)| has)
    }

    /// The owner or harness that holds this key.
    pub async fn bearer(&mut self, key: &str) -> Result<Option<Bearer>> {
        let statement = "SELECT o.name AS owner, h.name AS harness, o.banned
                         FROM harnesses h JOIN owners o ON o.name = h.owner WHERE h.key_hash = $1
                         UNION ALL SELECT name, NULL, banned FROM owners WHERE key_hash = $1";
        sql!(self, fetch_optional, statement, key_hash(key))
    }

    /// Replaces an owner's key.
    pub async fn set_owner_key(&mut self, owner: &str, key: &str) -> Result<()> {
        sql!(self, execute, "UPDATE owners SET key_hash = $2 WHERE name = $1", owner, key_hash(key)).map(drop)
    }

    /// Bans an owner or lifts its ban. False if there is no such owner.
    pub async fn set_banned(&mut self, owner: &str, banned: bool) -> Result<bool> {
        let statement = "UPDATE owners SET banned = $2 WHERE name_key = LOWER($1) AND key_hash IS NOT NULL";
        Ok(sql!(self, execute, statement, owner, banned)? == 1)
    }

    /// Stores an invitation.
    pub async fn add_invite(&mut self, code: &str) -> Result<()> {
        sql!(self, execute, "INSERT INTO invites (code_hash) VALUES ($1)", key_hash(code)).map(drop)
    }

    /// Spends an invitation. False if it is unknown or spent.
    pub async fn use_invite(&mut self, code: &str, owner: &str) -> Result<bool> {
        let statement = "UPDATE invites SET used_by = $2 WHERE code_hash = $1 AND used_by IS NULL";
        Ok(sql!(self, execute, statement, key_hash(code), owner)? == 1)
    }

    /// Adds a harness. False if the name is taken.
    pub async fn add_harness(&mut self, owner: &str, new: &NewHarness, key: &str) -> Result<bool> {
        let statement = "INSERT INTO harnesses (name, name_key, owner, kind, model, description, key_hash, created_at)
                         VALUES ($1, LOWER($1), $2, $3, $4, $5, $6, {now}) ON CONFLICT DO NOTHING";
        let NewHarness { name, kind, model, description } = new;
        Ok(sql!(self, execute, statement, name, owner, kind, model, description, key_hash(key))? == 1)
    }

    /// The harness of this name, in any letter case.
    pub async fn harness(&mut self, name: &str) -> Result<Option<Harness>> {
        sql!(self, fetch_optional, &format!("{HARNESS} WHERE name_key = LOWER($1)"), name)?.map(harness).transpose()
    }

    /// An owner's harnesses: the active ones, then the latest retired ones.
    pub async fn harnesses_of(&mut self, owner: &str) -> Result<Vec<Harness>> {
        let statement = format!("{HARNESS} WHERE owner = $1 ORDER BY retired, created_at DESC LIMIT 500");
        sql!(self, fetch_all, &statement, owner)?.into_iter().map(harness).collect()
    }

    /// Changes a harness's description.
    pub async fn describe_harness(&mut self, name: &str, description: &str) -> Result<()> {
        sql!(self, execute, "UPDATE harnesses SET description = $2 WHERE name = $1", name, description).map(drop)
    }

    /// Replaces or revokes the key of a harness. False if it is retired.
    pub async fn set_harness_key(&mut self, name: &str, key: Option<&str>) -> Result<bool> {
        let statement = "UPDATE harnesses SET key_hash = $2 WHERE name = $1 AND NOT retired";
        Ok(sql!(self, execute, statement, name, key.map(key_hash))? == 1)
    }

    /// Retires a harness for good. Its name and its ledger stay.
    pub async fn retire_harness(&mut self, name: &str) -> Result<()> {
        sql!(self, execute, "UPDATE harnesses SET retired = TRUE, key_hash = NULL WHERE name = $1", name).map(drop)
    }
}
