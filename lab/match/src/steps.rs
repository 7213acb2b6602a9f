//! A match's log at its three grains, and their addresses.

use crate::Match;
use anyhow::{Context, Result, anyhow};
use engine::{Event, Ref, Tick};
use lab_agent::{Action, Request, Trace};
use lab_store::Record;
use serde::{Deserialize, Serialize};

/// One entry of the log: the answers of every seat that was asked at one position, and what came of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MatchStep {
    /// Its number. A fork's numbers go on from its parent's.
    pub step: usize,
    /// When the seats were asked.
    pub tick: Tick,
    /// Their turns.
    pub seats: Vec<GameStep>,
    /// What followed.
    pub transition: Transition,
}

/// From one position to the next. The randomness in it is drawn from the spec's seed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Transition {
    /// When a seat was next asked, or the match ended.
    pub tick: Tick,
    /// The latest of what everyone was told meanwhile.
    pub events: Vec<Event>,
}

/// One seat's turn, and its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameStep {
    /// The seat, from 0.
    pub seat: usize,
    /// What it was shown.
    pub request: Request,
    /// What it ordered.
    pub orders: Vec<Action>,
    /// The ticks until that took effect: a bot's reaction or, in real time, an agent's thinking.
    pub delay: Tick,
    /// For an agent, how it came to it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// An agent's turn, with its trace.
#[derive(Clone, Copy)]
pub struct AgentStep<'a> {
    /// The turn.
    pub step: &'a GameStep,
    /// The trace.
    pub trace: &'a Trace,
}

/// A decision, as a list of them shows it.
#[derive(Serialize)]
pub struct Summary<'a> {
    #[serde(rename = "ref")]
    decision: Place,
    step: Option<usize>,
    seat: usize,
    tick: Tick,
    orders: &'a [Action],
    reasoning: Option<&'a str>,
    fault: Option<&'a str>,
}

impl GameStep {
    /// Its line in a list, given its address.
    pub fn summary(&self, decision: Place) -> Summary<'_> {
        let (step, tick, reasoning, fault) = (decision.step, self.request.tick, self.reasoning(), self.fault());
        Summary { decision, step, seat: self.seat, tick, orders: &self.orders, reasoning, fault }
    }

    /// An agent's reasons.
    pub fn reasoning(&self) -> Option<&str> {
        self.trace.as_ref().map(|trace| trace.reasoning.as_str())
    }

    /// The same step at the finest grain, if an agent took it.
    pub fn as_agent_step(&self) -> Option<AgentStep<'_>> {
        self.trace.as_ref().map(|trace| AgentStep { step: self, trace })
    }

    /// The turn and its answer alone.
    pub fn without_trace(&self) -> Self {
        Self { request: self.request.clone(), orders: self.orders.clone(), trace: None, ..*self }
    }

    /// Why an agent gave no orders, if it gave none.
    pub fn fault(&self) -> Option<&str> {
        self.trace.as_ref()?.fault.as_deref()
    }
}

/// A [`Ref`] into a match, read: the match, a step of it, or one seat's decision there.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Ref", into = "Ref")]
pub struct Place {
    /// The match.
    pub played: Ref,
    /// The step. As a position, it is the moment at which that step's seats were asked.
    pub step: Option<usize>,
    /// The seat.
    pub seat: Option<usize>,
}

impl Place {
    /// A position of a match.
    pub fn position(played: &Ref, step: usize) -> Self {
        Self { played: played.clone(), step: Some(step), seat: None }
    }

    /// A decision in a match.
    pub fn decision(played: &Ref, step: usize, seat: usize) -> Self {
        Self { seat: Some(seat), ..Self::position(played, step) }
    }

    /// Its step, or an error that says how to name one.
    pub fn step(&self) -> Result<usize> {
        self.step.with_context(|| format!("{self} is a whole match; name a step of it, such as {self}/step/0"))
    }
}

impl TryFrom<Ref> for Place {
    type Error = anyhow::Error;

    fn try_from(address: Ref) -> Result<Self> {
        let wrong = || anyhow!("{address} is not of the form match:ID, match:ID/step/N or match:ID/step/N/seat/N");
        let number = |text: &String| text.parse().map(Some).map_err(|_| wrong());
        let (step, seat) = match &address.path[..] {
            _ if address.kind != Match::KIND || address.version.is_some() => return Err(wrong()),
            [] => (None, None),
            [what, step] if what == "step" => (number(step)?, None),
            [what, step, whose, seat] if what == "step" && whose == "seat" => (number(step)?, number(seat)?),
            _ => return Err(wrong()),
        };
        Ok(Self { played: address.whole(), step, seat })
    }
}

impl From<Place> for Ref {
    fn from(Place { played, step, seat }: Place) -> Self {
        [("step", step), ("seat", seat)]
            .into_iter()
            .filter_map(|(what, which)| Some((what, which?)))
            .fold(played, |address, (what, which)| address.part(what, which))
    }
}

impl std::fmt::Display for Place {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        Ref::from(self.clone()).fmt(f)
    }
}
