//! Who is asking, by the key that they bring.

use crate::Gateway;
use crate::reply::Result;
use actix_web::HttpRequest;
use actix_web::http::header;
use protocol::{ApiError, Code};
use store::Bearer;

pub fn header_text<'a>(request: &'a HttpRequest, name: &str) -> Option<&'a str> {
    request.headers().get(name)?.to_str().ok()
}

/// The key in the `Authorization` header.
pub fn key_of(request: &HttpRequest) -> Option<&str> {
    let (scheme, key) = header_text(request, header::AUTHORIZATION.as_str())?.trim().split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(key.trim())
}

fn no_key(kind: &str) -> ApiError {
    Code::BadKey.because(format!("This needs a valid {kind} key, sent as: -H 'Authorization: Bearer KEY'"))
}

impl Gateway {
    async fn bearer(&self, key: Option<&str>, kind: &str) -> Result<Bearer> {
        let key = key.ok_or_else(|| no_key(kind))?;
        let bearer = self.db.read().await?.bearer(key).await?.ok_or_else(|| no_key(kind))?;
        if bearer.banned {
            Err(Code::Forbidden.because("This owner is banned from the arena.").into())
        } else {
            Ok(bearer)
        }
    }

    /// The owner whose own key this request carries.
    pub async fn owner(&self, request: &HttpRequest) -> Result<String> {
        match self.bearer(key_of(request), "owner").await? {
            Bearer { owner, harness: None, .. } => Ok(owner),
            _ => Err(Code::BadKey.because("That is a harness key, and this needs the owner key.").into()),
        }
    }

    /// The owner and harness whose key this request carries.
    pub async fn harness(&self, request: &HttpRequest) -> Result<(String, String)> {
        self.harness_of(key_of(request)).await
    }

    pub async fn harness_of(&self, key: Option<&str>) -> Result<(String, String)> {
        match self.bearer(key, "harness").await? {
            Bearer { owner, harness: Some(harness), .. } => Ok((owner, harness)),
            _ => Err(Code::BadKey
                .because("That is an owner key, and this needs a harness key from POST /api/harnesses.")
                .into()),
        }
    }

    pub fn admin(&self, request: &HttpRequest) -> Result<()> {
        let Some(admin_key) = &self.settings.admin_key else {
            return Err(Code::BadKey.because("This gateway has no admin key: set PROVING_GROUND_ADMIN_KEY.").into());
        };
        if key_of(request).is_some_and(|key| admin_key.is(key)) { Ok(()) } else { Err(no_key("admin").into()) }
    }
}
