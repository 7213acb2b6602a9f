//! Playing an arena's seat through its player URL.

use super::Call;
use super::line::{Line, PAUSE};
use anyhow::{Error, Result};
use engine::{Clock, Event, GameInfo, Ref, TICKS_PER_CALL, Tick, seconds, ticks};
use lab_agent::{Action, Decision, Declined, Mind, Referee, Request, Turn, rest, wait};
use lab_match::{MatchManager, MatchSpec, Place};
use lab_model::ModelError;
use protocol::{ActCall, State, Status};

/// How long a provider that has failed all its retries is left alone.
const RESPITE: Tick = ticks(5.0);

pub struct Sitting<'a> {
    pub lab: &'a MatchManager,
    pub run: &'a Ref,
    pub arena: &'a Line,
    pub url: &'a str,
    pub spec: &'a MatchSpec,
    pub seat: usize,
}

impl Sitting<'_> {
    /// Plays until the match is over, storing each trace as it is made. An arena does not wait for a budget to be
    /// raised or a key to be mended, so the player then sits the match out, and the reason is returned.
    pub fn play(&self) -> Result<Option<Error>> {
        let (store, info) = (self.lab.store(), self.spec.code()?.kind.info);
        let analyst = |_: &Ref, _: &Ref| Err(Declined("no analyzer can be called in an arena".into()).into());
        let mut filler = self.lab.seat(self.spec, self.seat, Mind::default(), &analyst)?;
        let (mut told, mut skipped, mut ended_early) = (Vec::<Event>::new(), Vec::new(), None);
        let (mut due, mut number) = (0, store.lines::<Call>(self.run).count());
        loop {
            let query = format!("wait=2&until={due}");
            let State { status, your_turn, tick, time_left, score, view, events, example, .. } =
                self.arena.persist(async |arena| arena.state(self.url, &query).await)?;
            if status.is_over() {
                return Ok(ended_early);
            }
            let Some(view) = view.filter(|_| status == Status::Live && your_turn.unwrap_or(tick >= due)) else {
                std::thread::sleep(PAUSE / 5);
                continue;
            };
            let news = events.iter().filter(|event| !told.contains(event)).cloned().collect();
            let request = Request { tick, time_left, score, view, events: news, skipped: skipped.clone() };
            let referee = &Remote { info, example: serde_json::to_value(example)? };
            let turn = Turn {
                at: Place::decision(&self.spec.reference, number, self.seat).into(),
                request: &request,
                referee,
            };
            let Decision { mut orders, reaction, trace } = match ended_early.is_none().then(|| filler.decide(&turn)) {
                Some(Ok(decision)) => decision,
                // The clock does not stop for a provider, so all that can be done is to ask again.
                Some(Err(error))
                    if self.spec.clock == Clock::Realtime
                        && matches!(error.downcast_ref(), Some(ModelError::Unavailable(_))) =>
                {
                    due = tick + RESPITE;
                    continue;
                }
                failed => {
                    ended_early = ended_early.or(failed.and_then(Result::err));
                    Decision::sitting_out(None)
                }
            };
            orders.extend(reaction.map(seconds).or(orders.is_empty().then_some(0.0)).map(wait));

            let id = protocol::keys::new_id();
            store.append(self.run, number, &[(&id, trace)])?;
            let call = ActCall { id: Some(id), orders };
            let (given, reasons) = match self.arena.persist(async |arena| arena.act(self.url, &call).await) {
                Ok(State { receipt: Some(receipt), .. }) => {
                    (receipt.tick, receipt.skipped.iter().map(ToString::to_string).collect())
                }
                Ok(state) => (state.tick, Vec::new()),
                Err(client::Error::Refused(refusal)) => (tick, vec![refusal.message]),
                Err(error) => return Err(error.into()),
            };
            (due, told, skipped, number) =
                ((given + rest(&call.orders)).max(tick + TICKS_PER_CALL), events, reasons, number + 1);
        }
    }
}

/// An arena gives no trial of an order, so only its form is checked.
struct Remote {
    info: &'static GameInfo,
    example: Action,
}

impl Referee for Remote {
    fn example(&self) -> Action {
        self.example.clone()
    }

    fn check(&self, orders: &[Action]) -> Result<Vec<Action>, String> {
        self.info.read_orders(orders).map_err(|malformed| malformed.0)
    }
}
