//! The commands of `proving-ground lab`. Each parses, calls one operation and prints.

mod commands;
mod enter;
mod export;
mod output;
mod progress;
mod records;
mod results;
mod signals;

pub use commands::LabFlags;

use anyhow::{Context, Result, bail};
use commands::Command;
use lab_arena::{Work, Workbench};
use lab_files::Source;
use lab_runs::{Halt, Run, Status};
use output::{Output, table};
use serde_json::json;
use signals::Afterwards;
use std::io::ErrorKind;

/// Carries a command out.
pub fn run(LabFlags { data, json, command }: LabFlags) -> Result<()> {
    let ended = dispatch(&Workbench::open(&data)?, Output { is_json: json }, command);
    // A reader such as `head` may leave once it has enough.
    let has_left = |error: &anyhow::Error| {
        error.downcast_ref().is_some_and(|error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe)
    };
    match ended {
        Err(error) if has_left(&error) => Ok(()),
        Err(error) if matches!(error.downcast_ref::<Halt>(), Some(Halt::Closed)) => {
            bail!("stopped on request. Every reply that was paid for is stored")
        }
        ended => ended,
    }
}

fn dispatch(bench: &Workbench, out: Output, mut command: Command) -> Result<()> {
    for typed in command.references() {
        *typed = bench.locate(typed)?;
    }
    match command {
        Command::Probe(_) | Command::Analyze(_) | Command::Mine(_) => signals::stop_gently(bench, Afterwards::Report)?,
        Command::Serve { .. } => signals::stop_gently(bench, Afterwards::Exit)?,
        _ => {}
    }
    match command {
        Command::Compare(flags) => work(bench, bench.compare(&flags)?, out),
        Command::Experiment { file, run } => work(bench, bench.experiment(&Source::read(&file)?, &run)?, out),
        Command::Match(flags) => work(bench, bench.play(&flags)?, out),
        Command::Fork(flags) => work(bench, bench.fork(&flags)?, out),
        Command::Learn { file, run } => work(bench, bench.learn(&Source::read(&file)?, &run)?, out),
        Command::Resume(flags) => work(bench, bench.resume(&flags)?, out),
        Command::Enter(flags) => enter::enter(bench, *flags, out),
        Command::Import { replay } => {
            let record = bench.import(&signals::runtime()?.block_on(tools::load_replay(&replay))?)?;
            let shown = bench.show(&record.spec.reference.to_string())?;
            out.print(&shown, |_| Ok(format!("Imported as {}, with {} steps.", record.spec.reference, record.steps)))
        }
        Command::Show { record } => out.print(&bench.show(&record)?, records::any),
        Command::Probe(flags) => out.print(&bench.probe(&flags)?, |probe| Ok(records::probe(probe))),
        Command::Analyze(flags) => out.print(&bench.analyze(&flags)?, |all| {
            Ok(table(
                &["Target", "Finding"],
                all.iter().map(|one| vec![one.target.to_string(), one.finding.note.clone()]),
            ))
        }),
        Command::Mine(flags) => {
            let bar = progress::Bar::new();
            let dataset = bench.mine(&flags, |progress| bar.show(progress, ""));
            drop(bar);
            out.print(&dataset?, |dataset| {
                let (reference, counts) = (&dataset.reference, dataset.counts);
                Ok(format!(
                    "{reference} holds {} of {} decisions: {} to train on, {} to validate by, and {} held out.",
                    counts.total(),
                    dataset.judged,
                    counts.train,
                    counts.validation,
                    counts.test
                ))
            })
        }
        Command::Export { flags, output: None } => bench.export(&flags, std::io::stdout().lock()),
        Command::Export { flags, output: Some(path) } => {
            export::to_file(bench, &flags, &path).with_context(|| format!("cannot export to {}", path.display()))
        }
        Command::Mutate(flags) => {
            let (mutation, player) = bench.mutate(&flags)?;
            let rejected = mutation.rejected.iter().map(|rejection| format!("\nNot applied: {}.", rejection.reason));
            let published = player.iter().map(|player| format!("\nPublished as {player}."));
            let text = format!(
                "{} made {}.{}",
                mutation.reference,
                mutation.child,
                published.chain(rejected).collect::<String>()
            );
            out.print(&json!({"mutation": mutation, "player": player}), |_| Ok(text))
        }
        Command::Log { last, markdown } => {
            let runs: Vec<Run> = bench
                .log(last.unwrap_or(if markdown || out.is_json { usize::MAX } else { 20 }))?
                .into_iter()
                .rev()
                .collect();
            out.print(&runs, |runs| Ok(if markdown { lab_runs::narrative(runs) } else { results::log(runs) }))
        }
        Command::Note(flags) => {
            out.print(&bench.note(&flags)?, |run| Ok(lab_runs::narrative(std::slice::from_ref(run))))
        }
        Command::Ratings(flags) => {
            out.print(&bench.ratings(&flags)?, |ratings| Ok(results::standings(&ratings.standings)))
        }
        Command::Serve { listen } => {
            let server = lab_web::Server::bind(bench, listen)?;
            out.print(&json!({"url": server.link()}), |_| Ok(format!("The lab is at {}", server.link())))?;
            server.run()
        }
        Command::List { what, last } => out.print(&bench.list(what, last)?, |lines| {
            Ok(table(&["Ref", "About"], lines.iter().map(|line| vec![line.reference.to_string(), line.about.clone()])))
        }),
    }
}

fn work(bench: &Workbench, work: Work, out: Output) -> Result<()> {
    signals::stop_gently(bench, Afterwards::Report)?;
    if work.run().progress.total > 0 {
        eprintln!("Going on with {}, which was left unfinished.", work.run().reference);
    }
    let bar = progress::Bar::new();
    let run = work.carry_out(|run| bar.show(run.progress, &format!("${:.2}  {}", run.spend.usd, run.headline)));
    drop(bar);
    conclude(&run?, out)
}

/// Prints a run that has ended. Its JSON is its result, with a few fields of the run beside it.
fn conclude(run: &Run, out: Output) -> Result<()> {
    let mut shown = json!({"run": run.reference, "status": run.status, "why": run.why, "headline": run.headline, "spend": run.spend, "seed": run.seed});
    run.result.as_object().into_iter().flatten().for_each(|(field, value)| shown[field] = value.clone());
    out.print(&shown, |_| results::run(run))?;
    match (run.status, &run.why) {
        (Status::Failed, Some(why)) => bail!("{}", output::harmless(why)),
        _ => Ok(()),
    }
}
