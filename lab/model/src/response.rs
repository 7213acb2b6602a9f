//! A provider's response, as a reply.
//!
//! genai reads the content. The bill and the ending are read here, from the body: genai takes any JSON for an empty
//! chat completion, misses OpenAI's refusals, and loses the bill of a blocked prompt, of a tool call cut off half-way
//! and of a Gemini answer that is all reasoning.

use crate::{ModelConfig, Provider, Reply, Stop, ToolCall, Usage, Verbatim, anthropic};
use genai::chat::{ChatResponse, ContentPart, StopReason};
use genai::webc;
use serde_json::{Value, json};

/// How vLLM, DeepSeek and Mistral end an answer that the server gave up on, which is no fault of the model's.
const BROKEN_OFF: [&str; 4] = ["error", "abort", "aborted", "insufficient_system_resource"];

/// The reply in `body`, unless that is not the provider's format. `content` is absent if genai could not read it.
pub(crate) fn read(model: &ModelConfig, body: &Value, content: Option<ChatResponse>) -> Option<Reply> {
    let (stop, refusal) = ending(model.provider, body)?;
    let mut reply = Reply { stop, usage: usage(model.provider, body), ..Reply::default() };
    let Some(content) = content else {
        return Some(Reply { unreadable: Some(body.to_string()), ..reply });
    };
    reply.text = refusal.map_or_else(|| content.content.texts().concat(), Into::into);
    reply.reasoning = content.reasoning_content.filter(|reasoning| !reasoning.trim().is_empty());
    let calls = content.content.tool_calls().into_iter().map(|call| ToolCall {
        id: call.call_id.clone(),
        name: call.fn_name.clone(),
        arguments: if call.fn_arguments.is_null() { json!({}) } else { call.fn_arguments.clone() },
    });
    reply.tool_calls = calls.collect();
    reply.verbatim = verbatim(model, body, content.content.into_parts(), &reply);
    Some(reply)
}

/// llama.cpp answers 500 when it cannot parse what its model wrote. That is a bad answer, and no outage.
pub(crate) fn garbled(error: &genai::Error) -> Option<Reply> {
    match error {
        genai::Error::WebModelCall { webc_error: webc::Error::ResponseFailedStatus { status, body, .. }, .. }
            if status.as_u16() == 500 && body.contains("Failed to parse input at pos") =>
        {
            Some(Reply { unreadable: Some(body.clone()), ..Reply::default() })
        }
        _ => None,
    }
}

/// Why the answer ended, and the words of a refusal that has a field of its own.
fn ending(provider: Provider, body: &Value) -> Option<(Stop, Option<&str>)> {
    let (reason, refusal) = match provider {
        Provider::Anthropic => body["content"].as_array().map(|_| (&body["stop_reason"], None))?,
        Provider::OpenAi => {
            let is_over = body["status"] == "completed" || body["status"] == "incomplete";
            let items = body["output"].as_array().filter(|_| is_over)?;
            let mut parts = items.iter().filter_map(|item| item["content"].as_array()).flatten();
            (&body["incomplete_details"]["reason"], parts.find_map(|part| part["refusal"].as_str()))
        }
        Provider::Gemini if body["promptFeedback"]["blockReason"].is_string() => return Some((Stop::Refused, None)),
        Provider::Gemini if body["candidates"].is_array() || body["usageMetadata"].is_object() => {
            (&body["candidates"][0]["finishReason"], None)
        }
        Provider::Gemini => return None,
        Provider::Xai | Provider::Compatible => {
            let choice = &body["choices"][0];
            let broke_off =
                !choice["error"].is_null() || BROKEN_OFF.iter().any(|word| choice["finish_reason"] == *word);
            let message = choice.get("message").filter(|message| message.is_object() && !broke_off)?;
            (&choice["finish_reason"], message["refusal"].as_str().filter(|words| !words.is_empty()))
        }
    };
    let stop = match StopReason::from(reason.as_str().unwrap_or_default().to_owned()) {
        _ if refusal.is_some() => Stop::Refused,
        _ if reason == "max_output_tokens" => Stop::Length,
        StopReason::MaxTokens(_) => Stop::Length,
        StopReason::ContentFilter(_) => Stop::Refused,
        _ => Stop::Finished,
    };
    Some((stop, refusal))
}

/// The tokens that `body` reports, whether or not it holds an answer.
pub(crate) fn usage(provider: Provider, body: &Value) -> Usage {
    let counts = &body[if provider == Provider::Gemini { "usageMetadata" } else { "usage" }];
    let count = |path: &str| counts.pointer(path).and_then(Value::as_u64).unwrap_or(0).min(u32::MAX.into());
    match provider {
        Provider::Anthropic => {
            let (cache_read, cache_write) = (count("/cache_read_input_tokens"), count("/cache_creation_input_tokens"));
            Usage {
                input: count("/input_tokens") + cache_read + cache_write,
                output: count("/output_tokens"),
                cache_read,
                cache_write,
                reasoning: count("/output_tokens_details/thinking_tokens"),
            }
        }
        Provider::OpenAi => Usage {
            input: count("/input_tokens"),
            output: count("/output_tokens"),
            cache_read: count("/input_tokens_details/cached_tokens"),
            cache_write: count("/input_tokens_details/cache_write_tokens"),
            reasoning: count("/output_tokens_details/reasoning_tokens"),
        },
        Provider::Gemini => Usage {
            input: count("/promptTokenCount") + count("/toolUsePromptTokenCount"),
            output: count("/candidatesTokenCount") + count("/thoughtsTokenCount"),
            cache_read: count("/cachedContentTokenCount"),
            cache_write: 0,
            reasoning: count("/thoughtsTokenCount"),
        },
        Provider::Xai | Provider::Compatible => Usage {
            input: count("/prompt_tokens"),
            // xAI and some others count reasoning in the total but not in the completion.
            output: count("/completion_tokens").max(count("/total_tokens").saturating_sub(count("/prompt_tokens"))),
            cache_read: count("/prompt_tokens_details/cached_tokens"),
            cache_write: count("/prompt_tokens_details/cache_write_tokens"),
            reasoning: count("/completion_tokens_details/reasoning_tokens"),
        },
    }
}

/// The turn, if it holds more than the reply's text and calls could rebuild.
fn verbatim(model: &ModelConfig, body: &Value, mut parts: Vec<ContentPart>, reply: &Reply) -> Option<Verbatim> {
    match model.provider {
        Provider::Anthropic => {
            let blocks = body["content"].as_array()?;
            return blocks.iter().any(anthropic::is_thinking).then(|| Verbatim::new(model, blocks));
        }
        // Responses refuses reasoning that nothing follows.
        _ if reply.text.is_empty() && reply.tool_calls.is_empty() => return None,
        // Open reasoning models expect the thinking that led to a tool call to come back with it.
        Provider::Compatible if !reply.tool_calls.is_empty() => {
            parts.extend(reply.reasoning.clone().map(ContentPart::ReasoningContent));
        }
        _ => {}
    }
    let is_plain = parts.iter().all(|part| matches!(part, ContentPart::Text(_) | ContentPart::ToolCall(_)));
    (!is_plain).then(|| Verbatim::new(model, &parts))
}
