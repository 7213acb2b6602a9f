//! Choosing the matches to mine.

use crate::typed::{count, plain_name};
use crate::{AnalyzerFlags, Seated, Workbench, reference};
use anyhow::{Context, Result, bail};
use lab_analysis::matches_in;
use lab_data::{Dataset, Mining};
use lab_match::Match;
use lab_runs::Progress;
use lab_store::Among;
use serde::Deserialize;

/// Which decisions to mine.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MineFlags {
    /// The runs or matches to look in [default: every finished match]
    #[arg(value_name = "REF")]
    #[serde(default)]
    pub from: Vec<String>,
    /// The game, if the matches are of several
    #[arg(long)]
    pub game: Option<String>,
    /// Whose decisions: a player, or arena:NAME in an imported match [default: everybody's]
    #[arg(long)]
    pub player: Option<Seated>,
    /// The dataset's name [default: GAME-probes]
    #[arg(long)]
    pub name: Option<String>,
    /// Who flags a decision [default: drop; in holdem, rollout]
    #[arg(long)]
    pub analyzer: Option<String>,
    /// The least severity that is flagged [default: the analyzer's own, such as a drop of 0.15]
    #[arg(long)]
    pub threshold: Option<f64>,
    /// Keep only so many of each match, the worst first
    #[arg(long, value_name = "N")]
    pub per_match: Option<usize>,
    #[command(flatten)]
    #[serde(flatten)]
    options: AnalyzerFlags,
}

impl Workbench {
    /// Makes the next version of a dataset from the decisions that an analyzer flags.
    pub fn mine(&self, flags: &MineFlags, mut watch: impl FnMut(Progress)) -> Result<Dataset> {
        let lab = self.errand(flags.options.budget)?;
        let wanted = flags.game.as_deref().map(lab_games::find).transpose()?.map(|game| game.kind.info.reference());
        let player = flags.player.as_ref().map(|named| self.identify(named)).transpose()?.map(|seat| seat.player);
        let named = flags
            .from
            .iter()
            .map(|from| matches_in(&self.archive, &reference(from)?))
            .collect::<Result<Vec<_>>>()?
            .concat();
        let everything =
            flags.from.is_empty().then(|| self.store().oldest::<Match>(Among::Shelved)).into_iter().flatten();

        let (mut game, mut matches) = (wanted.clone(), Vec::new());
        for record in named.iter().map(|address| self.store().get(address)).chain(everything) {
            let Match { spec, is_finished, .. } = record?;
            let is_seated = player
                .as_ref()
                .is_none_or(|player| spec.seats.iter().any(|seat| [&seat.player, &seat.plays].contains(&player)));
            if is_finished
                && is_seated
                && spec.code().is_ok()
                && wanted.as_ref().is_none_or(|wanted| *wanted == spec.game)
            {
                if *game.get_or_insert_with(|| spec.game.clone()) != spec.game {
                    bail!("those matches are of several games; name one with --game");
                }
                matches.push((spec.lineup(), spec.reference));
            }
        }
        let game = game.filter(|_| !matches.is_empty()).with_context(|| match &player {
            Some(player) => format!("{player} has no such finished match. A changed file is another Version; FILE.toml~1 names the one before"),
            None => "there is no such finished match to mine; `lab experiment` plays some".into(),
        })?;
        matches.sort();
        let mining = Mining {
            name: plain_name(flags.name.as_deref().unwrap_or(&format!("{}-probes", game.name)))?,
            grader: flags.options.grader(&lab, flags.analyzer.as_deref(), &game, flags.threshold)?,
            per_match: flags.per_match.map(|most| count("per match", most, 100_000)).transpose()?,
            game,
            matches: matches.into_iter().map(|(_, address)| address).collect(),
            player,
        };
        mining.run(&lab, |done| watch(Progress { done, total: mining.matches.len() }))
    }
}
