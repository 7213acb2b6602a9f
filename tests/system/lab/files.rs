//! Agent and experiment files, as owners really write and save them.

use super::model::Model;
use super::owner::{AGENT, KEY, Owner, list};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn version(owner: &Owner, player: &str) -> Value {
    owner.json(&format!("compare {player} bot:good --game chess --max-calls 0 --fresh"))["players"][0]["plays"].take()
}

#[test]
fn a_mistake_in_an_agent_file_is_named_with_its_line_before_anything_is_spent() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    owner.write(".env", "OTHER_KEY=unknown");
    owner.write("settings", format!("key = {KEY}"));
    for (file, because) in [
        ("model = 'mock'\nharness = 'quick'", "line 2: this build does not have \"quick\"; it has harness:fast@1"),
        ("harness = 'fast@7'", "line 1: this build does not have"),
        ("\nharness = 'fast'", "line 2: harness:fast@1 needs a model"),
        ("harness = 'fast'\n\nmodel = 'mok'", "line 3: "),
        ("harness = 'fast'\nmodel = 'claude-sonnet-5'", "line 2: "),
        ("harness = 'deliberate'\nmodel = 'plain'", "line 2: this harness's actor needs tool"),
        (&format!("{AGENT}playbok = []"), "line 3: unknown field `playbok`"),
        (&format!("{AGENT}instructions = 'unclosed"), "line 3: "),
        (&format!("{AGENT}attempts = 0"), "line 3: attempts is a number from 1 to 10"),
        (
            &format!("{AGENT}access = ['drop']"),
            "line 3: the harness fast does not take access, which is for deliberate and memory",
        ),
        (&format!("{AGENT}lessons = [\n'One.',\n'One.',\n]"), "line 5: lesson "),
        (&format!("{AGENT}lessons = [\n'{}']", "x".repeat(401)), "line 4: a lesson has 1 to 400 characters"),
        ("harness = 'memory'\nmodel = 'mock'\nlessons = ['No cue.']", "line 3: a lesson in a memory needs \"when\""),
        ("harness = 'deliberate'\nmodel = 'mock'\ntools = ['web']", "line 3: this build does not have \"web\""),
        (
            "harness = 'deliberate'\nmodel = 'mock'\naccess = ['checkpoint']",
            "line 3: analyzer:checkpoint@1 cannot be called in play",
        ),
        ("harness = 'command'", "line 1: harness:command needs a command"),
        (
            "harness = 'command'\ncommand = ['sh -c true']",
            "line 2: there is no program \"sh -c true\" that can be run. No shell",
        ),
        (
            &format!("harness = 'command'\ncommand = ['true', '--key={KEY}']"),
            "line 2: the command holds the key in MOCK_KEY",
        ),
        ("harness = 'command'\ncommand = ['true', '.env']", "line 2: .env cannot become part of the Version"),
        ("harness = 'command'\ncommand = ['true']\nfiles = ['settings']", "line 3: settings cannot become part"),
        ("harness = 'command'\ncommand = ['true']\nfiles = ['../secret']", "line 3: ../secret is not in or under"),
    ] {
        owner.write("bad.toml", file);
        owner.refused("compare agent.toml bad.toml --game chess", &format!("bad.toml, {because}"));
    }
    owner.refused("show bad.toml", "proving-ground: bad.toml, line 3: ");
    assert_eq!((model.calls(), owner.json("log")), (0, json!([])));
}

