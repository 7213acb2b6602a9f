//! The unit of change: from one Version to its child.

use anyhow::{Result, ensure};
use engine::Ref;
use lab_agent::{Agent, Edit, Rejection, Version};
use lab_runs::Models;
use lab_store::{Record, Store};
use serde::{Deserialize, Serialize};

/// Where a change came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reflection {
    /// The records that led to it. There is at least one.
    pub refs: Vec<Ref>,
    /// What was made of them.
    #[serde(default)]
    pub text: String,
}

/// A part of an agent, and the operations on it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "target", rename_all = "snake_case")]
pub enum Change {
    /// Edits in its learnable's grammar.
    Learnable {
        /// The edits.
        edits: Vec<Edit>,
    },
    /// Another model in a role.
    Binding {
        /// The role.
        role: String,
        /// The model's id.
        model: String,
    },
    /// Other code, with the same settings, lessons and models.
    Harness {
        /// The harness.
        harness: Ref,
    },
}

/// A change that somebody wants made.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proposal {
    /// The Version to change.
    pub parent: Ref,
    /// The change. In a Mutation, only what was applied.
    pub change: Change,
    /// Who wants it: an algorithm, a harness or a person.
    pub producer: Ref,
    /// Why.
    pub reflection: Reflection,
    /// The learning run or the match in which it arose.
    pub during: Option<Ref>,
}

/// A proposal, carried out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mutation {
    /// Its address.
    #[serde(rename = "ref")]
    pub reference: Ref,
    /// The Version that it made. That is the parent, if it changed nothing.
    pub child: Ref,
    /// What was done, and why.
    #[serde(flatten)]
    pub proposal: Proposal,
    /// The edits that the grammar did not allow.
    pub rejected: Vec<Rejection>,
}

impl Record for Mutation {
    const KIND: &'static str = "mutation";

    fn reference(&self) -> Ref {
        self.reference.clone()
    }

    fn owner(&self) -> Option<Ref> {
        self.proposal.during.clone()
    }

    fn needs(&self) -> Vec<Ref> {
        [&self.proposal.parent, &self.child].into_iter().chain(&self.proposal.reflection.refs).cloned().collect()
    }
}

impl Proposal {
    /// Makes the child, and stores it with the Mutation. Doing so again stores nothing new.
    pub fn apply(self, store: &Store, models: &Models) -> Result<Mutation> {
        let (mutation, child) = self.work_out(store, models)?;
        store.add(&child)?;
        store.add(&mutation).map(|_| mutation)
    }

    /// The Mutation and the child that applying it would store.
    pub fn work_out(mut self, store: &Store, models: &Models) -> Result<(Mutation, Version)> {
        ensure!(!self.reflection.refs.is_empty(), "a change must name the records that it came from");
        let (mut agent, mut rejected) = (store.get::<Version>(&self.parent)?.agent, Vec::new());
        match &mut self.change {
            Change::Learnable { edits } => {
                let edited = agent.learning()?.grammar().apply(&mut agent.lessons, std::mem::take(edits));
                (*edits, rejected) = (edited.applied, edited.rejected);
            }
            Change::Binding { role, model } => agent.bind(role, model, models)?,
            Change::Harness { harness } => agent = moved(agent, harness, models)?,
        }
        let child = Version::from(agent);
        let reference = Ref::named(Mutation::KIND, &lab_runs::id_of(&(&self, &rejected)));
        Ok((Mutation { reference, child: child.reference.clone(), proposal: self, rejected }, child))
    }
}

fn moved(agent: Agent, harness: &Ref, models: &Models) -> Result<Agent> {
    let Agent { settings, learnable, lessons, models: bound, access, .. } = agent;
    let mut moved = Agent { settings, lessons, access, ..Agent::bare(harness)? };
    ensure!(
        moved.lessons.is_empty() || moved.learnable == learnable,
        "{harness} cannot read the lessons of a {}",
        learnable.name
    );
    moved.settings_given().iter().try_for_each(|setting| moved.check_setting(setting))?;
    bound.iter().try_for_each(|(role, model)| moved.bind(role, model, models))?;
    Ok(moved)
}
