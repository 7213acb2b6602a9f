//! Any record by its Ref, to take away.

use crate::{Workbench, reference};
use anyhow::{Result, ensure};
use engine::{Ref, Viewer};
use lab_agent::{Bot, Version};
use lab_data::Dataset;
use lab_match::{Match, Place};
use lab_store::Record;
use serde::Deserialize;
use serde_json::json;
use std::io::Write;

/// The kinds of Ref that this build answers for, and not the store.
const CODE: [&str; 9] = ["game", "harness", "analyzer", "learnable", "algorithm", "tool", "model", "pool", Bot::KIND];

/// What to export.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExportFlags {
    /// Any record. For a skill, any agent
    #[arg(value_name = "REF")]
    #[serde(rename = "ref")]
    pub record: String,
    /// The form to write
    #[arg(long, value_enum, ignore_case = true, default_value = "jsonl")]
    #[serde(default)]
    pub format: ExportFormat,
}

/// The forms of an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, clap::ValueEnum, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    /// JSON Lines, ending with the Refs that it holds and the Refs that it needs
    #[default]
    Jsonl,
    /// A chess match
    Pgn,
    /// A finished match in the arena's format
    Replay,
    /// An agent's lessons, as a coding agent's SKILL.md
    Skill,
}

impl Workbench {
    /// Writes a record out.
    pub fn export(&self, flags: &ExportFlags, mut out: impl Write) -> Result<()> {
        let text = match flags.format {
            ExportFormat::Skill => {
                lab_agent::skill(&self.store().get::<Version>(&self.identify(&flags.record.as_str().into())?.plays)?)?
            }
            ExportFormat::Replay => serde_json::to_string(&self.archive.replay(&reference(&flags.record)?)?)? + "\n",
            ExportFormat::Pgn => self.pgn(&reference(&flags.record)?)?,
            ExportFormat::Jsonl => {
                let address = reference(&flags.record)?;
                if CODE.contains(&&*address.kind) {
                    let record = self.show(&flags.record)?;
                    let address = record.get("ref").cloned().unwrap_or(json!(address));
                    let last = json!({"contains": [address], "needs": []});
                    return Ok(writeln!(out, "{}\n{last}", json!({"ref": address, "record": record}))?);
                }
                let pinned = (address.kind == Dataset::KIND)
                    .then(|| Dataset::named(self.store(), &address.to_string()))
                    .transpose()?;
                return lab_data::export(&self.archive, &pinned.map_or(address, |dataset| dataset.reference), out);
            }
        };
        Ok(out.write_all(text.as_bytes())?)
    }

    fn pgn(&self, record: &Ref) -> Result<String> {
        let game = |address: &Ref| {
            let played = self.archive.load(address)?;
            let Match { spec, started, outcome, .. } = &played.record;
            ensure!(spec.game.name == "chess", "PGN is for chess, and {address} is {}", spec.game.name);
            let scene =
                self.archive.position(&Place::position(address, played.end()))?.runner().frame(Viewer::All).scene;
            let (event, date) = (address.to_string(), started.strftime("%Y.%m.%d").to_string());
            let tags =
                [("Event", &*event), ("Date", &date), ("White", &spec.seats[0].name), ("Black", &spec.seats[1].name)];
            Ok(lab_games::chess::pgn(&scene, &tags, outcome.as_ref()))
        };
        Ok(lab_analysis::matches_in(&self.archive, record)?.iter().map(game).collect::<Result<Vec<_>>>()?.join("\n"))
    }
}