#[test]
fn so_is_a_mistake_in_an_experiment_file() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    owner.write("sub/agent.toml", AGENT);
    owner.write("sub/bad.toml", "harness = 'fast'\nmodl = 'mock'");
    let file = |kind: &str, rest: &str| {
        format!("kind = '{kind}'\ngame = 'chess'\nplayers = ['agent.toml', 'bot:good']\n{rest}")
    };
    let with_players =
        |players: &str| format!("kind = 'swiss'\ngame = 'chess'\nplayers = [\n'agent.toml',\n{players}]");
    for (file, because) in [
        (file("knockout", ""), "line 1: unknown variant `knockout`"),
        (file("swiss", "").replace("chess", "chess@9"), "line 2: "),
        (with_players(""), "line 3: this kind of experiment has 2 to 64 players"),
        (with_players("'bot:god'"), "line 5: there is no bot"),
        (with_players("'model:mock'"), "line 5: agent and model:mock are the same player"),
        (with_players("'bad.toml'"), "line 5: sub/bad.toml, line 2: unknown field `modl`"),
        (with_players("{ player = 'bot:good', actor = 'mock' }"), "line 5: bot:good is not a Version"),
        (file("duplicate", "matches = 3"), "line 4: each seed is played from both sides"),
        (file("gauntlet", "rounds = 2"), "line 4: only a swiss has rounds"),
        (file("gauntlet", "clock = 'blitz'"), "line 4: the clock is lockstep or realtime"),
        (file("gauntlet", "budget = { dollars = 1 }"), "line 4: unknown field `dollars`"),
        (file("gauntlet", "budget = { usd = nan }"), "line 4: a budget is a number"),
        (file("gauntlet", "limits = { calls = 0 }"), "line 4: a match's limits"),
    ] {
        owner.write("sub/trial.toml", file);
        owner.refused("experiment sub/trial.toml", &format!("sub/trial.toml, {because}"));
    }
    assert_eq!((model.calls(), owner.json("log")), (0, json!([])));
}

#[test]
fn a_file_saved_on_windows_is_the_same_version_and_any_real_change_is_another() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    let clean = format!("{AGENT}instructions = '''\nBe bold.\nBe naïve.'''\nlessons = ['Castle early.']\n");
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let reordered = format!("name = 'other'\n# A remark.\n{}", clean.replace("'fast'", "'FAST@1'"));
    let saved = |content: &[u8]| {
        owner.write("saved.toml", content);
        version(&owner, "saved.toml").to_string()
    };
    let alike = [clean.as_bytes(), windows.as_bytes(), &utf16, reordered.as_bytes()].map(saved);
    assert_eq!(BTreeSet::from(alike.clone()).len(), 1, "{alike:?}");

    let changed = [
        ("early", "late"),
        ("bold", "calm"),
        ("'fast'", "'planner'"),
        ("'mock'", "'plain'"),
        ("'mock'", "'mock+max_tokens=9'"),
    ];
    let versions: BTreeSet<String> =
        changed.iter().map(|(old, new)| saved(clean.replace(old, new).as_bytes())).chain(alike).collect();
    assert_eq!(versions.len(), changed.len() + 1);

    owner.write("saved.toml", [AGENT.as_bytes(), b"instructions = 'na\xEFve'"].concat());
    owner.refused("match saved.toml bot:good --game chess", "line 3: this is not UTF-8");
}

