//! The image, built with buildah on a local base, and the compose file that runs it.

use super::{attempt, binary_path, list, output, program, read};
use crate::rig::{Database, Process, Redis, Shape, free_port, text};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::TempDir;
use tokio::process::Command;

/// A store of images of its own, which needs no registry, no daemon and no container runtime.
struct Images(TempDir);

impl Images {
    async fn with_base_for(binary: &str) -> Self {
        let images = Self(TempDir::new().unwrap());
        let folder = images.0.path().display();
        let storage = format!("[storage]\ndriver = 'vfs'\ngraphroot = '{folder}/graph'\nrunroot = '{folder}/run'\n");
        std::fs::write(images.0.path().join("storage.conf"), storage).unwrap();
        output(&mut images.command("tests/base-image", &["localhost/base", binary])).await;
        images
    }

    fn command(&self, name: &str, args: &[&str]) -> Command {
        let mut command = program(name, args);
        command.env("CONTAINERS_STORAGE_CONF", self.0.path().join("storage.conf")).env("BUILDAH_ISOLATION", "chroot");
        command
    }

    fn build(&self, binary: &str) -> Command {
        self.command("deploy/image", &["--engine", "buildah", "--runtime-image", "localhost/base", "--binary", binary])
    }
}

/// The compose file's services, with the keys in `env_file`.
async fn compose(env_file: &Path) -> Result<Value, String> {
    let mut command = program("docker-compose", &["--file", "deploy/compose.yaml", "--env-file"]);
    command.arg(env_file).args(["config", "--format", "json"]).env_clear().env("PATH", std::env::var("PATH").unwrap());
    Ok(attempt(&mut command).await?.parse::<Value>().unwrap()["services"].take())
}

async fn compose_with_new_keys(folder: &Path) -> Value {
    output(&mut program("deploy/compose/keys", &[folder.join("env")])).await;
    compose(&folder.join("env")).await.unwrap()
}

#[tokio::test]
async fn the_image_runs_the_compose_files_roles_as_a_user_who_can_write_nothing() {
    let (images, database) = (Images::with_base_for(&binary_path()).await, Database::new(Shape::Cluster).await);
    output(images.build(&binary_path()).arg("build")).await;
    let services = compose_with_new_keys(database.folder.path()).await;
    let image = text(&services["gateway"]["image"]);
    let inspected = output(&mut images.command("buildah", &["inspect", "--type", "image", &image])).await;
    let config = inspected.parse::<Value>().unwrap()["OCIv1"]["config"].take();
    assert_eq!(config["User"], "65532:65532");
    let container = output(&mut images.command("buildah", &["from", "--pull-never", &image])).await;
    let run = |env: Vec<String>, args: Vec<String>| {
        let mut command = images.command("buildah", &["run"]);
        command.args(env.iter().flat_map(|variable| ["--env", variable]));
        command.args([container.trim(), "--", &text(&config["Entrypoint"][0])]).args(args);
        command
    };
    let words = |words: &str| words.split(' ').map(String::from).collect();
    for folder in ["/data", "/tmp/data", "/usr/local/bin"] {
        let up = format!("up --listen 127.0.0.1:{} --data {folder}", free_port());
        assert!(attempt(&mut run(vec![], words(&up))).await.unwrap_err().contains("Permission denied"));
    }

    // Only the addresses differ from what compose would run.
    let redis = Redis::start(&["--requirepass", &text(list(&services["redis"]["command"]).last().unwrap())]);
    let gateway = format!("127.0.0.1:{}", free_port());
    let roles = ["migrate", "gateway", "match-worker", "rating-worker", "house-bots"].map(|role| {
        let (link_port, ops_port) = (free_port(), free_port());
        let local = |value: &Value| {
            text(value)
                .replace("postgres://arena@postgres:5432/arena", &database.url)
                .replace("redis://redis:6379", &redis.url())
                .replace("0.0.0.0:8080", &gateway)
                .replace("gateway:8080", &gateway)
                .replace("0.0.0.0:7070", &format!("127.0.0.1:{link_port}"))
                .replace("0.0.0.0:9090", &format!("127.0.0.1:{ops_port}"))
        };
        let set = services[role]["environment"].as_object().unwrap().iter().filter(|(_, value)| !value.is_null());
        let env = set.map(|(name, value)| format!("{name}={}", local(value))).collect();
        let command = run(env, list(&services[role]["command"]).iter().map(local).collect());
        let mut process = Process::start(command.into_std(), &database.folder.path().join(role), 0, ops_port);
        // SIGKILL would end buildah and leave the role running.
        process.fatal = rustix::process::Signal::TERM;
        process
    });
    for role in &roles[1..] {
        role.ready().await;
    }
    let key = text(&services["gateway"]["environment"]["PROVING_GROUND_ADMIN_KEY"]);
    let smoke = format!("admin smoke --server {gateway} --key {key}");
    assert!(output(&mut run(vec![], words(&smoke))).await.contains("Verified match"));
}

