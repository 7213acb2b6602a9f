//! Any outside program as a seat. It is run once for each answer, with the prompt on its standard input.

use super::process::{self, Ended};
use super::{Harness, Role};
use crate::{Settings, Sitting};
use anyhow::{Context, Result, bail, ensure};
use lab_model::{Message, Prompt, Reply, Stop};
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs::OpenOptions;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const SECONDS: u32 = 120;
const LONGEST_COMPLAINT: usize = 600;
const PLACEHOLDER: &str = "{prompt}";

pub struct Outside;

impl Harness for Outside {
    fn about(&self) -> &'static str {
        "Runs an outside program, such as a coding agent, for each answer."
    }

    fn roles(&self) -> &'static [Role] {
        &[Role::REFLECTOR]
    }

    fn settings(&self) -> &'static [&'static str] {
        &["command", "files", "outside", "seconds", "usd_per_call"]
    }

    fn voice_is_a_command(&self) -> bool {
        true
    }
}

/// A seat's working folder for one match. It holds the Version's files, and nothing of the lab's.
pub struct Workspace(TempDir);

impl Workspace {
    pub fn new(settings: &Settings) -> Result<Self> {
        let folder = tempfile::tempdir()?;
        // A child that another thread starts meanwhile would inherit a file that is open for writing, which cannot be run.
        let _no_starts = process::pause_starts();
        for (name, text) in settings.files.iter().flatten() {
            let path = folder.path().join(name);
            path.parent().map(std::fs::create_dir_all).transpose()?;
            OpenOptions::new().write(true).create_new(true).mode(0o700).open(path)?.write_all(text.as_bytes())?;
        }
        Ok(Self(folder))
    }

    fn command(&self, settings: &Settings, prompt: &str) -> Result<Command> {
        let (name, arguments) = settings
            .command
            .as_ref()
            .and_then(|words| words.split_first())
            .context("harness:command needs a command")?;
        let mut command = Command::new(program::find(name, self.0.path())?);
        command.args(arguments.iter().map(|word| word.replace(PLACEHOLDER, prompt))).current_dir(self.0.path());
        for name in std::env::vars_os()
            .map(|(name, _)| name)
            .filter(|name| name.as_encoded_bytes().starts_with(b"PROVING_GROUND_"))
        {
            command.env_remove(name);
        }
        Ok(command)
    }
}

/// Fails unless the settings name a program that can be run, and that is still what it was.
pub fn check_program(settings: &Settings) -> Result<()> {
    let now = outside_files(settings.command.as_deref().unwrap_or_default())?;
    for (path, hash) in settings.outside.iter().flatten() {
        ensure!(
            now.get(path) == Some(hash),
            "{path} has changed since this Version was made, so that Version cannot play"
        );
    }
    Workspace::new(settings)?.command(settings, "").map(drop)
}

/// The hash of each file that a command names by its full path, so that a change to one is another Version too.
pub fn outside_files(words: &[String]) -> Result<BTreeMap<String, String>> {
    let files =
        words.iter().filter(|word| word.starts_with('/') && !word.contains(".env") && Path::new(word).is_file());
    files.map(|path| Ok((path.clone(), hex::encode(Sha256::digest(std::fs::read(path)?))))).collect()
}

/// Runs the program once. Running out of time is its own fault; any other failure may be its provider's, so it is an error.
pub fn ask_command(workspace: &Workspace, sitting: &Sitting, state: &str, prompt: &Prompt) -> Result<Reply> {
    // The program needs its provider's key, and could print it.
    let (settings, keys) = (&sitting.agent.settings, sitting.account.models().keys());
    let without_keys =
        |text: String| keys.iter().fold(text, |text, (name, key)| text.replace(key, &format!("[{name}]")));
    let text = transcript(prompt);
    let mut command = workspace.command(settings, &text)?;
    command.env("PROVING_GROUND_STATE", state);
    // A coding agent reads both, and would get the prompt twice.
    let is_argument = settings.command.iter().flatten().any(|word| word.contains(PLACEHOLDER));
    let (began, seconds) = (Instant::now(), settings.seconds.unwrap_or(SECONDS));
    let ended = process::run(command, if is_argument { "" } else { &text }, Duration::from_secs(seconds.into()))?;
    let reply = |text| Reply {
        text,
        usd: settings.usd_per_call.unwrap_or(0.0),
        seconds: began.elapsed().as_secs_f64(),
        ..Reply::default()
    };
    match ended {
        Ended::Answered(output) => Ok(reply(without_keys(output))),
        Ended::Late => Ok(Reply { stop: Stop::Length, ..reply(format!("[Stopped after {seconds} s.]")) }),
        Ended::Flooded => Ok(Reply { stop: Stop::Length, ..reply("[Stopped for printing too much.]".into()) }),
        Ended::Failed(status, output) => {
            let output = without_keys(output);
            let end = &output[output.ceil_char_boundary(output.len().saturating_sub(LONGEST_COMPLAINT))..];
            bail!(
                "the agent's command failed ({status}): {}\nIts folder holds only what `command` and `files` name.",
                end.trim()
            )
        }
    }
}

fn transcript(prompt: &Prompt) -> String {
    let part = |message: &Message| match message {
        Message::User(text) | Message::ToolResult { text, .. } => text.clone(),
        Message::Assistant(reply) => format!("## You answered\n{}", reply.text),
    };
    [prompt.system.clone()].into_iter().chain(prompt.messages.iter().map(part)).collect::<Vec<_>>().join("\n\n") + "\n"
}
