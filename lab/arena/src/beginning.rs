//! Entering a run in the log, or finding it there again.

use crate::fixture::is_online;
use crate::typed::count;
use crate::work::Plan;
use crate::workbench::CALLS_AT_ONCE;
use crate::{Work, Workbench, reference};
use anyhow::{Context, Result, ensure};
use engine::Ref;
use jiff::Timestamp;
use lab_agent::{Bot, Version};
use lab_files::{Source, Spanned};
use lab_match::SeatSpec;
use lab_runs::{Budget, Progress, Run, Status};
use lab_store::{Among, Claim, Record, Spend};
use serde::Deserialize;
use serde_json::{Value, json};

const MOST_AT_ONCE: usize = 256;

/// What every run may be told. Each takes the place of what its file says.
#[derive(Clone, Debug, Default, clap::Args, Deserialize)]
#[serde(default)]
pub struct RunFlags {
    /// The hypothesis, for the log
    #[arg(long, value_name = "TEXT")]
    pub intent: Option<String>,
    /// The most that the run may spend, in US dollars [default: 5]
    #[arg(long, value_name = "USD")]
    pub budget: Option<f64>,
    /// The most calls that it may make to models and commands
    #[arg(long, value_name = "N")]
    pub max_calls: Option<u32>,
    /// Makes it repeatable [default: a new one, which the log keeps]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many matches or probes to play at once [default: the cores for bots, 4 for agents]
    #[arg(long, value_name = "N")]
    pub parallel: Option<usize>,
    /// Start anew, even if the same run was left unfinished
    #[arg(long)]
    pub fresh: bool,
}

/// A run to go on with.
#[derive(Clone, Debug, clap::Args, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResumeFlags {
    /// Its Ref, from `lab log`
    #[arg(value_name = "RUN")]
    #[serde(rename = "ref")]
    pub run: String,
    /// A new budget, in US dollars, which counts what is already spent
    #[arg(long, value_name = "USD")]
    pub budget: Option<f64>,
    /// A new budget in calls
    #[arg(long, value_name = "N")]
    pub max_calls: Option<u32>,
}

impl RunFlags {
    /// These flags, with what a file says in place of those that were left out.
    pub(crate) fn or(
        &self,
        source: &Source,
        intent: Option<String>,
        budget: &Option<Spanned<Budget>>,
        seed: Option<u64>,
        parallel: &Option<Spanned<usize>>,
    ) -> Result<Self> {
        let parallel = source.check_given(parallel, |&parallel| count("parallel", parallel, MOST_AT_ONCE))?;
        let budget = source.check_given(budget, |budget| budget.checked())?;
        Ok(Self {
            intent: self.intent.clone().or(intent),
            budget: self.budget.or(budget.map(|budget| budget.usd)),
            max_calls: self.max_calls.or(budget.and_then(|budget| budget.calls)),
            seed: self.seed.or(seed),
            parallel: self.parallel.or(parallel),
            fresh: self.fresh,
        })
    }
}

impl Workbench {
    /// Enters a run in the log. If the same run was left unfinished, it is that run.
    pub(crate) fn begin(&self, plan: &impl Plan, flags: &RunFlags) -> Result<Work> {
        let (seats, written) = (plan.seats(), json!(plan));
        let parallel = match flags.parallel {
            _ if seats.iter().any(is_online) => 1,
            Some(parallel) => count("parallel", parallel, MOST_AT_ONCE)?,
            None if seats.iter().all(|seat| seat.plays.kind == Bot::KIND) => judge::cores(),
            None => CALLS_AT_ONCE,
        };
        let fingerprint = lab_runs::id_of(&(
            without_versions_of_online_players(written.clone()),
            flags.seed.map(|seed| seed.to_string()),
        ));
        let last = self.store().newest::<Run>(Among::Shelf(&fingerprint)).next().transpose()?;
        if let Some(last) = last.filter(|last| last.status != Status::Finished && !flags.fresh) {
            if let Some(claim) = self.store().claim(&last.reference)? {
                return self.take_up(Run { parallel, ..last }, claim, flags);
            }
            let is_free = seats.iter().all(|seat| seat.plays.kind != Version::KIND);
            ensure!(
                is_free,
                "{} is doing the same now; --fresh starts another, with a budget of its own",
                last.reference
            );
        }
        let run = Run {
            reference: Ref::named(Run::KIND, &lab_runs::new_id()),
            kind: plan.kind(),
            title: plan.title(),
            game: plan.game(),
            interface: self.interface,
            status: Status::Running,
            why: None,
            progress: Progress::default(),
            budget: Budget::default(),
            spend: Spend::default(),
            headline: String::new(),
            intent: String::new(),
            learnings: String::new(),
            started: Timestamp::now(),
            ended: None,
            seed: flags.seed.unwrap_or_else(|| u32::from_le_bytes(protocol::keys::random()).into()),
            parallel,
            needs: seats.into_iter().map(|seat| seat.plays).chain(plan.inputs()).collect(),
            plan: written,
            fingerprint,
            result: Value::Null,
        };
        let claim = self.store().claim(&run.reference)?.context("a new run is taken")?;
        self.take_up(run, claim, flags)
    }

    /// Goes on with a run that was stopped, failed or killed.
    pub fn resume(&self, flags: &ResumeFlags) -> Result<Work> {
        let address = self.store().get::<Run>(&reference(&flags.run)?)?.reference;
        let claim = self.store().claim(&address)?.with_context(|| format!("{address} is running"))?;
        let run: Run = self.store().get(&address)?;
        ensure!(run.status != Status::Finished, "{address} is finished");
        self.take_up(run, claim, &RunFlags { budget: flags.budget, max_calls: flags.max_calls, ..RunFlags::default() })
    }

    fn take_up(&self, mut run: Run, claim: Claim, flags: &RunFlags) -> Result<Work> {
        run.budget =
            Budget { usd: flags.budget.unwrap_or(run.budget.usd), calls: flags.max_calls.or(run.budget.calls) };
        run.intent = flags.intent.as_deref().map_or(run.intent, |intent| intent.trim().into());
        (run.status, run.why, run.ended) = (Status::Running, None, None);
        let lab = self.underway.admit(self.manager(Some(run.reference.clone()), run.budget, run.parallel)?)?;
        self.store().put(&run)?;
        Ok(Work { bench: self.clone(), run, lab, _claim: claim })
    }
}

/// Such a Player is the same one whatever it has learnt since.
fn without_versions_of_online_players(mut plan: Value) -> Value {
    if serde_json::from_value(plan.clone()).is_ok_and(|seat: SeatSpec| is_online(&seat)) {
        return plan["player"].take();
    }
    match plan {
        Value::Array(parts) => parts.into_iter().map(without_versions_of_online_players).collect(),
        Value::Object(parts) => {
            parts.into_iter().map(|(name, part)| (name, without_versions_of_online_players(part))).collect()
        }
        other => other,
    }
}
