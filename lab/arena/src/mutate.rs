//! A change that a person makes to an agent, recorded like any other.

use crate::typed::{plain_name, reference};
use crate::{Seated, Workbench};
use anyhow::{Context, Result, bail, ensure};
use engine::Ref;
use lab_agent::{ACTOR, Edit, HARNESSES, Version};
use lab_learning::{Change, Mutation, Proposal, Reflection};
use lab_match::PERSON;
use lab_store::Record;
use serde::Deserialize;

/// The edits beyond a Mutation's few are recorded too, as rejected.
const MOST_EDITS: usize = 100;

/// One change: to the lessons, to a model, or to the harness.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MutateFlags {
    /// The agent to start from
    pub player: Seated,
    /// A lesson to add
    #[arg(long, value_name = "TEXT")]
    #[serde(default)]
    pub add: Vec<String>,
    /// A new wording for a lesson
    #[arg(long, value_name = "ID=TEXT")]
    #[serde(default)]
    pub update: Vec<String>,
    /// A lesson to delete
    #[arg(long, value_name = "ID")]
    #[serde(default)]
    pub delete: Vec<String>,
    /// In a memory: the words of a state that call those lessons to mind
    #[arg(long, value_name = "WORDS")]
    pub when: Option<String>,
    /// Another model
    #[arg(long, value_name = "ID")]
    pub model: Option<String>,
    /// The role that it takes [default: actor]
    #[arg(long, requires = "model")]
    pub role: Option<String>,
    /// Another harness
    #[arg(long)]
    pub harness: Option<String>,
    /// A record that led to the change [default: the agent itself]
    #[arg(long, value_name = "REF")]
    #[serde(default)]
    pub because: Vec<String>,
    /// The reason, in words
    #[arg(long, value_name = "TEXT")]
    pub why: Option<String>,
    /// Publish the new Version as a Player of this name
    #[arg(long)]
    pub name: Option<String>,
}

impl MutateFlags {
    fn change(&self) -> Result<Change> {
        let update = |written: &String| {
            let (id, text) = written.split_once('=').context("an update is written ID=TEXT")?;
            Ok(Edit::Update { id: id.trim().into(), text: text.into(), when: self.when.clone() })
        };
        let deletions = self.delete.iter().map(|id| Ok(Edit::Delete { id: id.trim().into() }));
        let additions = self.add.iter().map(|text| Ok(Edit::Add { text: text.clone(), when: self.when.clone() }));
        let edits = deletions.chain(self.update.iter().map(update)).chain(additions).collect::<Result<Vec<_>>>()?;
        ensure!(edits.len() <= MOST_EDITS, "that is {} edits, and one Mutation makes only a few", edits.len());
        Ok(match (edits.is_empty(), &self.model, &self.harness) {
            (false, None, None) => Change::Learnable { edits },
            (true, Some(model), None) => {
                Change::Binding { role: self.role.as_deref().unwrap_or(ACTOR).into(), model: model.clone() }
            }
            (true, None, Some(harness)) => Change::Harness { harness: HARNESSES.find(harness)?.0.clone() },
            _ => bail!("a Mutation changes one thing: the lessons, a model or the harness"),
        })
    }
}

impl Workbench {
    /// Makes a child Version. Returns the Mutation, and the Player if one was asked for.
    pub fn mutate(&self, flags: &MutateFlags) -> Result<(Mutation, Option<Ref>)> {
        let (parent, name) = (self.player(&flags.player)?.plays, flags.name.as_deref().map(plain_name).transpose()?);
        ensure!(parent.kind == Version::KIND, "only an agent can be changed, and {parent} is not one");
        let refs =
            flags.because.iter().map(|typed| self.show(typed).and(reference(typed))).collect::<Result<Vec<_>>>()?;
        let reflection = Reflection {
            refs: if refs.is_empty() { vec![parent.clone()] } else { refs },
            text: flags.why.clone().unwrap_or_default(),
        };
        let proposal = Proposal {
            parent,
            change: flags.change()?,
            producer: Ref::named(PERSON, "owner"),
            reflection,
            during: None,
        };
        let models = self.models()?;
        let (trial, _) = proposal.clone().work_out(self.store(), &models)?;
        let reasons: Vec<&str> = trial.rejected.iter().map(|rejection| rejection.reason.as_str()).collect();
        ensure!(trial.child != proposal.parent, "that changes nothing. {}", reasons.join("; "));
        let mutation = proposal.apply(self.store(), &models)?;
        let player = name.map(|name| self.publish(&name, &mutation.child, &mutation.reference)).transpose()?;
        Ok((mutation, player))
    }
}
