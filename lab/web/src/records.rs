//! The operations that are no runs.

use crate::refusal::Refusal;
use crate::veil::{self, Veiled};
use crate::visit::Lab;
use crate::{cards, exchange, runs};
use actix_web::{HttpResponse, web};
use anyhow::{Result, ensure};
use lab_analysis::{ANALYZERS, Analysis};
use lab_arena::{AnalyzeFlags, Listed, Listing, MutateFlags, Probe, ProbeFlags, reference};
use lab_match::Match;
use lab_runs::Run;
use lab_store::Record;
use protocol::{GameCard, GameList};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Named {
    #[serde(rename = "ref")]
    pub record: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ListQuery {
    what: Listing,
    last: Option<usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoFlags {}

/// A veiled match or run is cut down, and its parts are refused.
pub fn show(lab: &Lab, Named { record }: Named) -> Result<Value> {
    let Err(refusal) = veil::check(&lab.bench, &record) else { return lab.bench.show(&record) };
    let address = reference(&record)?;
    match &*address.kind {
        _ if !refusal.is::<Veiled>() || !address.path.is_empty() => Err(refusal),
        Run::KIND => Ok(veil::run(&runs::find(lab, &address)?)),
        _ => cards::card(lab, &lab.bench.store().get::<Match>(&address)?),
    }
}

/// Only this route takes a name in short. The others take whole Refs, which are what the veil goes by.
pub fn locate(lab: &Lab, Named { record }: Named) -> Result<Value> {
    Ok(json!({"ref": lab.bench.locate(&record)?}))
}

pub fn list(lab: &Lab, ListQuery { what, last }: ListQuery) -> Result<Vec<Listed>> {
    lab.bench.list(what, last.unwrap_or(usize::MAX))
}

pub fn analyze(lab: &Lab, flags: AnalyzeFlags) -> Result<Vec<Analysis>> {
    check_analysis(lab, &flags.target, ANALYZERS.find(&flags.analyzer)?.1.is_oracle())?;
    lab.bench.analyze(&flags)
}

pub fn probe(lab: &Lab, flags: ProbeFlags) -> Result<Probe> {
    check_analysis(lab, &flags.decision, true)?;
    lab.with_people().probe(&flags)
}

fn check_analysis(lab: &Lab, target: &str, is_by_oracle: bool) -> Result<()> {
    veil::check(&lab.bench, target)?;
    if let Some(record) = veil::match_of(&lab.bench, target)?.filter(|_| is_by_oracle) {
        ensure!(veil::has_oracle(&record)?, "no oracle is consulted about {} before its end", record.reference());
    }
    Ok(())
}

pub fn mutate(lab: &Lab, flags: MutateFlags) -> Result<Value> {
    flags.because.iter().try_for_each(|typed| veil::check(&lab.bench, typed))?;
    let (mutation, player) = lab.bench.mutate(&flags)?;
    Ok(json!({"mutation": mutation, "player": player}))
}

pub async fn import(lab: Lab, body: web::Payload) -> Result<HttpResponse, Refusal> {
    let import = |lab: &Lab, file: web::Bytes| {
        lab.bench.show(&lab.bench.import(&tools::parse_replay(&file)?)?.reference().to_string())
    };
    exchange::answer(&lab, import, exchange::bytes(body, client::MAX_REPLY).await?).await
}

pub fn games(_: &Lab, _: NoFlags) -> Result<GameList> {
    Ok(GameList { games: lab_games::all().map(|game| GameCard::from(game.kind.info)).collect() })
}

pub async fn rulebook(game: web::Path<String>) -> Result<String, Refusal> {
    let game = lab_games::find(&game).map_err(|unknown| Refusal::NotFound(unknown.to_string()))?;
    Ok(game.kind.rulebook().to_string())
}
