//! How answers and refusals are written.

use crate::metrics::METRICS;
use actix_web::http::{StatusCode, header};
use actix_web::middleware::DefaultHeaders;
use actix_web::{HttpResponse, HttpResponseBuilder, ResponseError};
use protocol::ApiError;
use serde::Serialize;

/// A refusal on its way out of a handler.
#[derive(Debug)]
pub struct Refused(pub ApiError);

pub type Result<T> = std::result::Result<T, Refused>;
pub type Reply = Result<HttpResponse>;

impl Refused {
    /// The refusal, now that it is being sent.
    pub fn counted(&self) -> &ApiError {
        METRICS.refusals.with_label_values(&[self.0.error.name()]).inc();
        &self.0
    }
}

impl<E: Into<ApiError>> From<E> for Refused {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl std::fmt::Display for Refused {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl ResponseError for Refused {
    fn status_code(&self) -> StatusCode {
        StatusCode::from_u16(self.0.error.status()).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR)
    }

    fn error_response(&self) -> HttpResponse {
        let mut reply = HttpResponse::build(self.status_code());
        if let Some(seconds) = self.0.retry_after {
            reply.insert_header((header::RETRY_AFTER, seconds));
        }
        with_json(reply, self.counted())
    }
}

/// One line, with its newline, as a shell shows it best.
fn with_json(mut reply: HttpResponseBuilder, value: &impl Serialize) -> HttpResponse {
    let mut body = Vec::with_capacity(4096);
    serde_json::to_writer(&mut body, value).expect("wire types have a JSON form");
    body.push(b'\n');
    reply.content_type(header::ContentType::json()).body(body)
}

pub fn json(value: &impl Serialize) -> Reply {
    Ok(with_json(HttpResponse::Ok(), value))
}

pub fn text(text: String) -> Reply {
    Ok(HttpResponse::Ok().content_type(header::ContentType::plaintext()).body(text))
}

/// A player URL must reach no cache and no referrer.
pub fn safe_headers() -> DefaultHeaders {
    DefaultHeaders::new()
        .add((header::CACHE_CONTROL, "no-store"))
        .add((header::REFERRER_POLICY, "no-referrer"))
        .add((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
}
