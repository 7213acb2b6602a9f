//! A learning run or a Lab comparison, from its file to the Players that it publishes.

use crate::typed::{count, plain_name};
use crate::work::{Plan, Tracker};
use crate::{RunFlags, Seated, Work, Workbench};
use anyhow::{Result, ensure};
use engine::Ref;
use lab_agent::Version;
use lab_data::Dataset;
use lab_files::{Source, Spanned};
use lab_learning::{ALGORITHMS, Lab, Row, reflector_of};
use lab_match::SeatSpec;
use lab_runs::{Budget, Kind, Progress};
use lab_store::Record;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<Spanned<String>>,
    intent: Option<String>,
    start: Spanned<Seated>,
    dataset: Spanned<String>,
    algorithms: Option<Spanned<Vec<String>>>,
    #[serde(default)]
    controls: bool,
    reflector: Option<Spanned<String>>,
    steps: Option<Spanned<usize>>,
    batch: Option<Spanned<usize>>,
    validation: Option<Spanned<usize>>,
    test: Option<Spanned<usize>>,
    seed: Option<u64>,
    parallel: Option<Spanned<usize>>,
    budget: Option<Spanned<Budget>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Learn {
    /// The name of the Player that it may publish.
    name: String,
    game: Ref,
    start: SeatSpec,
    lab: Lab,
}

/// What learning has come to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Learnt {
    /// The Version that it started from.
    pub start: Ref,
    /// One for each algorithm and control.
    pub rows: Vec<Row>,
    /// The new Player of each algorithm whose Version was shown to be better than the start.
    pub published: BTreeMap<String, Ref>,
}

impl Workbench {
    /// Begins the learning that a file describes. Every mistake in it is found before anything is spent.
    pub fn learn(&self, source: &Source, flags: &RunFlags) -> Result<Work> {
        let (file, models): (File, _) = (source.parse()?, self.models()?);
        let (start, agent) = source.check(&file.start, |named| {
            let seat = self.player_in(source.folder(), named)?;
            ensure!(seat.plays.kind == Version::KIND, "only an agent can learn, and {} is not one", seat.name);
            Ok((
                SeatSpec { name: seat.name, ..seat.plays.clone().into() },
                self.store().get::<Version>(&seat.plays)?.agent,
            ))
        })?;
        let dataset = source.check(&file.dataset, |name| {
            Dataset::named(self.store(), name).and_then(|dataset| Lab::check(&dataset).map(|()| dataset))
        })?;
        let reflector = match &file.reflector {
            Some(id) => source.check(id, |id| models.ready(id))?,
            None => source.check(&file.start, |_| reflector_of(&agent, &models))?,
        };
        let number = |name, given, usual| {
            anyhow::Ok(source.check_given(given, |&given| count(name, given, 10_000))?.unwrap_or(usual))
        };
        let lab = Lab {
            start: start.plays.clone(),
            dataset: dataset.reference,
            algorithms: source
                .check_given(&file.algorithms, |names| algorithms(names))?
                .map_or_else(|| algorithms(&["reflect".into()]), Ok)?,
            controls: file.controls,
            reflector: reflector.id,
            steps: number("steps", &file.steps, 6)?,
            batch: number("batch", &file.batch, 6)?,
            validation: number("validation", &file.validation, 40)?,
            test: number("test", &file.test, 100)?,
        };
        let name = source.check_given(&file.name, |name| plain_name(name))?;
        let name = name.or_else(|| plain_name(&format!("{}-learnt", start.name)).ok()).unwrap_or("learnt".into());
        let flags = flags.or(source, file.intent, &file.budget, file.seed, &file.parallel)?;
        self.begin(&Learn { name, game: dataset.game, start, lab }, &flags)
    }
}

fn algorithms(names: &[String]) -> Result<Vec<Ref>> {
    let found: Vec<Ref> = names.iter().map(|name| Ok(ALGORITHMS.find(name)?.0.clone())).collect::<Result<_>>()?;
    ensure!(
        !found.is_empty() && (1..found.len()).all(|index| !found[..index].contains(&found[index])),
        "name one or more algorithms, each once"
    );
    Ok(found)
}

impl Plan for Learn {
    fn kind(&self) -> Kind {
        if self.lab.controls || self.lab.algorithms.len() > 1 { Kind::Lab } else { Kind::Learning }
    }

    fn title(&self) -> String {
        format!("{} learns from {}", self.start.name, self.lab.dataset)
    }

    fn game(&self) -> Ref {
        self.game.clone()
    }

    fn seats(&self) -> Vec<SeatSpec> {
        vec![self.start.clone()]
    }

    fn inputs(&self) -> Vec<Ref> {
        vec![self.lab.dataset.clone()]
    }

    fn carry_out(&self, tracker: &mut Tracker) -> Result<()> {
        self.tell(tracker, &[], BTreeMap::new())?;
        let rows = self.lab.run(tracker.lab, tracker.seed, |rows| self.tell(tracker, rows, BTreeMap::new()))?;
        let mut published = BTreeMap::new();
        for row in rows.iter().filter(|row| row.held_out.as_ref().is_some_and(|held_out| held_out.is_better)) {
            let Some(learning) = row.learning.as_ref().filter(|_| !row.is_control) else { continue };
            published.insert(row.name.clone(), tracker.bench.publish(&self.name, &row.best, learning)?);
        }
        self.tell(tracker, &rows, published)
    }
}

impl Learn {
    fn tell(&self, tracker: &mut Tracker, rows: &[Row], published: BTreeMap<String, Ref>) -> Result<()> {
        let done = rows.iter().map(|row| row.curve.len().saturating_sub(1) + usize::from(row.held_out.is_some())).sum();
        let sentence = |row: &Row| {
            let Some(held_out) = &row.held_out else {
                return format!(
                    "{} solves {:.0}% of the validation probes.",
                    row.name,
                    row.curve.last().unwrap_or(&0.0) * 100.0
                );
            };
            let end = published
                .get(&row.name)
                .map_or("not shown to be better".into(), |player| format!("published as {player}"));
            let [from, to] = [held_out.start.mean, held_out.best.mean].map(|rate| rate * 100.0);
            format!("{} went from {from:.0}% to {to:.0}% of {} held-out probes: {end}.", row.name, held_out.probes)
        };
        let headline = rows.iter().filter(|row| !row.is_control).map(sentence).collect::<Vec<_>>().join(" ");
        tracker.tell(
            Progress { done, total: self.lab.length() },
            headline,
            &Learnt { start: self.lab.start.clone(), rows: rows.into(), published },
        )
    }
}
