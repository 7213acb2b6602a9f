//! Taking a match on, whether it is new or was last run by a worker that has died.

use crate::Hall;
use crate::lease::Term;
use crate::metrics::METRICS;
use engine::{Clock, GameKind, MatchRunner, Seed, Tick};
use judge::{Fault, guarded};
use protocol::{Trail, UnratedReason};
use store::{Cancellation, Fence, Journal, MatchRow};

pub struct Loaded {
    pub term: Term,
    pub fence: Fence,
    pub row: MatchRow,
    pub kind: GameKind,
    /// None before kickoff.
    pub runner: Option<MatchRunner>,
    /// What is stored, without the log itself.
    pub journal: Journal,
    pub trails: Vec<Trail>,
}

/// None if the match is not this worker's to run.
pub async fn load(hall: &Hall, match_id: &str) -> store::Result<Option<Loaded>> {
    let _turn = hall.loading.acquire().await;
    let Some(term) = hall.lease.term() else { return Ok(None) };
    let Some(fence) = hall.db.write().await?.adopt(match_id, &hall.id).await? else { return Ok(None) };
    let mut conn = hall.db.read().await?;
    let Some(row) = conn.find_match(match_id).await? else { return Ok(None) };
    let Ok(&kind) = hall.games.resolve(&row.game) else { return Ok(None) };
    let Some(seed) = row.seed else {
        return Ok(Some(Loaded {
            term,
            fence,
            row,
            kind,
            runner: None,
            journal: Journal::default(),
            trails: Vec::new(),
        }));
    };
    let (journal, snapshot) = (conn.journal(match_id).await?, conn.snapshot(match_id).await?);
    drop(conn);
    let (snapshot, trails) = snapshot.map_or((None, Vec::new()), |saved| (Some(saved.state), saved.trails));

    let (clock, summary) = (row.clock, Journal { log: Vec::new(), ..journal });
    let retraced = tokio::task::spawn_blocking(move || {
        // The snapshot is only a cache: whatever goes wrong with it, the seed is the truth.
        guarded(|| retrace(kind, clock, &seed, snapshot.as_deref(), &journal))
            .or_else(|_| guarded(|| retrace(kind, clock, &seed, None, &journal)))
    });
    match retraced.await {
        Ok(Ok(runner)) => Ok(Some(Loaded { term, fence, row, kind, runner: Some(runner), journal: summary, trails })),
        Ok(Err(fault)) => give_up(hall, &fence, &format!("It could not be resumed: {fault}.")).await.map(|()| None),
        Err(_shutting_down) => Ok(None),
    }
}

/// Cancels a match that has no actor and cannot have one.
pub async fn give_up(hall: &Hall, fence: &Fence, note: &str) -> store::Result<()> {
    if hall.db.write().await?.cancel_match(fence, Cancellation::plain(UnratedReason::ServerFault, note)).await? {
        blame_arena(&fence.match_id, UnratedReason::ServerFault, note);
    }
    Ok(())
}

/// Raises the alert for a match that ends unrated through no fault of its owners.
pub fn blame_arena(match_id: &str, reason: UnratedReason, note: &str) {
    METRICS.faults.with_label_values(&[reason.name()]).inc();
    tracing::error!(match_id, reason = reason.name(), note, "a match ends unrated by the arena's fault");
}

fn retrace(
    kind: GameKind,
    clock: Clock,
    seed: &Seed,
    snapshot: Option<&[u8]>,
    journal: &Journal,
) -> Result<MatchRunner, Fault> {
    let restored = snapshot.and_then(|snapshot| MatchRunner::restore(kind, snapshot, &journal.log));
    let (mut runner, rest) = restored.unwrap_or_else(|| (MatchRunner::new(kind, clock, seed), &journal.log));
    rest.iter().try_for_each(|entry| runner.retrace(entry))?;
    // Seats may have seen anything up to the horizon; in lockstep, up to the next turn.
    runner.advance_to(if clock == Clock::Lockstep { Tick::MAX } else { journal.horizon });
    Ok(runner)
}
