//! An operation as a route. A GET takes its flags from the query, and a POST from a JSON body.

use crate::refusal::Refusal;
use crate::visit::Lab;
use actix_web::http::header::ContentType;
use actix_web::{HttpRequest, HttpResponse, Route, web};
use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Room for the longest file that the lab reads, with its escapes.
const MOST_BYTES: usize = 2 << 20;

/// One call of the lab, from its flags to its answer.
type Operation<Flags, Answer> = fn(&Lab, Flags) -> Result<Answer>;

pub fn get<F: DeserializeOwned + Send + 'static, A: Serialize + 'static>(operation: Operation<F, A>) -> Route {
    web::get().to(move |lab: Lab, request: HttpRequest| async move { answer(&lab, operation, query(&request)?).await })
}

pub fn post<F: DeserializeOwned + Send + 'static, A: Serialize + 'static>(operation: Operation<F, A>) -> Route {
    web::post().to(move |lab: Lab, body: web::Payload| async move {
        let body = bytes(body, MOST_BYTES).await?;
        let mut json = serde_json::Deserializer::from_slice(protocol::without_bom(&body));
        let flags = serde_path_to_error::deserialize(&mut json).map_err(malformed)?;
        json.end().map_err(malformed)?;
        answer(&lab, operation, flags).await
    })
}

pub async fn bytes(body: web::Payload, most: usize) -> Result<web::Bytes, Refusal> {
    body.to_bytes_limited(most).await.map_err(|_| Refusal::TooLarge(most >> 20))?.map_err(malformed)
}

pub fn query<F: DeserializeOwned>(request: &HttpRequest) -> Result<F, Refusal> {
    web::Query::from_query(request.query_string()).map(web::Query::into_inner).map_err(malformed)
}

pub async fn answer<F: Send + 'static, A: Serialize + 'static>(
    lab: &Lab,
    operation: Operation<F, A>,
    flags: F,
) -> Result<HttpResponse, Refusal> {
    let json = lab.perform(move |lab| Ok(serde_json::to_vec(&operation(lab, flags)?)?)).await?;
    Ok(HttpResponse::Ok().content_type(ContentType::json()).body(json))
}

fn malformed(error: impl std::fmt::Display) -> Refusal {
    Refusal::Malformed(error.to_string())
}
