//! Making a span, and carrying its trace to another process.

use opentelemetry::propagation::TextMapPropagator;
use opentelemetry_sdk::propagation::TraceContextPropagator;
use std::collections::HashMap;
use tracing::Span;
use tracing_opentelemetry::OpenTelemetrySpanExt;

/// Marks the spans that [`span!`](crate::span) makes. No others are exported, since a library's may hold a URL.
pub const SPAN_TARGET: &str = "proving_ground::span";

const HEADER: &str = "traceparent";

/// `span!(parent, "name", fields…)`, where `parent` is `&Span` or `None`. Without a collector the fields are not evaluated.
#[macro_export]
macro_rules! span {
    ($parent:expr, $name:literal $(, $($fields:tt)+)?) => {
        tracing::info_span!(
            target: $crate::SPAN_TARGET,
            parent: $parent,
            $name,
            otel.status_code = tracing::field::Empty
            $(, $($fields)+)?
        )
    };
}

/// A span's place in its trace, and whether that is sampled, as a W3C `traceparent`. None without a collector.
pub fn traceparent(span: &Span) -> Option<String> {
    if span.is_disabled() {
        return None;
    }
    let mut headers = HashMap::new();
    TraceContextPropagator::new().inject_context(&span.context(), &mut headers);
    headers.remove(HEADER)
}

/// Puts a span that has just been made under the one that gave this [`traceparent`]. Without one it begins a trace.
pub fn continue_trace(span: Span, traceparent: Option<&str>) -> Span {
    if let Some(parent) = traceparent.filter(|_| !span.is_disabled()) {
        let headers = HashMap::from([(HEADER.to_owned(), parent.to_owned())]);
        let context = TraceContextPropagator::new().extract_with_context(&opentelemetry::Context::new(), &headers);
        // It fails only for a span that is already in use, which then keeps its own trace.
        let _ = span.set_parent(context);
    }
    span
}

/// Marks a span's work as having failed through the arena's fault.
pub fn mark_failed(span: &Span) {
    span.record("otel.status_code", "error");
}
