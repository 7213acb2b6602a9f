//! One bot in one seat.

use crate::metrics::METRICS;
use bots::Driver;
use client::Client;
use engine::{Clock, Seed, TICKS_PER_SECOND};
use protocol::keys::{new_id, random};
use protocol::{ActCall, HouseSeat, State, Status};
use serde_json::json;
use std::time::Duration;
use tokio::time::sleep;

/// Short polls show the match that its house seat is attended.
const POLL_SECONDS: u64 = 2;
const REQUEST_TIMEOUT: Duration = Duration::from_secs(POLL_SECONDS + 2);
const RETRY: Duration = Duration::from_millis(200);

/// Plays until the match is over. If the bot fails, the seat goes unattended and the match ends unrated.
pub async fn play(arena: Client, seat: HouseSeat) {
    let Some(family) = bots::family(&seat.game) else { return };
    let mut driver = Driver::new(family, seat.level, seat.seat, Seed(random()).dice("noise"));
    let (arena, url) = (arena.with_timeout(REQUEST_TIMEOUT), format!("/play/{}", seat.token));
    loop {
        let query = format!("wait={POLL_SECONDS}&until={}", driver.due());
        let Some(mut state) = persist(|| arena.state(&url, &query)).await else {
            sleep(RETRY).await;
            continue;
        };
        if state.status.is_over() {
            return;
        }
        if state.status == Status::Paused {
            sleep(RETRY).await;
        }
        if state.status != Status::Live || !state.your_turn.unwrap_or(state.tick >= driver.due()) {
            continue;
        }
        let mut orders = driver.take_orders();
        if seat.clock == Clock::Lockstep {
            orders.push(json!({"do": "wait", "seconds": f64::from(driver.reaction()) / f64::from(TICKS_PER_SECOND)}));
        }
        if !orders.is_empty() {
            let call = ActCall { id: Some(new_id()), orders };
            state = persist(|| arena.act(&url, &call)).await.unwrap_or(state);
        }
        if let Some(Err(error)) = state.view.map(|view| driver.look(state.tick, view.get())) {
            return tracing::error!(game = seat.game, %error, "a house bot cannot read its view");
        }
    }
}

/// Makes a request until it is answered. None if the answer is no.
async fn persist<F: Future<Output = client::Result<State>>>(request: impl Fn() -> F) -> Option<State> {
    let answer = client::persist(Duration::MAX, request, |_| METRICS.retries.inc()).await;
    answer.inspect_err(|error| tracing::debug!(%error, "a house bot's request was refused")).ok()
}
