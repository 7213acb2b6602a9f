//! A real Prometheus, with the arena's rules loaded.

use super::list;
use crate::rig::{Api, Process, free_port, until};
use serde_json::{Value, json};
use std::process::Command;
use tempfile::TempDir;

pub const RULES: &str = "deploy/prometheus/rules.yml";

pub struct Prometheus {
    process: Process,
    _folder: TempDir,
}

impl Prometheus {
    /// Returns once it has scraped every role. `labels` are put on all their series.
    pub async fn scraping(roles: &[Process], labels: Value) -> Self {
        let (folder, port) = (TempDir::new().unwrap(), free_port());
        let targets: Vec<String> = roles.iter().map(|role| format!("127.0.0.1:{}", role.ops_port)).collect();
        let config = json!({
            "global": {"scrape_interval": "1s", "evaluation_interval": "1s"},
            "rule_files": [std::fs::canonicalize(RULES).unwrap()],
            "scrape_configs": [{"job_name": "any/name", "static_configs": [{"targets": targets, "labels": labels}]}],
        });
        std::fs::write(folder.path().join("config.yml"), config.to_string()).unwrap();
        let mut command = Command::new("prometheus");
        command.args(["--config.file=config.yml", "--storage.tsdb.path=data"]).current_dir(folder.path());
        command.arg(format!("--web.listen-address=127.0.0.1:{port}"));
        let process = Process::start(command, &folder.path().join("log"), port, port);
        until("Prometheus is up", async || process.ops("/-/ready").await.is_some()).await;
        let prometheus = Self { process, _folder: folder };
        until("every role is scraped", async || prometheus.values("up == 1").await.len() == roles.len()).await;
        prometheus
    }

    async fn ask(&self, route: &str) -> Value {
        Api::at(self.process.port).get(&format!("/api/v1/{route}")).await.ok()["data"].take()
    }

    /// What a query gives now: one value for each series.
    pub async fn values(&self, query: &str) -> Vec<f64> {
        let escaped: String = query.bytes().map(|byte| format!("%{byte:02X}")).collect();
        let data = self.ask(&format!("query?query={escaped}")).await;
        list(&data["result"]).iter().map(|series| series["value"][1].as_str().unwrap().parse().unwrap()).collect()
    }

    /// Every rule, with how it last fared.
    pub async fn rules(&self) -> Vec<Value> {
        list(&self.ask("rules").await["groups"]).iter().flat_map(|group| list(&group["rules"]).to_vec()).collect()
    }
}
