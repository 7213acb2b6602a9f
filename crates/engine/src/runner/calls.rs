//! A seat's calls: checked and stamped, stored by the driver, and only then applied.

use super::MatchRunner;
use crate::{Act, Clock, Events, LogEntry, Malformed, Outcome, Seat, Stale, Tick, Viewer, hash_json, ticks};
use crate::{Audience, SeatInfo, is_free_text, is_resignation, is_wait, waiting_time};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// A seat earns one call in this many ticks.
pub const TICKS_PER_CALL: Tick = ticks(0.5);

/// How many calls a seat may save up.
pub const CALL_BURST: Tick = 20;

/// A receipt lists no more skipped orders than this, so that a reply stays short.
const MAX_SKIPS_LISTED: usize = 16;

/// What became of a call.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Receipt {
    /// The call's id.
    pub id: String,
    /// When its orders took effect.
    #[schema(value_type = u32)]
    pub tick: Tick,
    /// How many were taken.
    pub accepted: usize,
    /// Those that had gone stale.
    pub skipped: Vec<Skipped>,
}

/// An order that had gone stale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Skipped {
    /// Its place in the call, from 0.
    pub order: usize,
    /// Why it no longer fitted.
    pub reason: String,
}

impl std::fmt::Display for Skipped {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "orders[{}]: {}", self.order, self.reason)
    }
}

/// Why a call changed nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    /// An order is unclear.
    #[error(transparent)]
    Malformed(#[from] Malformed),
    /// The id belongs to a call with other orders.
    #[error("that id was used for other orders")]
    IdReused,
    /// The seat has used up its calls for the next `wait` ticks.
    #[error("too many calls")]
    TooFast {
        /// Ticks until it may call again.
        wait: Tick,
    },
    /// A lockstep seat has used up its calls between turns.
    #[error("too many calls out of turn")]
    OutOfTurn,
    /// The match has ended.
    #[error("the match is over")]
    Over,
}

/// A seat's committed calls, kept so that a repeat gets the first receipt.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Calls(IndexMap<String, (String, Receipt)>);

/// Enough to tell a seat's calls apart. One is kept for every call, in every snapshot.
fn digest(orders: &[Value]) -> String {
    hash_json(&orders)[..16].into()
}

impl Calls {
    /// The receipt of the call with this id, if there was one. `orders` are as `read_orders` returns them.
    pub fn recall(&self, id: &str, orders: &[Value]) -> Result<Option<&Receipt>, Refusal> {
        match self.0.get(id) {
            Some((first, _)) if *first != digest(orders) => Err(Refusal::IdReused),
            call => Ok(call.map(|(_, receipt)| receipt)),
        }
    }
}

impl MatchRunner {
    /// Checks a call, stamps it with the present tick and logs it. It has no effect until [`commit`](Self::commit).
    /// A repeat of an earlier call is accepted and adds nothing.
    pub fn propose(&mut self, seat: Seat, id: &str, orders: &[Value]) -> Result<(), Refusal> {
        let orders = self.info().read_orders(orders)?;
        let mine = || self.pending.iter().filter(|act| act.seat == seat);
        if self.calls(seat).recall(id, &orders)?.is_some() {
            return Ok(());
        }
        if let Some(first) = mine().find(|act| act.id == id) {
            return if first.orders == orders { Ok(()) } else { Err(Refusal::IdReused) };
        }
        if self.outcome().is_some() {
            return Err(Refusal::Over);
        }
        self.check_pace(seat, mine().count() as Tick)?;
        let act = Act { tick: self.tick(), seat, id: id.into(), orders };
        self.log(LogEntry::Act(act.clone()));
        self.pending.push(act);
        Ok(())
    }

    /// Whether any proposed call awaits [`commit`](Self::commit).
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Applies every proposed call, once the driver has stored them.
    pub fn commit(&mut self) {
        let was_on = self.outcome().is_none();
        for act in std::mem::take(&mut self.pending) {
            self.apply(&act);
        }
        if was_on && self.outcome().is_some() {
            self.log_checksum();
        }
    }

    /// The receipt of a committed call.
    pub fn receipt(&self, seat: Seat, id: &str) -> Option<&Receipt> {
        self.calls(seat).0.get(id).map(|(_, receipt)| receipt)
    }

    /// All of a seat's committed calls.
    pub fn calls(&self, seat: Seat) -> &Calls {
        &self.table.seats[seat].calls
    }

    fn check_pace(&self, seat: Seat, pending: Tick) -> Result<(), Refusal> {
        let owed = self.table.seats[seat].paid_until.saturating_sub(self.tick()) + pending * TICKS_PER_CALL;
        let wait = owed.saturating_sub((CALL_BURST - 1) * TICKS_PER_CALL);
        // A seat's turn is free: time could not pass for it to earn the call.
        if wait == 0 || (self.awaits(seat) && pending == 0) {
            return Ok(());
        }
        Err(if self.table.clock == Clock::Lockstep { Refusal::OutOfTurn } else { Refusal::TooFast { wait } })
    }

    pub(super) fn apply(&mut self, act: &Act) {
        let Act { tick, seat, .. } = *act;
        if !self.awaits(seat) {
            let chair = &mut self.table.seats[seat];
            chair.paid_until = chair.paid_until.max(tick) + TICKS_PER_CALL;
        }
        self.end_turn(seat, waiting_time(&act.orders));

        let mut receipt = Receipt { id: act.id.clone(), tick, accepted: 0, skipped: Vec::new() };
        for (index, order) in act.orders.iter().enumerate() {
            match self.apply_order(seat, order) {
                Ok(()) => receipt.accepted += 1,
                Err(_) if receipt.skipped.len() == MAX_SKIPS_LISTED => {}
                Err(Stale(reason)) => receipt.skipped.push(Skipped { order: index, reason }),
            }
        }
        self.table.seats[seat].calls.0.insert(act.id.clone(), (digest(&act.orders), receipt));
    }

    fn apply_order(&mut self, seat: Seat, order: &Value) -> Result<(), Stale> {
        if self.outcome().is_some() {
            return Err("the match is over".into());
        }
        if is_wait(order) {
            return Ok(());
        }
        if is_resignation(order) {
            self.resign(seat);
            return Ok(());
        }
        let mut events = Events::default();
        if is_free_text(order) {
            let SeatInfo { side, role } = self.info().seats[seat];
            events.alert(
                Audience::Side(side),
                format!("The {role} says: {}", order["text"].as_str().unwrap_or_default()),
            );
            self.absorb(events);
            return Ok(());
        }
        let unrequested = self.unrequested();
        let offered = self.game.offer(seat, order, &mut events);
        self.pass_turn(unrequested);
        let shown = Some((self.tick(), order.to_string()));
        let chair = &mut self.table.seats[seat];
        chair.played |= offered.play;
        if !offered.sealed {
            chair.tempo.note(self.table.tick);
        }
        if offered.taken.is_ok() {
            if offered.public {
                chair.latest_public.clone_from(&shown);
            }
            chair.latest = shown;
        }
        self.absorb(events);
        offered.taken
    }

    fn resign(&mut self, seat: Seat) {
        let seats = self.info().seats;
        // Resigning is a rated loss, even against a side that had yet to move.
        self.table.seats.iter_mut().for_each(|chair| chair.played = true);
        self.table.outcome = Some(Outcome {
            scores: seats.iter().map(|other| if other.side == seats[seat].side { 0.0 } else { 1.0 }).collect(),
            totals: self.game.totals(Viewer::All),
            reason: format!("{} resigned", seats[seat].role),
        });
    }
}
