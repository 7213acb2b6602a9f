//! A copy of every standing, brought up to date on each read with only what has changed.

use ratings::{Level, Standing};
use std::collections::HashMap;
use store::{Counter, Db, StandingRow};
use tokio::sync::{Mutex, MutexGuard};

#[derive(Default)]
pub struct Boards(Mutex<Mirror>);

#[derive(Default)]
pub struct Mirror {
    /// None until it is first filled.
    generation: Option<i64>,
    seq: i64,
    pub entries: HashMap<String, Entry>,
}

/// One harness.
pub struct Entry {
    pub owner: String,
    pub kind: String,
    pub model: String,
    pub house: Option<Level>,
    pub games: Vec<(String, Standing)>,
}

impl Boards {
    pub async fn fresh(&self, db: &Db) -> store::Result<MutexGuard<'_, Mirror>> {
        let mut mirror = self.0.lock().await;
        let mut conn = db.read().await?;
        loop {
            let generation = conn.counted(Counter::Generation).await?;
            let is_current = mirror.generation == Some(generation);
            let changed = conn.standings_since(if is_current { mirror.seq } else { 0 }).await?;
            // A rebuild that landed between the two reads would mix two ledgers.
            if conn.counted(Counter::Generation).await? == generation {
                if !is_current {
                    *mirror = Mirror::anchors_only(generation);
                }
                changed.into_iter().for_each(|row| mirror.take(row));
                return Ok(mirror);
            }
        }
    }
}

impl Mirror {
    fn anchors_only(generation: i64) -> Self {
        let anchor = |level: Level| {
            let entry = Entry {
                owner: "house".into(),
                kind: "house bot".into(),
                model: String::new(),
                house: Some(level),
                games: vec![],
            };
            (level.harness(), entry)
        };
        Self { generation: Some(generation), seq: 0, entries: Level::ALL.map(anchor).into() }
    }

    fn take(&mut self, row: StandingRow) {
        let StandingRow { seq, game, harness, owner, kind, model, standing } = row;
        self.seq = self.seq.max(seq);
        let entry = self.entries.entry(harness).or_insert(Entry { owner, kind, model, house: None, games: Vec::new() });
        entry.games.retain(|(other, _)| *other != game);
        entry.games.push((game, standing));
    }
}
