//! Paying for calls, each once, within a budget.

use crate::books::{Books, Hold};
use crate::models::{Meaning, Models};
use crate::{Budget, Halt};
use anyhow::Result;
use engine::{Ref, hash_json};
use lab_model::{ModelConfig, Prompt, Reply};
use lab_store::Store;
use serde::Serialize;
use std::sync::Arc;

/// One run's dealings with models and commands. Its threads share it.
pub struct Account {
    store: Arc<Store>,
    models: Arc<Models>,
    run: Option<Ref>,
    books: Books,
}

impl Account {
    /// The account of a run, with what it has spent before; or of one command that is no run.
    pub fn open(store: Arc<Store>, models: Arc<Models>, run: Option<Ref>, budget: Budget) -> Result<Self> {
        let spent = run.as_ref().map(|run| store.spend(run)).transpose()?.unwrap_or_default();
        Ok(Self { store, models, run, books: Books::open(budget.checked()?, spent) })
    }

    /// The same, with no more than so many calls in flight.
    pub fn at_once(mut self, at_once: usize) -> Self {
        self.books.at_once = at_once;
        self
    }

    /// The run that pays.
    pub fn run(&self) -> Option<&Ref> {
        self.run.as_ref()
    }

    /// The models that it can call.
    pub fn models(&self) -> &Models {
        &self.models
    }

    /// Refuses every later call and retry. Those in flight are still recorded.
    pub fn close(&self) {
        self.books.close();
    }

    /// Fails once the account is closed.
    pub fn check_open(&self) -> Result<(), Halt> {
        if self.books.is_closed() { Err(Halt::Closed) } else { Ok(()) }
    }

    /// Asks a model. The same prompt on the same `occasion` gets the recorded reply, and costs nothing.
    pub fn ask(&self, occasion: &Ref, model: &ModelConfig, prompt: &Prompt) -> Result<Reply> {
        let key = hash_json(&(occasion, (&model.id, prompt)));
        let reply = match self.store.call::<Reply>(&key)? {
            Some(reply) => reply,
            None => self.ask_anew(&key, model, prompt)?,
        };
        self.store.add(&Meaning::from(model)).map(|_| reply)
    }

    /// Makes any call that is taken to cost `usd` even if it fails, unless it is on record.
    pub fn pay(
        &self,
        occasion: &Ref,
        question: &impl Serialize,
        usd: f64,
        call: impl FnOnce() -> Result<Reply>,
    ) -> Result<Reply> {
        let key = hash_json(&(occasion, question));
        if let Some(reply) = self.store.call(&key)? {
            return Ok(reply);
        }
        let hold = self.books.hold(usd)?;
        match call() {
            Ok(reply) => self.record(hold, &key, reply),
            Err(error) => self.write_off(hold, usd).and(Err(error)),
        }
    }

    /// Each attempt must fit the budget by itself, since one that fails may be billed too.
    fn ask_anew(&self, key: &str, model: &ModelConfig, prompt: &Prompt) -> Result<Reply> {
        let (mut call, most_usd) = (self.models.providers.call(model, prompt)?, model.most_usd(prompt));
        loop {
            let hold = self.books.hold(most_usd)?;
            match call.attempt() {
                Ok(reply) => return self.record(hold, key, reply),
                Err(setback) => {
                    self.write_off(hold, setback.usd)?;
                    self.books.pause(setback.pause?);
                }
            }
        }
    }

    fn record(&self, hold: Hold<'_>, key: &str, reply: Reply) -> Result<Reply> {
        hold.settle(reply.usd);
        self.store.record_call(key, self.run(), reply.usd, &reply)?;
        Ok(reply)
    }

    /// Its key is no question's, so the question is asked again.
    fn write_off(&self, hold: Hold<'_>, usd: f64) -> Result<()> {
        if usd > 0.0 {
            self.record(hold, &protocol::keys::new_id(), Reply { usd, ..Reply::default() })?;
        }
        Ok(())
    }
}
