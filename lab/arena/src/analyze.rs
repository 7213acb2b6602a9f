//! Running an analyzer on what has been played.

use crate::{Seated, Workbench, reference};
use anyhow::{Result, anyhow, ensure};
use engine::Ref;
use lab_analysis::{Analysis, Grader, Inquiry, Options, Target};
use lab_data::{Dataset, Split};
use lab_match::{MatchManager, PERSON, Place};
use serde::Deserialize;

/// The options of analyzers, each of which takes a few.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct AnalyzerFlags {
    /// The positions that Stockfish searches [default: 50000]
    #[arg(long, value_name = "N")]
    pub nodes: Option<u32>,
    /// How many times bots play a position out [default: 6]
    #[arg(long, value_name = "N")]
    pub rollouts: Option<u32>,
    /// The model that judges [default: the decider's own]
    #[arg(long, value_name = "ID")]
    pub model: Option<String>,
    /// The most that this may spend, in US dollars [default: 5]
    #[arg(long, value_name = "USD")]
    pub budget: Option<f64>,
}

/// What to analyze.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnalyzeFlags {
    /// Such as drop, engine_eval or timing; `lab list analyzers` has them all
    pub analyzer: String,
    /// A decision, a step, a match or a run. For checkpoint, a player
    #[arg(value_name = "REF")]
    #[serde(rename = "ref")]
    pub target: String,
    /// Only this seat's decisions, from 0
    #[arg(long, value_name = "N")]
    pub seat: Option<usize>,
    /// Only the worst so many, the worst first
    #[arg(long, value_name = "N")]
    pub worst: Option<usize>,
    /// For choice_distribution and agent_diff: who is asked
    #[arg(long)]
    pub player: Option<Seated>,
    /// For agent_diff: who else is asked, in place of the original answer
    #[arg(long, value_name = "PLAYER")]
    pub against: Option<Seated>,
    /// For choice_distribution: how many times [default: 5]
    #[arg(long, value_name = "N")]
    pub samples: Option<u32>,
    /// For checkpoint: the dataset
    #[arg(long)]
    pub dataset: Option<String>,
    /// For checkpoint: train, validation or test [default: validation]
    #[arg(long)]
    pub split: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    options: AnalyzerFlags,
}

impl AnalyzerFlags {
    fn options(&self, lab: &MatchManager) -> Result<Options> {
        let model = self.model.as_deref().map(|id| lab.account.models().catalog.resolve(id)).transpose()?;
        Ok(Options {
            nodes: self.nodes,
            rollouts: self.rollouts,
            model: model.map(|model| model.id),
            ..Options::default()
        })
    }

    pub(crate) fn grader(
        &self,
        lab: &MatchManager,
        analyzer: Option<&str>,
        game: &Ref,
        threshold: Option<f64>,
    ) -> Result<Grader> {
        Grader::new(analyzer.unwrap_or(Grader::usual(game)), self.options(lab)?, threshold)
    }
}

impl Workbench {
    /// Runs an analyzer on a record: in a match or a run, on each position or decision.
    pub fn analyze(&self, flags: &AnalyzeFlags) -> Result<Vec<Analysis>> {
        let lab = self.errand(flags.options.budget)?;
        let asked = |named: &Option<Seated>| named.as_ref().map(|named| self.askable(named)).transpose();
        let split: Split =
            serde_json::from_value(flags.split.as_deref().unwrap_or("validation").trim().to_lowercase().into())
                .map_err(|_| anyhow!("a split is train, validation or test"))?;
        let probes = |name: &String| {
            let dataset = Dataset::named(self.store(), name)?;
            anyhow::Ok((dataset.decisions(self.store(), split)?, Box::new(dataset.grader)))
        };
        let (player, against, dataset) =
            (asked(&flags.player)?, asked(&flags.against)?, flags.dataset.as_ref().map(probes).transpose()?);
        let inquiry = Inquiry::new(
            &flags.analyzer,
            Options { player, against, dataset, samples: flags.samples, ..flags.options.options(&lab)? },
        )?;
        let record = match inquiry.code()?.target() {
            Target::Version => self.askable(&flags.target.as_str().into())?,
            _ => reference(&flags.target)?,
        };
        let mut targets = inquiry.targets(&self.archive, &record)?;
        targets.retain(|target| {
            Place::try_from(target.clone())
                .ok()
                .and_then(|place| place.seat.zip(flags.seat))
                .is_none_or(|(own, wanted)| own == wanted)
        });
        let mut analyses = inquiry.run_all(&lab, targets, lab.parallel)?;
        if let Some(worst) = flags.worst {
            let severity = |analysis: &Analysis| analysis.finding.severity.unwrap_or(0.0);
            analyses.sort_by(|a, b| severity(b).total_cmp(&severity(a)));
            analyses.truncate(worst);
        }
        Ok(analyses)
    }

    /// A bot or a Version.
    fn askable(&self, named: &Seated) -> Result<Ref> {
        let plays = self.player(named)?.plays;
        ensure!(plays.kind != PERSON, "an analyzer cannot ask a person");
        Ok(plays)
    }
}