#[tokio::test]
async fn with_no_binary_the_image_gets_what_cargo_builds_from_the_repository() {
    let images = Images::with_base_for("/bin/echo").await;
    // Nothing is compiled: this cargo looks at what it was given, and "builds" echo.
    let cargo = images.0.path().join("cargo").display().to_string();
    let script = "[ -f Cargo.lock ] && [ -f src/main.rs ] && [ ! -e target ] && [ ! -e deploy ] &&
                  mkdir -p target/release && mv /bin/echo target/release/proving-ground";
    std::fs::write(&cargo, format!("#!/bin/sh\n{script}\n")).unwrap();
    let tools = ["localhost/rust", "/bin/sh", "/bin/sh", "/bin/mkdir", "/bin/mv", "/bin/rm", "/bin/echo", &cargo];
    output(&mut images.command("tests/base-image", &tools)).await;
    let bases = ["--build-image", "localhost/rust", "--runtime-image", "localhost/base"];
    output(images.command("deploy/image", &["build", "--engine", "buildah", "--tag", "source"]).args(bases)).await;

    let container = output(&mut images.command("buildah", &["from", "localhost/proving-ground:source"])).await;
    let run = |name| images.command("buildah", &["run", container.trim(), "--", name, "built"]);
    assert_eq!(output(&mut run("proving-ground")).await, "built\n");
    assert!(attempt(&mut run("/bin/sh")).await.is_err(), "the builder's files are in the image");
}

#[tokio::test]
async fn the_script_hands_the_image_to_the_cluster_that_kubectl_points_at() {
    let (images, tools) = (Images::with_base_for("/bin/true").await, TempDir::new().unwrap());
    // Each loader is a stand-in that prints its arguments, and the names in the archive among them.
    let loader =
        r#"for word; do case $word in *.tar) tar -xOf "$word" manifest.json ;; *) printf '%s ' "$word" ;; esac; done"#;
    for (name, script) in [("kubectl", "echo $CONTEXT"), ("kind", loader), ("k3d", loader), ("minikube", loader)] {
        std::fs::write(tools.path().join("script"), format!("#!/bin/sh\n{script}\n")).unwrap();
        output(program("install", &["script", name]).current_dir(&tools)).await;
    }
    let path = format!("{}:{}", tools.path().display(), std::env::var("PATH").unwrap());
    for (context, verb, cluster) in [
        ("kind-my-own", "load image-archive", "--name my-own"),
        ("k3d-trial", "image import", "--cluster trial"),
        ("minikube", "image load", "--profile minikube"),
    ] {
        let printed =
            output(images.build("/bin/true").args(["--tag", "7"]).env("PATH", &path).env("CONTEXT", context)).await;
        for expected in [verb, cluster, r#""RepoTags":["localhost/proving-ground:7"]"#, "image.tag=7"] {
            assert!(printed.contains(expected), "{printed}");
        }
    }
    assert!(attempt(images.build("/bin/true").arg("push")).await.unwrap_err().contains("needs a repository"));
}

#[tokio::test]
async fn compose_has_no_default_password_opens_only_loopback_and_provisions_its_monitoring() {
    let folder = TempDir::new().unwrap();
    let (services, file) = (compose_with_new_keys(folder.path()).await, folder.path().join("env"));
    assert_eq!(compose_with_new_keys(folder.path()).await, services, "the keys were made again");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0);
    let keys = std::fs::read_to_string(&file).unwrap();
    for key in keys.lines() {
        std::fs::write(&file, keys.replace(key, "")).unwrap();
        assert!(compose(&file).await.unwrap_err().contains("run deploy/compose/keys"));
    }

    for service in services.as_object().unwrap().values() {
        assert!(list(&service["ports"]).iter().all(|port| port["host_ip"] == "127.0.0.1"));
        for mount in list(&service["volumes"]).iter().filter(|mount| mount["type"] == "bind") {
            let (source, target) = (text(&mount["source"]), text(&mount["target"]));
            assert!(Path::new(&source).exists(), "{source}");
            if let Some(name) = target.strip_prefix("/etc/prometheus/") {
                std::fs::copy(source, folder.path().join(name)).unwrap();
            }
        }
    }
    let checked = output(program("promtool", &["check", "config", "prometheus.yml"]).current_dir(&folder)).await;
    assert!(checked.contains("1 rule files found"), "{checked}");
    assert!(read("deploy/compose/grafana-datasource.yml").contains("uid: prometheus,"));
}

#[tokio::test]
async fn composes_keys_stay_however_their_file_was_saved_and_an_empty_one_is_made() {
    let folder = TempDir::new().unwrap();
    let (services, file) = (compose_with_new_keys(folder.path()).await, folder.path().join("env"));
    let keys = std::fs::read_to_string(&file).unwrap();
    let from_windows = format!("\u{feff}{}", keys.replace('\n', "\r\n"));
    for saved in [from_windows, keys.replace("POSTGRES", "export POSTGRES"), keys.replace('=', " = ")] {
        std::fs::write(&file, &saved).unwrap();
        assert_eq!(compose_with_new_keys(folder.path()).await, services, "{saved:?}");
    }
    std::fs::write(&file, "POSTGRES_PASSWORD=\r\n").unwrap();
    let filled = compose_with_new_keys(folder.path()).await;
    assert_eq!(text(&filled["postgres"]["environment"]["POSTGRES_PASSWORD"]).len(), 48);
}
