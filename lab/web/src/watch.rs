//! Matches for someone who watches or plays one, whichever process is playing it.

use crate::cards::{card, is_live};
use crate::exchange::{self, query};
use crate::frames::{frames, moment};
use crate::refusal::Refusal;
use crate::veil::{self, Veiled};
use crate::visit::Lab;
use actix_web::{HttpRequest, HttpResponse};
use anyhow::{Context, Result, ensure};
use engine::{Ref, Viewer};
use lab_agent::Action;
use lab_arena::reference;
use lab_match::{Awaited, GameStep, Match, Place};
use lab_runs::Run;
use lab_store::Record;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct WatchQuery {
    #[serde(rename = "ref")]
    played: String,
    lens: Option<String>,
    /// The `end` of an earlier answer. Only what follows is sent.
    after: Option<usize>,
    /// The `mark` of an earlier answer.
    seen: Option<String>,
    /// The most seconds to wait for the match to begin, or for another mark.
    #[serde(default)]
    wait: u64,
}

#[derive(Serialize)]
struct Watched {
    #[serde(rename = "match")]
    card: Value,
    lens: String,
    lenses: Vec<String>,
    end: usize,
    mark: Option<String>,
    frames: Vec<Box<RawValue>>,
    decisions: Vec<Value>,
    /// The seats of the people who are waited for.
    asked: Vec<usize>,
    /// Those of their turns that this lens may see.
    turns: Vec<Awaited>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AnswerFlags {
    #[serde(rename = "ref")]
    decision: Ref,
    orders: Vec<Action>,
}

pub async fn watch(lab: Lab, request: HttpRequest) -> Result<HttpResponse, Refusal> {
    let asked: WatchQuery = query(&request)?;
    let (address, seen) = (reference(&asked.played)?.whole(), asked.seen.clone());
    let has_news = move |lab: &Lab| {
        Ok(match mark(lab, &address)? {
            // A single match has the name of its run, which is in the log before it.
            None => !lab.bench.store().is_claimed(&Ref::named(Run::KIND, &address.name)),
            mark => mark != seen,
        })
    };
    lab.wait(asked.wait, has_news).await?;
    exchange::answer(&lab, watched, asked).await
}

/// Changes whenever there is something new to show.
fn mark(lab: &Lab, address: &Ref) -> Result<Option<String>> {
    let mark = |record: Match| {
        let asked = Vec::from_iter(lab.people.awaited(address).into_iter().map(|turn| turn.reference));
        lab_runs::id_of(&(record.steps, is_live(lab, &record), asked))
    };
    Ok(lab.bench.store().find(address)?.map(mark))
}

fn watched(lab: &Lab, asked: WatchQuery) -> Result<Watched> {
    let address = reference(&asked.played)?.whole();
    // The mark is read first, so that what happens meanwhile is news next time.
    let (mark, awaited) = (mark(lab, &address)?, lab.people.awaited(&address));
    let played = lab.bench.archive.load(&address)?;
    let (record, game) = (&played.record, played.record.spec.code()?);
    let lenses = veil::lenses(record);
    let lens = asked.lens.map_or(Ok(lenses[0]), |name| lens_named(&name, record))?;
    ensure!(lenses.contains(&lens), Veiled(address));

    let is_shown = |(place, turn): &(Place, &GameStep)| {
        place.step >= asked.after && (!veil::is_veiled(record) || lens.sees(turn.seat))
    };
    let line = |(place, turn): (Place, &GameStep)| {
        let at = moment(game, place.step.unwrap_or(0), turn.request.tick);
        let mut line = json!(turn.summary(place));
        line["at"] = at.into();
        line
    };
    Ok(Watched {
        card: card(lab, record)?,
        lens: name_of(lens),
        lenses: lenses.into_iter().map(name_of).collect(),
        end: played.end(),
        mark,
        frames: frames(&lab.bench.archive, &played, lens, asked.after)?,
        decisions: played.decisions().filter(is_shown).map(line).collect(),
        asked: awaited.iter().map(|turn| turn.seat).collect(),
        turns: awaited.into_iter().filter(|turn| lens.sees(turn.seat)).collect(),
    })
}

fn name_of(lens: Viewer) -> String {
    match lens {
        Viewer::All => "all".into(),
        Viewer::Public => "public".into(),
        Viewer::Seat(seat) => seat.to_string(),
    }
}

fn lens_named(name: &str, record: &Match) -> Result<Viewer> {
    let seats = record.spec.seats.len();
    let mut lenses = [Viewer::All, Viewer::Public].into_iter().chain((0..seats).map(Viewer::Seat));
    lenses
        .find(|&lens| name_of(lens) == name)
        .with_context(|| format!("a lens is all, public, or a seat from 0 to {}", seats - 1))
}

/// Gives a person's orders.
pub fn answer(lab: &Lab, AnswerFlags { decision, orders }: AnswerFlags) -> Result<Value> {
    lab.people.answer(&decision, orders).map(|()| json!({"ref": decision}))
}
