//! Sending spans to an OpenTelemetry collector, as OTLP over HTTP. A thread of its own does so from a bounded queue, so a
//! collector that is slow or away costs spans and never time.

use crate::metrics::labelled_counter;
use actix_web::http::Uri;
use opentelemetry::{Key, KeyValue};
use opentelemetry_otlp::WithHttpConfig;
use opentelemetry_sdk::Resource;
use opentelemetry_sdk::error::OTelSdkResult;
use opentelemetry_sdk::trace::{SdkTracerProvider, SpanData, SpanExporter};
use prometheus::IntCounterVec;
use std::io::{Error, Result};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

/// The longest that a process puts off its exit for a collector.
const FLUSH_TIMEOUT: Duration = Duration::from_secs(2);

static PROVIDER: OnceLock<SdkTracerProvider> = OnceLock::new();

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

/// An exporter's setting, of which the form for traces alone comes first.
fn setting(name: &str) -> Option<String> {
    variable(&format!("OTEL_EXPORTER_OTLP_TRACES_{name}")).or_else(|| variable(&format!("OTEL_EXPORTER_OTLP_{name}")))
}

/// None unless the environment names a collector. The SDK reads its other variables itself.
pub fn connect(command: &str) -> Result<Option<&'static SdkTracerProvider>> {
    let spans = labelled_counter("spans_total", "Spans sent to the collector.", "outcome", ["exported", "lost"]);
    let is = |name, value: &str| variable(name).is_some_and(|set| set.eq_ignore_ascii_case(value));
    let is_off = is("OTEL_SDK_DISABLED", "true") || is("OTEL_TRACES_EXPORTER", "none");
    let Some(endpoint) = setting("ENDPOINT").filter(|_| !is_off) else { return Ok(None) };
    let otlp = opentelemetry_otlp::SpanExporter::builder().with_http().with_http_client(client(&endpoint)?).build();
    let exporter = Counted { otlp: otlp.map_err(Error::other)?, spans, failing: AtomicBool::new(false) };
    let provider = SdkTracerProvider::builder().with_resource(resource(command)).with_batch_exporter(exporter).build();
    Ok(Some(PROVIDER.get_or_init(|| provider)))
}

/// Sends the spans that are still queued. Call it last.
pub fn flush_traces() {
    if let Some(Err(error)) = PROVIDER.get().map(|provider| provider.shutdown_with_timeout(FLUSH_TIMEOUT)) {
        tracing::warn!(%error, "the last spans were not sent");
    }
}

fn client(endpoint: &str) -> Result<reqwest::blocking::Client> {
    let timeout = setting("TIMEOUT").and_then(|milliseconds| milliseconds.parse().ok()).unwrap_or(10_000);
    let client = reqwest::blocking::Client::builder().timeout(Duration::from_millis(timeout));
    let client = match endpoint.parse::<Uri>().unwrap_or_default().scheme_str() {
        Some("https") => client,
        // A collector without TLS is a near one, and an image with no certificates can reach it.
        Some("http") => client.no_proxy().tls_certs_only([]),
        // The value is left out, since it may hold a password.
        _ => return Err(Error::other("OTEL_EXPORTER_OTLP_ENDPOINT must be like http://collector:4318")),
    };
    // A blocking client cannot be made on an async runtime's thread.
    std::thread::spawn(|| client.build()).join().expect("making a client does not panic").map_err(Error::other)
}

fn resource(command: &str) -> Resource {
    let named = Resource::builder().build().get(&Key::new("service.name"));
    let resource = Resource::builder().with_attribute(KeyValue::new("service.version", crate::VERSION));
    match named.filter(|name| !name.as_str().starts_with("unknown_service")) {
        Some(_) => resource.build(),
        None => resource.with_service_name(format!("proving-ground-{command}")).build(),
    }
}

/// Counts what becomes of spans, and logs an outage once instead of for every batch.
#[derive(Debug)]
struct Counted {
    otlp: opentelemetry_otlp::SpanExporter,
    spans: IntCounterVec,
    failing: AtomicBool,
}

impl SpanExporter for Counted {
    async fn export(&self, batch: Vec<SpanData>) -> OTelSdkResult {
        let spans = batch.len() as u64;
        let sent = self.otlp.export(batch).await;
        self.spans.with_label_values(&[if sent.is_ok() { "exported" } else { "lost" }]).inc_by(spans);
        if let (false, Err(error)) = (self.failing.swap(sent.is_err(), Ordering::Relaxed), sent) {
            tracing::warn!(%error, "the collector is not taking spans: they are lost, and play goes on");
        }
        Ok(())
    }

    fn set_resource(&mut self, resource: &Resource) {
        self.otlp.set_resource(resource);
    }
}
