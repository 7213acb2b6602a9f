//! What an analyzer must define, and the list of them.

use crate::{Options, chances, opinions, probing, records};
use anyhow::Result;
use engine::{Ref, Registry};
use lab_match::MatchManager;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::sync::LazyLock;

/// Every analyzer. A change to what one finds makes a new version of it, since its findings are kept.
pub static ANALYZERS: LazyLock<Registry<&'static dyn Analyzer>> = LazyLock::new(|| {
    let entry = |name, code: &'static dyn Analyzer| (Ref::pinned("analyzer", name, "1"), code);
    Registry::from_iter([
        entry("engine_eval", &chances::EngineEval),
        entry("drop", &chances::ChanceDrop),
        entry("rollout", &chances::Rollout),
        entry("choice_distribution", &probing::ChoiceDistribution),
        entry("agent_diff", &probing::AgentDiff),
        entry("judge", &opinions::Judge),
        entry("mistake_kind", &opinions::MistakeKind),
        entry("checkpoint", &probing::Checkpoint),
        entry("outcome", &records::MatchOutcome),
        entry("timing", &records::Timing),
        entry("playbook_credit", &records::PlaybookCredit),
    ])
});

/// What an analyzer judges.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    /// `match:…/step/41`
    Position,
    /// `match:…/step/41/seat/1`
    Decision,
    /// A finished match, or one decision.
    MatchOrDecision,
    /// `version:…`
    Version,
}

/// A judge of one kind of target.
pub trait Analyzer: Sync {
    /// What it finds, in a few words.
    fn about(&self) -> &'static str;

    /// What it judges.
    fn target(&self) -> Target;

    /// The names of the options that it takes.
    fn options(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether it knows more than a seat may.
    fn is_oracle(&self) -> bool {
        false
    }

    /// Whether an access policy may name it.
    fn is_for_play(&self) -> bool {
        true
    }

    /// Whether it judges only what was played to an end, which a probe is not.
    fn needs_outcome(&self) -> bool {
        false
    }

    /// The severity from which a decision is a mistake, unless another is asked for. None if it gives no severity.
    fn threshold(&self) -> Option<f64> {
        None
    }

    /// Judges one target of its kind.
    fn analyze(&self, lab: &MatchManager, target: &Ref, options: &Options) -> Result<Finding>;
}

/// What an analyzer found.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    /// Its figures, which differ from analyzer to analyzer.
    pub value: Value,
    /// For a decision: how bad it was. Mining and grading go by this.
    pub severity: Option<f64>,
    /// The same in words, which is the feedback that a learner reads.
    pub note: String,
}

/// A finding, with who found it and of what.
#[derive(Clone, Debug, Serialize)]
pub struct Analysis {
    /// The analyzer.
    pub analyzer: Ref,
    /// What it judged.
    pub target: Ref,
    /// What it found.
    #[serde(flatten)]
    pub finding: Finding,
}
