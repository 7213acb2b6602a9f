use crate::mock::{Mock, answer, ok};
use crate::rig::{MODELS, Rig, catalog, question, says};
use lab_model::{ModelError, Providers};
use serde_json::json;

fn check(id: &str, variables: &'static [(&str, &str)]) -> Result<(), ModelError> {
    let environment = |name: &str| variables.iter().find(|set| set.0 == name).map(|set| set.1.to_owned());
    Providers::new(environment).check(&catalog("").unwrap().resolve(id).unwrap())
}

#[test]
fn a_missing_or_mangled_key_is_named_before_any_request() {
    let missing = Err(ModelError::Rejected("gpt-6-luna: it needs a key. Set OPENAI_API_KEY".into()));
    assert_eq!(check("gpt-6-luna", &[("XAI_API_KEY", "other")]), missing);
    assert_eq!(check("gpt-6-luna", &[("OPENAI_API_KEY", " \n")]), missing);
    assert_eq!(check("gemini-3.8-flash", &[("GEMINI_API_KEY", ""), ("GOOGLE_API_KEY", "secret\n")]), Ok(()));
    let mangled = check("grok-4.7", &[("XAI_API_KEY", "secret\nsecond-line")]).unwrap_err().to_string();
    assert!(mangled.contains("XAI_API_KEY holds") && !mangled.contains("secret"));
    let lost =
        check("grok-4.7", &[("XAI_API_KEY", "k"), ("XAI_BASE_URL", "localhost:1/secret")]).unwrap_err().to_string();
    assert!(lost.contains("XAI_BASE_URL") && !lost.contains("secret"));
}

#[test]
fn an_owners_server_is_sent_only_the_key_that_its_entry_names() {
    let entries = [
        ("own", ""),
        ("own", "provider = 'openai'"),
        ("own", "provider = 'anthropic'"),
        ("own", "provider = 'gemini'"),
        ("grok-4.7", "[models.'grok-4.7']\nurl = 'URL'"),
    ];
    for (id, entry) in entries {
        let rig = Rig::with(entry, [answer(404, &[], &json!("Not here"))]);
        rig.ask(id, &question()).unwrap_err();
        let headers = format!("{:?}", rig.mock.requests()[0].headers);
        assert!(!headers.contains("secret") && !headers.contains("authorization"), "{headers}");
    }
    let rig = Rig::with("key_variable = 'MY_KEY'", [says("own", "e4")]);
    rig.ask("own", &question()).unwrap();
    assert_eq!(rig.mock.requests()[0].headers["authorization"], "Bearer secret-of-MY_KEY");
    let all = ["ANTHROPIC_API_KEY", "GEMINI_API_KEY", "GOOGLE_API_KEY", "MY_KEY", "OPENAI_API_KEY", "XAI_API_KEY"];
    assert_eq!(rig.catalog.key_variables(), all);
}

#[test]
fn a_key_that_a_server_echoes_reaches_no_error_or_reply() {
    let variables = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GEMINI_API_KEY", "XAI_API_KEY", "MY_KEY"];
    for (id, variable) in MODELS.into_iter().zip(variables) {
        // Long enough that a message is cut in the middle of one.
        let echo = format!("secret-of-{variable}, ").repeat(30);
        let echoes =
            [answer(401, &[], &json!({"error": {"message": echo}})), ok(json!(echo)), ok(json!({"seen": echo}))];
        for echoed in echoes.into_iter().chain([says(id, &echo)]) {
            let rig = Rig::with("key_variable = 'MY_KEY'", [echoed]);
            let seen = format!("{:?} {:?}", rig.ask(id, &question()), rig.catalog.resolve(id));
            assert!(seen.contains("[key]") && !seen.contains("secret"), "{seen}");
        }
    }
}

#[test]
fn a_redirect_does_not_carry_the_key_away() {
    let elsewhere = Mock::start(vec![says("claude-sonnet-5", "e4")]);
    let rig = Rig::new([answer(307, &[("location", &elsewhere.url)], &json!(""))]);
    assert!(
        matches!(rig.ask("claude-sonnet-5", &question()), Err(ModelError::Rejected(why)) if why.contains("redirect"))
    );
    assert!(elsewhere.requests().is_empty());
}

#[test]
fn a_key_pasted_into_the_file_is_not_repeated() {
    let mistakes = ["api_key = 'sk-secret'", "key_variable = 'sk-secret'", "url = 'https://me:secret@models.example'"];
    for mistake in mistakes {
        let said = format!("{:?}", catalog(&format!("[models.own]\n{mistake}")).unwrap_err());
        assert!(said.contains("line 2") && !said.contains("secret"), "{said}");
    }
}

/// Proxies are read from the process's environment, so another test is run again in a process that has one.
#[test]
fn loopback_goes_through_no_proxy() {
    let proxy = Mock::start(vec![answer(403, &[], &json!("Proxied"))]);
    let run = std::process::Command::new(std::env::current_exe().unwrap())
        .arg("chat::xai_bills_reasoning_beside_the_completion")
        .env_clear()
        .envs([("HTTP_PROXY", &proxy.url), ("ALL_PROXY", &proxy.url)])
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&run.stdout).contains("ok. 1 passed"), "{run:?}");
    assert!(proxy.requests().is_empty());
}