/// As Notepad saves it, with spaces left at the ends of its lines.
fn from_windows(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{}\r\n", text.replace('\n', "  \r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn a_commands_prompts_skills_and_paths_from_windows_make_the_same_version() {
    let owner = Owner::new();
    let agent = |paths: &str| format!("harness = 'command'\n{paths}\ninstructions = \"\"\"\nOne.\nTwo.\"\"\"\n");
    let (skill, script) = ("# Playbook\n\n- Be naïve.\n", "echo one\necho two\n");
    owner.write("unix/agent.toml", agent("command = ['sh', './bin/play.sh']\nfiles = ['skills/new/SKILL.md']"));
    owner.write("unix/skills/new/SKILL.md", skill);
    owner.write("unix/bin/play.sh", script);
    let paths = [r"command = ['sh', '.\bin\play.sh']", r#"files = ["skills\new\\SKILL.md ", 'bin//play.sh']"#];
    owner.write("windows/agent.toml", from_windows(&agent(&paths.join("\n"))));
    owner.write("windows/skills/new/SKILL.md", from_windows(skill));
    owner.write("windows/bin/play.sh", format!("\u{FEFF}{}", script.replace('\n', "\r\n")));
    let unix = owner.json("show unix/agent.toml");
    assert_eq!(unix["agent"]["settings"]["files"], json!({"bin/play.sh": script, "skills/new/SKILL.md": skill}));
    assert_eq!(owner.json("show windows/agent.toml"), unix);

    owner.write("windows/bin/play.sh", script.replace('\n', " \n"));
    assert_ne!(owner.json("show windows/agent.toml")["ref"], unix["ref"]);
    owner.write("windows/skills/new/SKILL.md", &from_windows(skill)[2..]);
    owner.refused("show windows/agent.toml", "UTF-16 without a byte order mark");
}

#[test]
fn an_experiment_from_windows_is_the_same_run() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    owner.write("agents/new.toml", AGENT);
    let file = |path: &str| format!("kind = 'gauntlet'\ngame = 'chess'\nplayers = [{path}, 'bot:good']\nseed = 1\n");
    let begun = |content: &[u8]| {
        owner.write("trial.toml", content);
        owner.json("experiment trial.toml --max-calls 0")["run"].take()
    };
    let unix = begun(file("'agents/new.toml'").as_bytes());
    for path in [r"'agents\new.toml'", r#""agents\new.toml""#, r#""agents\\new.toml ""#] {
        assert_eq!(begun(&from_windows(&file(path))), unix, "{path}");
    }
    for path in [r#""agents\old.toml""#, r#""C:\Users\agent.toml""#] {
        owner.write("trial.toml", file(path));
        owner.refused("experiment trial.toml", "write a path with / or in single quotes");
    }
}

#[test]
fn a_player_is_seated_with_another_model_as_another_version() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    assert_eq!(version(&owner, "agent.toml+actor=plain"), version(&owner, "model:plain"));
    let players = "['agent.toml', { kind = 'player', player = 'agent.toml', actor = 'plain' }]";
    owner.write(
        "both.toml",
        format!("kind = 'gauntlet'\ngame = 'chess'\nplayers = {players}\nmatches = 1\nlimits = {{ calls = 1 }}"),
    );
    assert_eq!(list(&owner.json("experiment both.toml")["standings"]).len(), 2);
    assert_ne!(model.asked()[0].0["model"], model.asked()[1].0["model"]);
}

#[test]
fn a_model_that_has_answered_cannot_become_another_under_the_same_id() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    let catalog = std::fs::read_to_string(owner.path("proving-ground-lab/models.toml")).unwrap();
    let edit = |more: &str| owner.write("proving-ground-lab/models.toml", format!("{catalog}\n{more}"));
    version(&owner, "model:plain");
    edit("name = 'small'");
    owner.play("model:plain bot:good --game chess --match-calls 1");
    edit("name = 'small'\ntimeout = 5");
    version(&owner, "model:plain");
    edit("name = 'large'");
    owner.refused("match model:plain bot:good --game chess", "give the changed one a new name");
}

#[test]
fn two_copies_of_a_file_are_told_apart_by_their_folders() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    ["new", "old"].iter().for_each(|folder| owner.write(&format!("{folder}/agent.toml"), AGENT));
    owner.json("compare new/agent.toml old\\agent.toml --game chess --max-calls 0");
    assert_eq!(owner.json("log")[0]["title"], "new/agent against old/agent");
}

#[test]
fn a_files_earlier_versions_and_any_record_can_be_named_in_short() {
    let model = Model::playing_examples();
    let owner = Owner::with(&model);
    let versions = ["One.", "Two.", "Three."].map(|text| {
        owner.write("agent.toml", format!("{AGENT}instructions = '{text}'"));
        version(&owner, "agent.toml")
    });
    let shown = |typed: &str| {
        let output = owner.command("show --json").arg(typed).output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap_or_default()["ref"].take()
    };
    assert_eq!(
        ["agent.toml~2", "agent.toml~1", "agent.toml", "agent"].map(shown)[..],
        [&versions[..], &versions[2..]].concat()
    );
    assert_eq!(shown("agent.toml~3"), Value::Null);
    assert!(owner.text("list versions").contains("agent, from 20"));

    let played = owner.play("bot:good bot:good --game holdem")["ref"].take();
    let id = &played.as_str().unwrap()["match:".len()..];
    for typed in [id.into(), format!("Match:{}", &id[..6]), format!(" `match:{id}`. "), id.to_uppercase()] {
        assert_eq!(shown(&typed), played, "{typed}");
    }
    assert_eq!(shown(&format!("{}/step/1.", &id[..8])), format!("match:{id}/step/1"));
}
