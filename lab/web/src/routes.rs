//! The API.

use crate::exchange::{get, post};
use crate::refusal::Refusal;
use crate::{cards, export, lineage, records, runs, watch};
use actix_web::{HttpRequest, HttpResponse, Scope, web};

pub fn api() -> Scope {
    web::scope("/api")
        .route("/compare", post(|lab, flags| runs::start(lab.bench.compare(&flags)?)))
        .route("/experiment", post(runs::experiment))
        .route("/learn", post(runs::learn))
        .route("/match", post(|lab, flags| runs::start(lab.with_people().play(&flags)?)))
        .route("/fork", post(runs::fork))
        .route("/resume", post(runs::resume))
        .route("/stop", post(runs::stop))
        .route("/note", post(runs::note))
        .route("/run", web::get().to(runs::run))
        .route("/log", get(runs::log))
        .route("/narrative", web::get().to(runs::narrative))
        .route("/show", get(records::show))
        .route("/locate", get(records::locate))
        .route("/list", get(records::list))
        .route("/ratings", get(|lab, flags| lab.bench.ratings(&flags)))
        .route("/lineage", get(lineage::lineage))
        .route("/analyze", post(records::analyze))
        .route("/probe", post(records::probe))
        .route("/mine", post(|lab, flags| lab.bench.mine(&flags, |_| {})))
        .route("/mutate", post(records::mutate))
        .route("/import", web::post().to(records::import))
        .route("/export", web::get().to(export::export))
        .route("/matches", get(cards::matches))
        .route("/watch", web::get().to(watch::watch))
        .route("/answer", post(watch::answer))
        .route("/games", get(records::games))
        .route("/games/{game}/rulebook", web::get().to(records::rulebook))
        .default_service(web::to(unknown))
}

async fn unknown(request: HttpRequest) -> Result<HttpResponse, Refusal> {
    Err(Refusal::NotFound(format!("The lab has no route {} {}.", request.method(), request.path())))
}
