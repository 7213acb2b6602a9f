//! Every alert fires in a test, and leads to its entry in the runbook.

use super::prometheus::RULES;
use super::{list, read};
use crate::rig::text;
use serde_json::Value;
use std::collections::BTreeSet;
use std::process::Command;

const CASES: &str = "deploy/prometheus/rules.test.yml";

/// The items of the list `inner` in each item of a file's list `outer`.
fn items(path: &str, outer: &str, inner: &str) -> Vec<Value> {
    let file: Value = serde_norway::from_str(&read(path)).unwrap();
    list(&file[outer]).iter().flat_map(|item| list(&item[inner]).to_vec()).collect()
}

pub fn alerts() -> Vec<Value> {
    items(RULES, "groups", "rules")
}

fn names() -> BTreeSet<String> {
    alerts().iter().map(|alert| text(&alert["alert"])).collect()
}

#[test]
fn promtool_accepts_the_rules_and_fires_each_alert() {
    for args in [&["check", "rules", "--lint-fatal", RULES][..], &["test", "rules", CASES]] {
        let output = Command::new("promtool").args(args).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
    }
    let cases = items(CASES, "tests", "alert_rule_test");
    let fired = cases.iter().filter(|case| !list(&case["exp_alerts"]).is_empty()).map(|case| text(&case["alertname"]));
    assert_eq!(fired.collect::<BTreeSet<_>>(), names());
}

#[test]
fn every_alert_links_to_its_own_entry_in_the_runbook() {
    for alert in alerts() {
        let anchor = text(&alert["alert"]).to_lowercase();
        assert_eq!(alert["annotations"]["runbook_url"], format!("docs/runbook.md#{anchor}"));
    }
    let runbook = read("docs/runbook.md");
    let entries = runbook.lines().filter_map(|line| line.strip_prefix("### ")).map(String::from);
    assert_eq!(entries.collect::<BTreeSet<_>>(), names());
}
