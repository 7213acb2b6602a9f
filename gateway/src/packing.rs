//! Gzip for what a browser reads. Replies that may hold a secret are left alone, since a packed length can betray one.

use crate::caller::header_text;
use actix_web::body::{BodySize, BoxBody, MessageBody, to_bytes};
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderValue};
use actix_web::middleware::Next;
use actix_web::{Error, HttpRequest, error, web};

/// Below this, packing saves about as much as its headers cost.
const SMALLEST: u64 = 400;

pub fn accepts_gzip(request: &HttpRequest) -> bool {
    header_text(request, header::ACCEPT_ENCODING.as_str()).is_some_and(|accepted| accepted.contains("gzip"))
}

fn is_worth_packing(reply: &ServiceResponse) -> bool {
    let request = reply.request();
    let is_public = || request.method() == Method::GET && !request.headers().contains_key(header::AUTHORIZATION);
    let is_packed = || reply.headers().contains_key(header::CONTENT_ENCODING) || request.path().ends_with(".png");
    !request.path().starts_with("/play/")
        && accepts_gzip(request)
        && is_public()
        && !is_packed()
        && matches!(reply.response().body().size(), BodySize::Sized(SMALLEST..))
}

pub async fn pack(request: ServiceRequest, next: Next<BoxBody>) -> Result<ServiceResponse, Error> {
    let reply = next.call(request).await?;
    if !is_worth_packing(&reply) {
        return Ok(reply);
    }
    let (request, reply) = reply.into_parts();
    let (mut head, body) = reply.into_parts();
    let plain = to_bytes(body).await.map_err(error::ErrorInternalServerError)?;
    // Off this thread, which also carries orders.
    let packed = web::block(move || store::gzip(&plain)).await?;
    head.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    head.headers_mut().insert(header::VARY, HeaderValue::from_static("accept-encoding"));
    Ok(ServiceResponse::new(request, head.set_body(BoxBody::new(packed))))
}
