//! Providers whose every base URL is one mock, and the prompts that the tests share.

use crate::mock::{Answer, Mock};
use lab_model::{Catalog, Message, ModelConfig, ModelError, Prompt, Providers, Reply, ToolSpec};
use parking_lot::Mutex;
use serde_json::{Value, json};
use std::time::Duration;

/// One model of each protocol.
pub const MODELS: [&str; 5] = ["claude-sonnet-5", "gpt-6-luna", "gemini-3.8-flash", "grok-4.7", "own"];

pub struct Rig {
    pub mock: Mock,
    pub catalog: Catalog,
    pub providers: Providers,
    /// The seconds that would have been slept.
    pub waits: Mutex<Vec<f64>>,
}

impl Rig {
    pub fn new(script: impl Into<Vec<Answer>>) -> Self {
        Self::with("capabilities = ['tool_use', 'structured_output']", script)
    }

    /// `own` is the rest of the entry of the model `own`, which is on the mock. `URL` in it stands for the mock's.
    pub fn with(own: &str, script: impl Into<Vec<Answer>>) -> Self {
        let mock = Mock::start(script.into());
        let catalog = catalog(&format!("[models.own]\nurl = 'URL/v1'\n{own}").replace("URL", &mock.url)).unwrap();
        let url = mock.url.clone();
        let environment = move |name: &str| match name {
            "ANTHROPIC_BASE_URL" | "GOOGLE_GEMINI_BASE_URL" => Some(url.clone()),
            "OPENAI_BASE_URL" | "XAI_BASE_URL" => Some(format!("{url}/v1/")),
            _ => Some(format!("\u{FEFF} secret-of-{name}\r\n")),
        };
        Self { mock, catalog, providers: Providers::new(environment), waits: Mutex::default() }
    }

    pub fn ask(&self, id: &str, prompt: &Prompt) -> Result<Reply, ModelError> {
        let model = self.catalog.resolve(id).unwrap();
        ask(&self.providers, &model, prompt, |pause| self.waits.lock().push(pause.as_secs_f64()))
    }

    /// The body of the latest request.
    pub fn sent(&self) -> Value {
        self.mock.requests().last().unwrap().body()
    }

    /// Offers tools, answers each call by way of a stored reply, and returns that reply.
    pub fn use_tools(&self, id: &str, then: &str) -> Reply {
        let mut prompt = with_tools();
        let reply = self.ask(id, &prompt).unwrap();
        let mut stored = serde_json::to_value(&reply).unwrap();
        stored.sort_all_objects();
        prompt.messages.push(Message::Assistant(serde_json::from_value(stored).unwrap()));
        for call in reply.tool_calls.clone() {
            prompt.messages.push(Message::ToolResult { text: format!("about {}", call.arguments["topic"]), call });
        }
        self.ask(then, &prompt).unwrap();
        reply
    }
}

/// Makes every attempt that a call allows.
pub fn ask(
    providers: &Providers,
    model: &ModelConfig,
    prompt: &Prompt,
    wait: impl Fn(Duration),
) -> Result<Reply, ModelError> {
    let mut call = providers.call(model, prompt)?;
    loop {
        match call.attempt() {
            Ok(reply) => return Ok(reply),
            Err(setback) => wait(setback.pause?),
        }
    }
}

pub fn catalog(models_toml: &str) -> anyhow::Result<Catalog> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("models.toml"), models_toml).unwrap();
    Catalog::load(folder.path())
}

pub fn question() -> Prompt {
    Prompt { system: "The rules.".into(), messages: vec![Message::User("Your move.".into())], ..Prompt::default() }
}

pub fn with_tools() -> Prompt {
    let parameters = json!({"type": "object", "properties": {"topic": {"type": "string"}}});
    Prompt {
        tools: vec![ToolSpec { name: "rules".into(), about: "Looks up a rule.".into(), parameters }],
        ..question()
    }
}

/// A plain answer in the format of one of [`MODELS`].
pub fn says(id: &str, text: &str) -> Answer {
    match id {
        "claude-sonnet-5" => crate::anthropic::message(json!([{"type": "text", "text": text}]), "end_turn"),
        "gpt-6-luna" => crate::openai::response(json!([crate::openai::said(text)]), None),
        "gemini-3.8-flash" => crate::gemini::candidate(json!([{"text": text}]), "STOP"),
        _ => crate::chat::completion(json!({"content": text}), "stop"),
    }
}

#[track_caller]
pub fn assert_costs(reply: &Reply, millionths: f64) {
    assert!((reply.usd * 1e6 - millionths).abs() < 1e-6, "{} USD for {:?}", reply.usd, reply.usage);
}
