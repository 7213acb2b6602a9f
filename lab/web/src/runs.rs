//! Runs: begun at once, carried out on a thread, and read back from the log.

use crate::exchange::{answer, query};
use crate::records::Named;
use crate::refusal::Refusal;
use crate::veil;
use crate::visit::Lab;
use actix_web::{HttpRequest, HttpResponse};
use anyhow::{Result, bail, ensure};
use engine::Ref;
use lab_arena::{ForkFlags, NoteFlags, ResumeFlags, RunFlags, Work, reference};
use lab_files::Source;
use lab_runs::{Run, Status};
use serde::Deserialize;
use serde_json::Value;
use std::path::PathBuf;

/// An experiment or a learning run, in one of three forms.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileFlags {
    toml: Option<String>,
    path: Option<PathBuf>,
    settings: Option<Value>,
    #[serde(flatten)]
    run: RunFlags,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RunQuery {
    #[serde(rename = "ref")]
    run: String,
    /// The most seconds to wait for its end.
    #[serde(default)]
    wait: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LogQuery {
    last: Option<usize>,
    /// Leaves out each run's plan and result, which are most of its size.
    #[serde(default)]
    brief: bool,
}

impl FileFlags {
    fn source(&self, name: &str) -> Result<Source> {
        match (&self.toml, &self.path, &self.settings) {
            (Some(text), None, None) => Ok(Source::new(name, text)),
            (None, Some(path), None) => Source::read(path),
            (None, None, Some(settings)) => Source::of(name, settings),
            _ => bail!("give exactly one of toml (a file's text), path (its name) and settings (the same as JSON)"),
        }
    }
}

pub fn start(work: Work) -> Result<Value> {
    let shown = veil::run(work.run());
    std::thread::Builder::new().name(work.run().reference.to_string()).spawn(move || {
        if let Err(error) = work.carry_out(|_| {}) {
            eprintln!("{error:#}");
        }
    })?;
    Ok(shown)
}

pub fn experiment(lab: &Lab, flags: FileFlags) -> Result<Value> {
    start(lab.bench.experiment(&flags.source("experiment")?, &flags.run)?)
}

pub fn learn(lab: &Lab, flags: FileFlags) -> Result<Value> {
    start(lab.bench.learn(&flags.source("learning")?, &flags.run)?)
}

pub fn fork(lab: &Lab, flags: ForkFlags) -> Result<Value> {
    veil::check(&lab.bench, &flags.from)?;
    start(lab.with_people().fork(&flags)?)
}

pub fn resume(lab: &Lab, flags: ResumeFlags) -> Result<Value> {
    start(lab.with_people().resume(&flags)?)
}

/// Asks a run to stop, which it does once its calls in flight are recorded.
pub fn stop(lab: &Lab, Named { record }: Named) -> Result<Value> {
    let address = reference(&record)?;
    let is_own = lab.bench.underway.stop(&address);
    let run = find(lab, &address)?;
    ensure!(is_own || run.status != Status::Running, "{address} is running in another process; press Ctrl-C there");
    Ok(veil::run(&run))
}

pub fn note(lab: &Lab, flags: NoteFlags) -> Result<Value> {
    Ok(veil::run(&lab.bench.note(&flags)?))
}

pub async fn run(lab: Lab, request: HttpRequest) -> Result<HttpResponse, Refusal> {
    let RunQuery { run, wait } = query(&request)?;
    let address = reference(&run)?;
    let watched = address.clone();
    lab.wait(wait, move |lab| Ok(!lab.bench.store().is_claimed(&watched))).await?;
    answer(&lab, |lab, address| Ok(veil::run(&find(lab, &address)?)), address).await
}

pub fn find(lab: &Lab, address: &Ref) -> Result<Run> {
    lab.bench.store().get::<Run>(address)?.refreshed(lab.bench.store())
}

pub fn log(lab: &Lab, LogQuery { last, brief }: LogQuery) -> Result<Vec<Value>> {
    let line = |mut run: Run| {
        if !brief {
            return veil::run(&run);
        }
        run.result = Value::Null;
        let mut shown = veil::run(&run);
        shown["plan"] = Value::Null;
        shown
    };
    Ok(lab.bench.log(last.unwrap_or(usize::MAX))?.into_iter().map(line).collect())
}

pub async fn narrative(lab: Lab) -> Result<HttpResponse, Refusal> {
    let oldest_first = |lab: &Lab| Ok(Vec::from_iter(lab.bench.log(usize::MAX)?.into_iter().rev()));
    let story = lab.perform(move |lab| oldest_first(lab).map(|runs| lab_runs::narrative(&runs))).await?;
    Ok(HttpResponse::Ok().content_type("text/markdown; charset=utf-8").body(story))
}
