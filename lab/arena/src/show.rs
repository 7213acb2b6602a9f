//! Any record by its Ref, to read.

use crate::Workbench;
use crate::typed::reference;
use anyhow::{Context, Result, ensure};
use lab_agent::{Bot, HARNESSES, LEARNABLES, SystemText, TOOLS};
use lab_analysis::ANALYZERS;
use lab_data::Dataset;
use lab_learning::{ALGORITHMS, LearningRun};
use lab_match::{Match, Place};
use lab_runs::Run;
use lab_store::Record;
use serde_json::{Value, json};

/// A dataset is shown with so many items. An export has them all.
const ITEMS_SHOWN: usize = 200;

impl Workbench {
    /// A record, or a piece of code, as JSON.
    pub fn show(&self, typed: &str) -> Result<Value> {
        let (address, store) = (reference(typed)?, self.store());
        let typed = &address.to_string();
        if address.kind == Match::KIND {
            return self.show_match(&address.try_into()?);
        }
        if let (LearningRun::KIND, [what, number]) = (&*address.kind, &address.path[..]) {
            let step = number
                .parse()
                .ok()
                .filter(|_| what == "step")
                .and_then(|number| store.lines(&address.whole()).nth(number));
            return step.with_context(|| format!("this lab has no {address}"))?;
        }
        ensure!(address.path.is_empty(), "a {} has no parts", address.kind);
        Ok(match &*address.kind {
            "game" => {
                let game = lab_games::find(typed)?;
                let (info, rules) = (game.kind.info, game.kind.rulebook().to_string());
                json!({"ref": info.reference(), "about": info.summary, "seats": info.seats, "unit": info.unit,
                       "has_secrets": game.has_secrets, "motifs": game.bots.motifs, "rules": rules, "schema": info.order_schema()})
            }
            "harness" => HARNESSES.find(typed).map(|(address, code)| {
                let roles: Vec<Value> = code.roles().iter().map(|role| json!({"role": role.name, "needs": role.needs})).collect();
                json!({"ref": address, "about": code.about(), "roles": roles, "learnable": code.learnable(), "settings": code.settings()})
            })?,
            "analyzer" => ANALYZERS.find(typed).map(|(address, code)| {
                json!({"ref": address, "about": code.about(), "target": code.target(), "options": code.options(), "threshold": code.threshold()})
            })?,
            "learnable" => LEARNABLES.find(typed).map(|(address, code)| json!({"ref": address, "grammar": code.grammar()}))?,
            "algorithm" => ALGORITHMS.find(typed).map(|(address, code)| json!({"ref": address, "about": code.about()}))?,
            "tool" => TOOLS.find(typed).map(|(address, code)| json!({"ref": address, "about": code.about()}))?,
            "model" => json!(self.models()?.catalog.resolve(typed)?),
            "pool" => json!(self.find_pool(&address.name)?.with_context(|| format!("this lab has no {address}"))?),
            Bot::KIND => json!({"ref": Bot::named(&address.name)?.reference()}),
            Run::KIND => with(json!(store.get::<Run>(&address)?.refreshed(store)?), "contains", json!(store.owned_by(&address)?)),
            LearningRun::KIND => store.get::<LearningRun>(&address).and_then(|run| Ok(with(json!(run), "steps", json!(run.steps(store)?))))?,
            Dataset::KIND => {
                let dataset = Dataset::named(store, typed)?;
                with(json!(dataset), "items", json!(dataset.items(store).take(ITEMS_SHOWN).collect::<Result<Vec<_>>>()?))
            }
            _ => serde_json::from_str(store.stored(&address)?.body.get())?,
        })
    }

    fn show_match(&self, place: &Place) -> Result<Value> {
        let played = self.archive.load(&place.played)?;
        let Some(step) = place.step else {
            let record = with(json!(played.record), "ref", json!(place));
            return Ok(with(
                record,
                "decisions",
                played.decisions().map(|(place, turn)| json!(turn.summary(place))).collect(),
            ));
        };
        if place.seat.is_none() {
            return Ok(with(json!(played.step(step)?), "ref", json!(place)));
        }
        let (_, turn) = played.decision(place)?;
        let mut shown =
            with(with(json!(turn), "ref", json!(place)), "player", json!(played.record.spec.seats[turn.seat]));
        if let Some(system) = turn.trace.as_ref().and_then(|trace| trace.system.as_ref()) {
            shown["trace"]["system_text"] = self.store().get::<SystemText>(system)?.text.into();
        }
        Ok(shown)
    }
}

fn with(mut object: Value, field: &str, value: Value) -> Value {
    object[field] = value;
    object
}
