//! Asking one past decision of another player.

use crate::{AnalyzerFlags, Seated, Workbench, reference};
use anyhow::{Result, ensure};
use lab_agent::Action;
use lab_analysis::Grade;
use lab_match::{PERSON, Place};
use serde::{Deserialize, Serialize};

/// A decision to ask again.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProbeFlags {
    /// The decision, such as match:ID/step/41/seat/1
    #[arg(value_name = "REF")]
    #[serde(rename = "ref")]
    pub decision: String,
    /// Who is asked
    #[arg(long)]
    pub player: Seated,
    /// Who grades both answers [default: drop; in holdem, rollout]
    #[arg(long)]
    pub analyzer: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    options: AnalyzerFlags,
}

/// A decision, and the same decision asked again.
#[derive(Serialize)]
pub struct Probe {
    /// As it was made.
    pub original: Graded,
    /// As the other player makes it.
    pub probe: Graded,
}

/// One answer, with its grade.
#[derive(Serialize)]
pub struct Graded {
    /// The decision's address.
    #[serde(rename = "ref")]
    pub decision: Place,
    /// Who answered.
    pub player: String,
    /// The orders.
    pub orders: Vec<Action>,
    /// An agent's reasons.
    pub reasoning: Option<String>,
    /// The grade.
    pub grade: Grade,
}

impl Workbench {
    /// Asks a past decision of another player, afresh, and grades both answers alike.
    pub fn probe(&self, flags: &ProbeFlags) -> Result<Probe> {
        let (lab, place) = (self.errand(flags.options.budget)?, Place::try_from(reference(&flags.decision)?)?);
        let game = &self.archive.load(&place.played)?.record.spec.game;
        let grader = flags.options.grader(&lab, flags.analyzer.as_deref(), game, None)?;
        grader.check_probes()?;
        let graded = |decision: &Place| {
            let played = self.archive.load(&decision.played)?;
            let (decision, turn) = played.decision(decision)?;
            let (player, reasoning) =
                (played.record.spec.seats[turn.seat].name.clone(), turn.reasoning().map(String::from));
            anyhow::Ok(Graded {
                grade: grader.grade(&lab, &decision)?,
                decision,
                player,
                orders: turn.orders.clone(),
                reasoning,
            })
        };
        let player = self.player(&flags.player)?;
        ensure!(player.plays.kind != PERSON, "a person plays on from a fork, not from a probe");
        let original = graded(&place)?;
        Ok(Probe {
            original,
            probe: graded(&lab.probe(&place, &player, u64::from_le_bytes(protocol::keys::random()))?)?,
        })
    }
}
