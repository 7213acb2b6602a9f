//! Which matches have an actor here. A match has at most one, from the start of its loading until it has stopped.

use crate::actor::{MatchActor, Request};
use crate::metrics::METRICS;
use crate::{Hall, recovery};
use actix::dev::{SendError, channel};
use actix::{Addr, ArbiterHandle, Context};
use link::{Answer, Call};
use parking_lot::Mutex;
use protocol::{ApiError, Code};
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

const MAILBOX: usize = 256;

pub struct Roster {
    actors: Mutex<HashMap<String, Listed>>,
    threads: Vec<ArbiterHandle>,
    started: AtomicUsize,
}

#[derive(Clone)]
pub struct Listed {
    pub actor: Addr<MatchActor>,
    pub since: Instant,
}

/// A match's place on the roster, given up on drop.
pub struct Tenancy {
    pub hall: Arc<Hall>,
    pub match_id: String,
}

impl Drop for Tenancy {
    fn drop(&mut self) {
        self.hall.roster.actors.lock().remove(&self.match_id);
        METRICS.matches.dec();
    }
}

impl Roster {
    pub fn new(threads: Vec<ArbiterHandle>) -> Self {
        Self { actors: Mutex::default(), threads, started: AtomicUsize::new(0) }
    }

    pub fn listed(&self) -> HashMap<String, Listed> {
        self.actors.lock().clone()
    }
}

/// Puts a call in its match's mailbox. The answer's sender is dropped if the match turns out not to be here.
pub fn deliver(hall: &Arc<Hall>, call: Call) -> Result<oneshot::Receiver<Answer>, ApiError> {
    let (reply, answer) = oneshot::channel();
    // Always through the roster's own address: actix gives every clone of one a slot beyond the mailbox's bound.
    match with_actor(hall, &call.match_id, |actor| actor.try_send(Request { ask: call.ask, reply })) {
        Err(SendError::Full(_)) => {
            Err(Code::TooFast.because("This match has too many requests waiting.").retry_in(Duration::from_secs(1)))
        }
        Ok(()) | Err(SendError::Closed(_)) => Ok(answer),
    }
}

/// Uses a match's actor, first starting to load it if it has none. Messages wait in its mailbox meanwhile.
pub fn with_actor<T>(hall: &Arc<Hall>, match_id: &str, use_it: impl FnOnce(&Addr<MatchActor>) -> T) -> T {
    let roster = &hall.roster;
    let mut actors = roster.actors.lock();
    if let Some(listed) = actors.get(match_id) {
        return use_it(&listed.actor);
    }
    let (sender, mailbox) = channel::channel(MAILBOX);
    let listed = Listed { actor: Addr::new(sender), since: Instant::now() };
    let used = use_it(&listed.actor);
    actors.insert(match_id.into(), listed);
    drop(actors);

    METRICS.matches.inc();
    let tenancy = Tenancy { hall: hall.clone(), match_id: match_id.into() };
    let thread = &roster.threads[roster.started.fetch_add(1, Ordering::Relaxed) % roster.threads.len()];
    thread.spawn(async move {
        match recovery::load(&tenancy.hall, &tenancy.match_id).await {
            Ok(Some(loaded)) => drop(Context::with_receiver(mailbox).run(MatchActor::new(tenancy, loaded))),
            Ok(None) => {}
            Err(error) => tracing::warn!(match_id = tenancy.match_id, %error, "could not load a match"),
        }
    });
    used
}
