//! What a match in play weighs: the growth of this process while it holds many, from every stage of play.

use super::Row;
use super::process::resident_megabytes;
use super::replays::bot_match;
use anyhow::Result;
use engine::{MatchRunner, ticks};

const MOMENTS: u32 = 20;
const COPIES: usize = 10;

/// Comes first in a run, while the allocator has no freed memory to hand out again.
pub fn match_sizes() -> Result<Vec<Row>> {
    let (mut rows, mut held) = (Vec::new(), Vec::new());
    for kind in games::GAMES.iter() {
        let replay = bot_match(kind)?;
        let gap = replay.log.last().map_or(0, |entry| entry.tick()) / MOMENTS;
        let mut runner = MatchRunner::new(*kind, replay.spec.clock, &replay.seed);
        let (before, already, mut due) = (resident_megabytes(std::process::id())?, held.len(), 0);
        for entry in &replay.log {
            runner.retrace(entry)?;
            if runner.tick() >= due {
                due += gap;
                // A copy that has stepped has its solver's buffers too.
                held.extend(std::iter::repeat_with(|| runner.fork()).take(COPIES).map(|mut copy| {
                    copy.advance_to(runner.tick() + ticks(0.5));
                    copy
                }));
            }
        }
        let each = (resident_megabytes(std::process::id())? - before) / (held.len() - already) as f64;
        rows.push(Row::plain(format!("memory a match, {}", kind.info.id), each, "MB").under(0.5));
    }
    Ok(rows)
}
