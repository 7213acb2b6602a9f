//! The operators' port: `/metrics`, `/healthz` and `/readyz`.

use actix_web::dev::Server;
use actix_web::{App, HttpResponse, HttpServer, web};
use prometheus::{IntGauge, IntGaugeVec, TextEncoder};
use std::net::TcpListener;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static READY: LazyLock<IntGaugeVec> =
    LazyLock::new(|| crate::metrics::levels("ready", "1 while this role can do its job.", &["role"]));

/// Whether a role can do its job now. Clones share one flag, which starts unset.
#[derive(Clone, Default)]
pub struct Readiness {
    flag: Arc<AtomicBool>,
    shown: Option<IntGauge>,
}

impl Readiness {
    /// One that is also a metric, under this role's name.
    pub fn of(role: &str) -> Self {
        Self { flag: Arc::default(), shown: Some(READY.with_label_values(&[role])) }
    }

    /// Says whether the role is ready, and returns whether that is news.
    pub fn set(&self, ready: bool) -> bool {
        self.shown.iter().for_each(|gauge| gauge.set(ready.into()));
        self.flag.swap(ready, Ordering::Relaxed) != ready
    }

    /// Whether the role is ready.
    pub fn is_ready(&self) -> bool {
        self.flag.load(Ordering::Relaxed)
    }
}

/// The server for the port. `/readyz` passes while every one of `roles` is ready.
pub fn serve_ops(listener: TcpListener, roles: Vec<Readiness>) -> std::io::Result<Server> {
    let roles = web::Data::new(roles);
    let app = move || {
        App::new()
            .app_data(roles.clone())
            .route("/healthz", web::get().to(async || "ok\n"))
            .route("/readyz", web::get().to(readyz))
            .route("/metrics", web::get().to(metrics))
    };
    Ok(HttpServer::new(app).workers(1).disable_signals().listen(listener)?.run())
}

async fn readyz(roles: web::Data<Vec<Readiness>>) -> HttpResponse {
    if roles.iter().all(Readiness::is_ready) {
        HttpResponse::Ok().body("ready\n")
    } else {
        HttpResponse::ServiceUnavailable().body("not ready\n")
    }
}

async fn metrics() -> HttpResponse {
    match TextEncoder::new().encode_to_string(&prometheus::gather()) {
        Ok(text) => HttpResponse::Ok().content_type(prometheus::TEXT_FORMAT).body(text),
        Err(error) => HttpResponse::InternalServerError().body(error.to_string()),
    }
}
