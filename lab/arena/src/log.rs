//! Reading the experiment log, and writing notes into it.

use crate::{Workbench, reference};
use anyhow::Result;
use lab_runs::Run;
use lab_store::Among;
use serde::Deserialize;

/// What to write into the log about a run.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoteFlags {
    /// The run
    #[arg(value_name = "RUN")]
    #[serde(rename = "ref")]
    pub run: String,
    /// Its hypothesis
    #[arg(long, value_name = "TEXT")]
    pub intent: Option<String>,
    /// What it showed
    #[arg(long, value_name = "TEXT", required_unless_present = "intent")]
    pub learnings: Option<String>,
}

impl Workbench {
    /// The newest runs, newest first.
    pub fn log(&self, most: usize) -> Result<Vec<Run>> {
        self.store().newest::<Run>(Among::All).take(most).map(|run| run?.refreshed(self.store())).collect()
    }

    /// Writes a run's intent or its learnings.
    pub fn note(&self, flags: &NoteFlags) -> Result<Run> {
        let write = |run: &mut Run| {
            for (field, text) in [(&mut run.intent, &flags.intent), (&mut run.learnings, &flags.learnings)] {
                text.iter().for_each(|text| *field = text.trim().replace("\r\n", "\n"));
            }
        };
        self.store().update(&reference(&flags.run)?, write)?.refreshed(self.store())
    }
}
