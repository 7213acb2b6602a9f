//! Riding out an arena's outage.

use crate::{Error, Result};
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// An arena pauses its matches through an outage, and waits this long for their seats afterwards.
pub const LONGEST_OUTAGE: Duration = Duration::from_mins(5);

const SHORTEST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(1);

/// Makes a request, which must be safe to repeat, until the arena answers it or `patience` has run out. `on_retry` is
/// told of each failure that is tried again.
pub async fn persist<T, F: Future<Output = Result<T>>>(
    patience: Duration,
    request: impl Fn() -> F,
    mut on_retry: impl FnMut(&Error),
) -> Result<T> {
    let began = Instant::now();
    loop {
        match request().await {
            Err(error) if error.is_passing() && began.elapsed() < patience => on_retry(&error),
            answer => return answer,
        }
        sleep((began.elapsed() / 20).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use protocol::{ApiError, Code};
    use std::cell::Cell;

    #[tokio::test]
    async fn only_what_will_soon_pass_is_tried_again_and_only_with_patience() {
        let too_fast = |seconds| Code::TooFast.because("Slow down.").retry_in(Duration::from_secs(seconds));
        let cases = [
            (ApiError::unavailable("It is away."), Duration::MAX, true),
            (ApiError::unavailable("It is away."), Duration::ZERO, false),
            (too_fast(1), Duration::MAX, true),
            (too_fast(600), Duration::MAX, false),
            (ApiError::no_such_match(), Duration::MAX, false),
        ];
        for (refusal, patience, is_retried) in cases {
            let (first, mut retries) = (Cell::new(Some(refusal)), 0);
            let request = || std::future::ready(first.take().map_or(Ok(()), |refusal| Err(Error::Refused(refusal))));
            let answer = persist(patience, request, |_| retries += 1).await;
            assert_eq!((answer.is_ok(), retries), (is_retried, i32::from(is_retried)));
        }
    }
}
