//! What is settled about a match before it starts, and how it stands.

use crate::{PERSON, Place};
use anyhow::Result;
use engine::{Clock, Outcome, Ref, Seed};
use jiff::Timestamp;
use lab_agent::Limits;
use lab_games::LabGame;
use lab_store::{Record, Spend};
use serde::{Deserialize, Serialize};

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeatSpec {
    /// What its owner calls it.
    pub name: String,
    /// Who is rated. It is what plays, except for a Player that learns between matches.
    pub player: Ref,
    /// The bot, Version or person that decides.
    pub plays: Ref,
}

impl From<Ref> for SeatSpec {
    fn from(plays: Ref) -> Self {
        Self { name: plays.to_string(), player: plays.clone(), plays }
    }
}

/// What a watcher may see while a match is played. After the end, everything.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shows {
    /// Every lens, and the agents' reasoning.
    pub reasoning: bool,
    /// The oracle's view of the position. Never in a game with secrets.
    pub oracle: bool,
}

/// All that is settled about a match before it starts.
#[derive(Clone, Serialize, Deserialize)]
pub struct MatchSpec {
    /// Its address.
    #[serde(rename = "ref")]
    pub reference: Ref,
    /// The game, with its version.
    pub game: Ref,
    /// Who has each seat.
    pub seats: Vec<SeatSpec>,
    /// What all its randomness is drawn from.
    pub seed: Seed,
    /// What moves time on. In real time, a seat's measured thinking is charged to it as game time.
    pub clock: Clock,
    /// What each seat may spend.
    pub limits: Limits,
    /// The Pool that rates it.
    pub pool: Option<String>,
    /// What a watcher may see.
    pub shows: Shows,
    /// The run that it belongs to.
    pub run: Option<Ref>,
    /// For a fork, the step from which it starts; for a probe, the decision that it asks again.
    pub parent: Option<Place>,
    /// For an imported match, the hash of its replay.
    pub imported: Option<String>,
}

impl MatchSpec {
    /// An unrated match in lockstep. A person at the table is shown nothing that would help.
    pub fn new(name: &str, game: Ref, seats: Vec<SeatSpec>, seed: Seed) -> Self {
        let is_open = seats.iter().all(|seat| seat.plays.kind != PERSON);
        Self {
            reference: Ref::named(Match::KIND, name),
            game,
            seats,
            seed,
            clock: Clock::Lockstep,
            limits: Limits::default(),
            pool: None,
            shows: Shows { reasoning: is_open, oracle: is_open },
            run: None,
            parent: None,
            imported: None,
        }
    }

    /// The game's code, if this build has that version.
    pub fn code(&self) -> Result<LabGame> {
        Ok(lab_games::find(&self.game.to_string())?)
    }

    /// Its seed, and who plays in each seat. Matches are stored as they end, which is a matter of timing, so whatever
    /// must not depend on timing takes them in the order of this.
    pub fn lineup(&self) -> ([u8; 32], Vec<Ref>) {
        (self.seed.0, self.seats.iter().map(|seat| seat.plays.clone()).collect())
    }

    /// The number of its first own step.
    pub fn first_step(&self) -> usize {
        self.parent.as_ref().and_then(|parent| parent.step).unwrap_or(0)
    }

    /// For a probe, the seat that is asked.
    pub fn probed(&self) -> Option<usize> {
        self.parent.as_ref()?.seat
    }
}

/// A match, without its steps.
#[derive(Clone, Serialize, Deserialize)]
pub struct Match {
    /// What was settled beforehand.
    pub spec: MatchSpec,
    /// When it started.
    pub started: Timestamp,
    /// How many steps of its own it has.
    pub steps: usize,
    /// Whether it has them all.
    pub is_finished: bool,
    /// How it ended. A probe has no outcome.
    pub outcome: Option<Outcome>,
    /// What its seats spent.
    pub spend: Spend,
    /// For each seat, the turns for which it had no usable answer or had been made to sit out.
    pub faults: Vec<u32>,
}

impl From<MatchSpec> for Match {
    fn from(spec: MatchSpec) -> Self {
        let (faults, spend) = (vec![0; spec.seats.len()], Spend::default());
        Self { spec, started: Timestamp::now(), steps: 0, is_finished: false, outcome: None, spend, faults }
    }
}

impl Match {
    /// Counts one more step.
    pub(crate) fn note(&mut self, step: &crate::MatchStep) {
        self.steps += 1;
        for step in step.seats.iter().filter_map(crate::GameStep::as_agent_step) {
            self.spend += step.trace.spend;
            self.faults[step.step.seat] += u32::from(step.trace.fault.is_some());
        }
    }
}

impl Record for Match {
    const KIND: &'static str = "match";

    fn reference(&self) -> Ref {
        self.spec.reference.clone()
    }

    fn owner(&self) -> Option<Ref> {
        match self.spec.probed() {
            Some(_) => self.spec.parent.clone().map(Ref::from),
            None => self.spec.run.clone(),
        }
    }

    fn shelf(&self) -> Option<String> {
        self.spec.probed().is_none().then(|| self.spec.game.name.clone())
    }

    fn needs(&self) -> Vec<Ref> {
        let MatchSpec { game, seats, parent, .. } = &self.spec;
        let others = seats.iter().map(|seat| &seat.plays).chain(parent.as_ref().map(|parent| &parent.played));
        others.chain([game]).cloned().collect()
    }
}
