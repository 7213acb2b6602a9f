//! An agent as its owner writes it.

use crate::command_files::{CommandFiles, refuse_keys};
use crate::typed::count;
use anyhow::{Result, anyhow, ensure};
use engine::Ref;
use lab_agent::{ACTOR, Agent, Edit, HARNESSES, REFLECTOR, Settings, TOOLS, check_program, outside_files};
use lab_analysis::ANALYZERS;
use lab_files::{Source, Spanned, prose};
use lab_runs::Models;
use serde::Deserialize;
use std::collections::BTreeSet;

type Given<T> = Option<Spanned<T>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<String>,
    harness: Spanned<String>,
    model: Given<String>,
    reflector: Given<String>,
    instructions: Option<String>,
    #[serde(default)]
    lessons: Vec<Spanned<Written>>,
    attempts: Given<usize>,
    tools: Given<Vec<String>>,
    tool_rounds: Given<usize>,
    access: Given<Vec<String>>,
    online: Given<bool>,
    command: Given<Words>,
    files: Given<Vec<String>>,
    seconds: Given<usize>,
    usd_per_call: Given<f64>,
}

#[derive(Deserialize)]
#[serde(untagged, deny_unknown_fields, expecting = "a lesson is its text, or { when = \"…\", text = \"…\" }")]
enum Written {
    Plain(String),
    Cued { when: String, text: String },
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a command is a list of words, such as [\"python3\", \"agent.py\"]")]
enum Words {
    List(Vec<String>),
}

/// What an agent file says.
pub struct AgentFile {
    pub name: Option<String>,
    pub agent: Agent,
    /// Whether it is a Player that learns between matches.
    pub is_online: bool,
}

/// Reads an agent, and fails unless it could play now.
pub fn read(source: &Source, models: &Models) -> Result<AgentFile> {
    let (file, keys): (File, _) = (source.parse()?, models.keys());
    source.check_given(&file.command, |Words::List(words)| refuse_keys("the command", &words.join(" "), &keys))?;
    let mut agent = source.check(&file.harness, |name| Agent::bare(HARNESSES.find(name)?.0))?;
    for (role, model) in [(ACTOR, &file.model), (REFLECTOR, &file.reflector)] {
        source.check_given(model, |id| agent.bind(role, id, models).and_then(|()| models.ready(id)))?;
    }
    let grammar = agent.learning()?.grammar();
    for lesson in &file.lessons {
        let edit = match lesson.get_ref() {
            Written::Plain(text) => Edit::Add { text: text.clone(), when: None },
            Written::Cued { when, text } => Edit::Add { text: text.clone(), when: Some(when.clone()) },
        };
        source.check(lesson, |_| grammar.make(&mut agent.lessons, &edit).map_err(|reason| anyhow!(reason)))?;
    }

    let takes = |name| agent.check_setting(name);
    let number =
        |name, given, most| source.check_given(given, |&given| Ok(takes(name).and(count(name, given, most))? as u32));
    let mut files = CommandFiles::new(source.folder(), &keys);
    let command =
        source.check_given(&file.command, |Words::List(words)| takes("command").and_then(|()| files.command(words)))?;
    source.check_given(&file.files, |names| {
        takes("files").and_then(|()| names.iter().try_for_each(|name| files.add(name)))
    })?;
    let settings = Settings {
        instructions: file.instructions.map(|text| prose(&text).trim().to_owned()).filter(|text| !text.is_empty()),
        attempts: number("attempts", &file.attempts, 10)?,
        tools: source.check_given(&file.tools, |names| takes("tools").and_then(|()| tools(names)))?,
        tool_rounds: number("tool_rounds", &file.tool_rounds, 50)?,
        outside: source
            .check_given(&file.command, |Words::List(words)| outside_files(words))?
            .filter(|files| !files.is_empty()),
        command,
        files: Some(files.texts).filter(|files| !files.is_empty()),
        seconds: number("seconds", &file.seconds, 3600)?,
        usd_per_call: source.check_given(&file.usd_per_call, |&usd| {
            ensure!(usd.is_finite() && usd >= 0.0, "a cost is a number of dollars, 0 or more");
            takes("usd_per_call").map(|()| usd)
        })?,
    };
    let access = source.check_given(&file.access, |names| {
        takes("access").and_then(|()| names.iter().map(|name| analyzer(name)).collect())
    })?;
    let is_online =
        source.check_given(&file.online, |&is_online| takes("online").map(|()| is_online))?.unwrap_or(false);
    (agent.settings, agent.access.0) = (settings, access.unwrap_or_default());

    source.check_given(&file.command, |_| check_program(&agent.settings))?;
    source.check(&file.harness, |_| agent.check(models))?;
    Ok(AgentFile {
        name: file
            .name
            .map(|name| name.split_whitespace().collect::<Vec<_>>().join(" "))
            .filter(|name| !name.is_empty()),
        agent,
        is_online,
    })
}

fn tools(names: &[String]) -> Result<Vec<Ref>> {
    let tools: BTreeSet<Ref> = names.iter().map(|name| Ok(TOOLS.find(name)?.0.clone())).collect::<Result<_>>()?;
    Ok(tools.into_iter().collect())
}

fn analyzer(name: &str) -> Result<Ref> {
    let (address, code) = ANALYZERS.find(name)?;
    ensure!(code.is_for_play(), "{address} cannot be called in play");
    Ok(address.clone())
}
