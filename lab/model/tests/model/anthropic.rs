use crate::mock::{Answer, ok};
use crate::rig::{Rig, assert_costs, question};
use lab_model::{Message, Prompt, Stop, Usage};
use serde_json::{Value, json};

pub fn message(content: Value, stop: &str) -> Answer {
    let usage = json!({"input_tokens": 100, "cache_creation_input_tokens": 200, "cache_read_input_tokens": 1000,
                       "output_tokens": 50, "output_tokens_details": {"thinking_tokens": 30}});
    ok(json!({"id": "msg_1", "type": "message", "role": "assistant", "model": "claude-sonnet-5", "content": content,
              "stop_reason": stop, "usage": usage}))
}

fn thinking(text: &str) -> Value {
    json!({"type": "thinking", "thinking": text, "signature": format!("signed {text}")})
}

fn two_calls() -> Value {
    let call =
        |id, topic| json!({"type": "tool_use", "id": id, "name": "rules", "input": {"topic": topic, "all": true}});
    json!([thinking("one"), call("a", "mass"), {"type": "redacted_thinking", "data": "sealed"}, thinking("two"),
           call("b", "time")])
}

#[test]
fn a_call_caches_the_system_text_and_is_billed_by_kind_of_token() {
    let rig = Rig::new([message(json!([thinking("Hm."), {"type": "text", "text": "e4"}]), "end_turn")]);
    let reply = rig.ask("claude-sonnet-5:xhigh+max_tokens=8000", &question()).unwrap();
    let request = &rig.mock.requests()[0];
    assert_eq!(request.path, "/v1/messages");
    assert_eq!(request.headers["x-api-key"], "secret-of-ANTHROPIC_API_KEY");
    assert_eq!(request.headers["anthropic-version"], "2023-06-01");
    let expected = json!({
        "model": "claude-sonnet-5", "stream": false, "max_tokens": 8000,
        "system": [{"type": "text", "text": "The rules.", "cache_control": {"type": "ephemeral"}}],
        "messages": [{"role": "user", "content": [{"type": "text", "text": "Your move."}]}],
        "thinking": {"type": "adaptive", "display": "summarized"}, "output_config": {"effort": "xhigh"},
    });
    assert_eq!(request.body(), expected);
    assert_eq!((reply.text.as_str(), reply.reasoning.as_deref(), reply.stop), ("e4", Some("Hm."), Stop::Finished));
    assert_eq!(reply.usage, Usage { input: 1300, output: 50, cache_read: 1000, cache_write: 200, reasoning: 30 });
    assert_costs(&reply, 100.0 * 2.0 + 200.0 * 2.5 + 1000.0 * 0.2 + 50.0 * 10.0);
}

#[test]
fn thinking_is_shown_by_default_and_can_be_switched_off() {
    let rig = Rig::new([message(json!([]), "end_turn")]);
    rig.ask("claude-sonnet-5", &Prompt { system: String::new(), ..question() }).unwrap();
    assert_eq!(rig.sent()["thinking"], json!({"type": "adaptive", "display": "summarized"}));
    assert_eq!((rig.sent().get("output_config"), rig.sent().get("system")), (None, None));
    rig.ask("claude-sonnet-5:none", &question()).unwrap();
    assert_eq!(rig.sent()["thinking"], json!({"type": "disabled"}));
}

#[test]
fn thinking_is_switched_off_whatever_the_model_is_called() {
    let rig = Rig::with("provider = 'anthropic'\nefforts = ['none']", [message(json!([]), "end_turn")]);
    rig.ask("own:none", &question()).unwrap();
    assert_eq!(rig.sent()["thinking"], json!({"type": "disabled"}));
}

#[test]
fn a_turn_goes_back_byte_for_byte_and_its_results_share_the_next() {
    let rig = Rig::new([message(two_calls(), "tool_use")]);
    let reply = rig.use_tools("claude-sonnet-5", "claude-sonnet-5");
    assert_eq!(reply.tool_calls.iter().map(|call| call.id.as_str()).collect::<Vec<_>>(), ["a", "b"]);
    let sent = rig.sent();
    assert_eq!(sent["tools"][0]["input_schema"]["properties"]["topic"]["type"], "string");
    assert_eq!(sent["messages"][1]["content"].to_string(), two_calls().to_string());
    let results = json!([{"type": "tool_result", "tool_use_id": "a", "content": "about \"mass\""},
                         {"type": "tool_result", "tool_use_id": "b", "content": "about \"time\""}]);
    assert_eq!(sent["messages"].as_array().unwrap()[2..], [json!({"role": "user", "content": results})]);
}

#[test]
fn another_model_is_not_sent_the_thinking() {
    let rig = Rig::new([message(two_calls(), "tool_use")]);
    rig.use_tools("claude-sonnet-5", "claude-opus-5-5");
    assert_eq!(rig.sent()["messages"][1]["content"], json!([two_calls()[1], two_calls()[4]]));
}

#[test]
fn an_answer_without_text_is_a_reply_and_can_be_asked_again() {
    let cases = [
        (json!([]), "end_turn", Stop::Finished),
        (json!([thinking("Still")]), "max_tokens", Stop::Length),
        (json!([{"type": "text", "text": "\n"}]), "model_context_window_exceeded", Stop::Length),
        (json!([]), "refusal", Stop::Refused),
    ];
    for (content, reason, stop) in cases {
        let rig = Rig::new([message(content, reason)]);
        let mut prompt = question();
        let reply = rig.ask("claude-sonnet-5", &prompt).unwrap();
        assert_eq!((reply.stop, reply.usage.output), (stop, 50));
        prompt.messages.extend([Message::Assistant(reply), Message::User("Again.".into())]);
        rig.ask("claude-sonnet-5", &prompt).unwrap();
        let both = json!([{"type": "text", "text": "Your move."}, {"type": "text", "text": "Again."}]);
        assert_eq!(rig.sent()["messages"], json!([{"role": "user", "content": both}]));
    }
}
