//! What operators can watch of the lobby.

use crate::pairing::takers;
use std::sync::LazyLock;
use store::MatchRow;
use telemetry::{HistogramVec, labelled_slow_timer};

static WAITS: LazyLock<HistogramVec> = LazyLock::new(|| {
    let help = "Time from a seat's claim until its match had every seat taken, by whom it then faced.";
    labelled_slow_timer("lobby_wait_seconds", help, "opponent", ["house", "owner"])
});

/// Makes every series of the lobby, so that the first scrape finds them all.
pub fn start_metrics() {
    LazyLock::force(&WAITS);
}

/// Notes how long each owner's seat waited, if the transaction that has just committed paired this match.
pub(crate) fn note_waits(row: &MatchRow) {
    for seat in &row.seats {
        if let Some((claimed, paired)) = seat.owned().and_then(|taker| taker.claimed_at).zip(row.paired_at) {
            let opponent = if takers(&row.seats, seat.side, false).next().is_some() { "owner" } else { "house" };
            WAITS.with_label_values(&[opponent]).observe(paired.duration_since(claimed).as_secs_f64().max(0.0));
        }
    }
}
