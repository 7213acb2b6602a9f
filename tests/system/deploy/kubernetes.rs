//! A real control plane on loopback addresses of its own. See tests/kubernetes.

use super::{attempt, binary_path, list, output, program};
use crate::rig::{Api, Process, free_port, text, until};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use tempfile::TempDir;
use tokio::process::Command;

pub struct Kubernetes {
    _process: Process,
    folder: TempDir,
}

impl Kubernetes {
    /// It validates, admits and stores, and runs nothing.
    pub async fn api_only() -> Self {
        Self::start(&[]).await
    }

    /// Kubernetes' own controllers make its pods, and each pod is a process.
    pub async fn with_node() -> Self {
        Self::start(&[binary_path()]).await
    }

    async fn start(binary: &[String]) -> Self {
        let (folder, [high, low]) = (TempDir::new().unwrap(), free_port().to_be_bytes());
        // Postgres's own user must be able to reach it.
        std::fs::set_permissions(folder.path(), PermissionsExt::from_mode(0o755)).unwrap();
        let mut command = program("tests/kubernetes/control-plane", &[folder.path()]).into_std();
        command.arg(format!("127.{high}.{low}")).args(binary);
        let mut process = Process::start(command, &folder.path().join("log"), 0, 0);
        until("Kubernetes is up", async || process.log().contains("Kubernetes is up") || process.has_exited()).await;
        assert!(!process.has_exited());
        Self { _process: process, folder }
    }

    fn client(&self, name: &str, args: &[&str]) -> Command {
        let mut command = program(name, args);
        command.env("HOME", self.folder.path()).env("KUBECONFIG", self.folder.path().join("kubeconfig"));
        command
    }

    /// `words` are parted by spaces.
    pub async fn helm(&self, words: &str) -> String {
        self.try_helm(words).await.unwrap_or_else(|printed| panic!("helm {words} failed: {printed}"))
    }

    pub async fn try_helm(&self, words: &str) -> Result<String, String> {
        attempt(&mut self.client("helm", &words.split_whitespace().collect::<Vec<_>>())).await
    }

    pub async fn kubectl(&self, args: &[&str]) -> String {
        output(&mut self.client("kubectl", args)).await
    }

    pub async fn get(&self, what: &str) -> Value {
        self.kubectl(&["get", what, "--output=json"]).await.parse().unwrap()
    }

    /// The strict gate: no unknown field, no warning, and nothing that `restricted` forbids. Returns what would be stored.
    pub async fn admit(&self, manifests: &str) -> Result<Vec<Value>, String> {
        let file = self.folder.path().join("manifests.yaml");
        std::fs::write(&file, manifests).unwrap();
        let gate = ["apply", "--dry-run=server", "--validate=strict", "--warnings-as-errors", "--output=json", "-f"];
        let admitted: Value = attempt(self.client("kubectl", &gate).arg(file)).await?.parse().unwrap();
        Ok(list(&admitted["items"]).to_vec())
    }

    pub async fn secret(&self, name: &str, key: &str) -> String {
        let template = format!("--output=go-template={{{{index .data {key:?} | base64decode}}}}");
        self.kubectl(&["get", "secret", name, &template]).await
    }

    /// The arena, through its Service.
    pub async fn arena(&self) -> Api {
        let service = &self.get("service/arena-gateway").await["spec"];
        Api { base: format!("http://{}:{}", text(&service["clusterIP"]), service["ports"][0]["port"]), ..Api::at(0) }
    }

    /// The names of the pods that have not ended, in order.
    pub async fn running(&self) -> Vec<String> {
        let pods = self.get("pods").await;
        let running = list(&pods["items"]).iter().filter(|pod| pod["status"]["phase"] != "Succeeded");
        running.map(|pod| text(&pod["metadata"]["name"])).collect()
    }

    /// A line for each process that has ended: its pod, and its exit code, or `crashed` if nobody had asked it to.
    pub fn exits(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("exits")).unwrap_or_default()
    }

    /// What the pods whose names start with `prefix` have printed.
    pub fn logs(&self, prefix: &str) -> String {
        let files = self.folder.path().join("logs").read_dir().into_iter().flatten().flatten();
        let named = files.filter(|file| file.file_name().to_string_lossy().starts_with(prefix));
        named.map(|file| std::fs::read_to_string(file.path()).unwrap_or_default()).collect()
    }
}

impl Drop for Kubernetes {
    fn drop(&mut self) {
        if std::thread::panicking() {
            let node = std::fs::read_to_string(self.folder.path().join("node.log")).unwrap_or_default();
            eprintln!("--- the node\n{node}--- exits\n{}--- pods\n{}", self.exits(), self.logs(""));
        }
    }
}
