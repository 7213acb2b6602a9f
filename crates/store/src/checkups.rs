//! Check-ups. A harness has one at a time, so their number is bounded.

use crate::columns::{from_json, to_json};
use crate::{Conn, Result};
use protocol::keys::key_hash;
use serde::{Serialize, de::DeserializeOwned};

impl Conn {
    /// Starts a check-up that `key` opens, in place of the harness's last.
    pub async fn add_checkup(&mut self, harness: &str, key: &str, progress: &impl Serialize) -> Result<()> {
        let statement = "INSERT INTO checkups (harness, key_hash, progress) VALUES ($1, $2, $3)
                         ON CONFLICT (harness) DO UPDATE SET key_hash = excluded.key_hash, progress = excluded.progress";
        sql!(self, execute, statement, harness, key_hash(key), to_json(progress)).map(drop)
    }

    /// How far the check-up that `key` opens has got.
    pub async fn checkup<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let row: Option<(String,)> =
            sql!(self, fetch_optional, "SELECT progress FROM checkups WHERE key_hash = $1", key_hash(key))?;
        row.map(|(progress,)| from_json(progress)).transpose()
    }

    /// Notes a check-up's progress.
    pub async fn save_checkup(&mut self, key: &str, progress: &impl Serialize) -> Result<()> {
        let statement = "UPDATE checkups SET progress = $2 WHERE key_hash = $1";
        sql!(self, execute, statement, key_hash(key), to_json(progress)).map(drop)
    }
}
