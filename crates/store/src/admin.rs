//! The audit log of admins' acts.

use crate::columns::{from_word, time};
use crate::{Conn, Counter, Result};
use protocol::{AdminAction, AdminEntry};

impl Conn {
    /// Records an act, in the transaction that carries it out.
    pub async fn log_admin(&mut self, act: &AdminAction) -> Result<()> {
        let seq = self.count(Counter::Admin, 1).await?;
        let statement =
            "INSERT INTO admin_log (seq, action, subject, reason, created_at) VALUES ($1, $2, $3, $4, {now})";
        sql!(self, execute, statement, seq, act.action.name(), &act.subject, &act.reason).map(drop)
    }

    /// The entries after `seq`, oldest first.
    pub async fn admin_log(&mut self, seq: i64, limit: i64) -> Result<Vec<AdminEntry>> {
        let statement =
            "SELECT seq, action, subject, reason, created_at FROM admin_log WHERE seq > $1 ORDER BY seq LIMIT $2";
        let entry = |(seq, action, subject, reason, at)| {
            Ok(AdminEntry { seq, at: time(at), action: from_word(action)?, subject, reason })
        };
        sql!(self, fetch_all, statement, seq, limit)?.into_iter().map(entry).collect()
    }
}
