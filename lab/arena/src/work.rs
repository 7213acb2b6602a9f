//! Carrying a run out, and keeping the log up to date with it.

use crate::compare::Compare;
use crate::entry::Entry;
use crate::learn::Learn;
use crate::single::Single;
use crate::{Experiment, Workbench};
use anyhow::{Context, Result};
use engine::Ref;
use jiff::Timestamp;
use lab_match::{MatchManager, SeatSpec};
use lab_runs::{Halt, Kind, Progress, Run, Status};
use lab_store::Claim;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;
use std::time::{Duration, Instant};

const REPORT_EVERY: Duration = Duration::from_millis(200);

/// What a run is to do.
pub(crate) trait Plan: Serialize {
    fn kind(&self) -> Kind;
    fn title(&self) -> String;
    fn game(&self) -> Ref;
    /// Everyone who will be asked anything.
    fn seats(&self) -> Vec<SeatSpec>;
    /// The other records that it works from.
    fn inputs(&self) -> Vec<Ref> {
        Vec::new()
    }
    /// Does all of it that is not yet done, and tells the tracker how it ends, however it ends.
    fn carry_out(&self, tracker: &mut Tracker) -> Result<()>;
}

/// A run that this process may work on.
pub struct Work {
    pub(crate) bench: Workbench,
    pub(crate) run: Run,
    pub(crate) lab: Arc<MatchManager>,
    pub(crate) _claim: Claim,
}

/// A plan's view of its run.
pub(crate) struct Tracker<'a> {
    pub bench: &'a Workbench,
    pub lab: &'a MatchManager,
    pub seed: u64,
    run: &'a Ref,
    watch: &'a mut dyn FnMut(&Run),
    told: Instant,
}

impl Tracker<'_> {
    /// Whether it is time for news. Bots finish matches faster than anyone reads.
    pub fn is_due(&self) -> bool {
        self.told.elapsed() >= REPORT_EVERY
    }

    pub fn tell(&mut self, progress: Progress, headline: String, result: &impl Serialize) -> Result<()> {
        let (result, spend) = (json!(result), self.bench.store().spend(self.run)?);
        let change =
            |run: &mut Run| (run.progress, run.headline, run.result, run.spend) = (progress, headline, result, spend);
        (self.watch)(&self.bench.store().update(self.run, change)?);
        self.told = Instant::now();
        Ok(())
    }
}

impl Work {
    /// The run, as it was taken up.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Works until the run finishes, stops or fails, and returns it as the log then has it. `watch` sees its progress.
    pub fn carry_out(self, watch: impl FnMut(&Run)) -> Result<Run> {
        let (kind, plan) = (self.run.kind, self.run.plan.clone());
        self.track(watch, |tracker| match kind {
            Kind::Match => Single::deserialize(&plan)?.carry_out(tracker),
            Kind::Compare => Compare::deserialize(&plan)?.carry_out(tracker),
            Kind::Experiment => Experiment::deserialize(&plan)?.carry_out(tracker),
            Kind::Learning | Kind::Lab => Learn::deserialize(&plan)?.carry_out(tracker),
            Kind::Entry => Entry::deserialize(&plan)?.carry_out(tracker),
        })
    }

    pub(crate) fn track(
        self,
        mut watch: impl FnMut(&Run),
        work: impl FnOnce(&mut Tracker) -> Result<()>,
    ) -> Result<Run> {
        let Self { bench, run, lab, _claim } = &self;
        let mut tracker =
            Tracker { bench, lab, seed: run.seed, run: &run.reference, watch: &mut watch, told: Instant::now() };
        let (status, why) = match work(&mut tracker) {
            Ok(()) => (Status::Finished, None),
            Err(error) => match error.downcast_ref() {
                Some(Halt::Closed) => (Status::Stopped, Some("stopped on request".into())),
                Some(halt) => (Status::Stopped, Some(halt.to_string())),
                None => (Status::Failed, Some(format!("{error:#}"))),
            },
        };
        let spend = bench.store().spend(&run.reference)?;
        let end =
            |run: &mut Run| (run.status, run.why, run.spend, run.ended) = (status, why, spend, Some(Timestamp::now()));
        bench.store().update(&run.reference, end).with_context(|| {
            let (folder, address) = (bench.store().folder().display(), &run.reference);
            format!("cannot write to the lab in {folder}. Once that is mended, `lab resume {address}` goes on")
        })
    }
}
