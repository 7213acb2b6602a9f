//! What is kept of a match once it is over.

use crate::columns::{from_json, gunzip};
use crate::{Conn, Result};
use protocol::Closing;

impl Conn {
    /// The last moment of a match that has ended.
    pub async fn closing(&mut self, id: &str) -> Result<Option<Closing>> {
        let statement = "SELECT closing FROM matches WHERE id = $1 AND closing IS NOT NULL";
        let packed: Option<(Vec<u8>,)> = sql!(self, fetch_optional, statement, id)?;
        packed.map(|(packed,)| from_json(gunzip(&packed)?)).transpose()
    }

    /// A judged match's replay, as gzipped JSON.
    pub async fn replay(&mut self, id: &str) -> Result<Option<Vec<u8>>> {
        Ok(sql!(self, fetch_optional, "SELECT replay FROM replays WHERE match_id = $1", id)?.map(|(replay,)| replay))
    }

    /// A judged match's recorded frames, as gzipped JSON.
    pub async fn frames(&mut self, id: &str) -> Result<Option<Vec<u8>>> {
        Ok(sql!(self, fetch_optional, "SELECT frames FROM replays WHERE match_id = $1", id)?
            .and_then(|(frames,)| frames))
    }
}
