//! Reading a whole list from an arena that need not be trusted to end it.

use anyhow::{Context, Result, ensure};
use client::Client;
use serde::de::DeserializeOwned;

const PAGE: usize = 1000;

/// Lists, read within one limit on their size.
pub struct Pages<'a> {
    arena: &'a Client,
    megabytes: u32,
    bytes_read: u64,
}

impl<'a> Pages<'a> {
    pub fn within(arena: &'a Client, megabytes: u32) -> Self {
        Self { arena, megabytes, bytes_read: 0 }
    }

    /// The items of every page of a route. `query` is empty or ends in `&`. Only the query of each `next` is followed,
    /// so a key stays with the arena that it was meant for.
    pub async fn all<P: DeserializeOwned, T>(
        &mut self,
        path: &str,
        query: &str,
        open: fn(P) -> (Vec<T>, Option<String>),
    ) -> Result<Vec<T>> {
        let (mut items, mut query) = (Vec::new(), format!("{query}limit={PAGE}"));
        loop {
            let page = self.arena.download(&format!("{path}?{query}")).await?;
            self.bytes_read += page.len() as u64;
            ensure!(
                self.bytes_read <= u64::from(self.megabytes) << 20,
                "the arena's lists go on past {} MB. If it really is so large, raise --max-mb",
                self.megabytes
            );
            let (page, next) = open(serde_json::from_slice(&page).context("the reply is not an arena's")?);
            let is_full = page.len() == PAGE;
            items.extend(page);
            let Some((_, next)) = next.as_deref().and_then(|next| next.split_once('?')) else { return Ok(items) };
            ensure!(is_full && next != query, "the reply is not an arena's: its pages lead on without end");
            query = next.into();
        }
    }
}
