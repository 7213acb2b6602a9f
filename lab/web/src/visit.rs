//! One request's use of the lab, which is synchronous and so is kept off the server's own thread.

use crate::refusal::Refusal;
use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest, web};
use anyhow::Result;
use lab_arena::Workbench;
use lab_match::People;
use lab_runs::Interface;
use std::future::{Ready, ready};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Another process may be the one that writes, so news is looked for and not announced.
const LOOK_EVERY: Duration = Duration::from_millis(25);
const LONGEST_WAIT: u64 = 30;

/// What requests share.
#[derive(Clone)]
pub struct Lab {
    /// It seats no person. In a batch, one match would give away the seed of its twin.
    pub bench: Workbench,
    pub people: Arc<People>,
}

impl Lab {
    pub fn new(bench: &Workbench) -> Self {
        Self { bench: bench.clone(), people: Arc::default() }
    }

    /// The bench for a single match, at which a person may sit.
    pub fn with_people(&self) -> Workbench {
        let mut bench = self.bench.clone();
        bench.people = Some(self.people.clone());
        bench
    }

    /// Does `work` on a thread that may block. Its bench is a copy, so each operation reads `models.toml` anew.
    pub async fn perform<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Self) -> Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let lab = self.clone();
        Ok(web::block(move || work(&lab)).await.map_err(|_| Refusal::Broken)??)
    }

    /// Waits until there is news, or for so many seconds.
    pub async fn wait(
        &self,
        seconds: u64,
        has_news: impl Fn(&Self) -> Result<bool> + Clone + Send + 'static,
    ) -> Result<(), Refusal> {
        let deadline = Instant::now() + Duration::from_secs(seconds.min(LONGEST_WAIT));
        while Instant::now() < deadline && !self.perform(has_news.clone()).await? {
            tokio::time::sleep(LOOK_EVERY).await;
        }
        Ok(())
    }
}

impl FromRequest for Lab {
    type Error = Refusal;
    type Future = Ready<Result<Self, Refusal>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let interface = match request.headers().get("Lab-Interface").map(|named| named.as_bytes()) {
            Some(b"page") => Interface::Page,
            Some(b"python") => Interface::Python,
            _ => Interface::Http,
        };
        let own = |shared: &web::Data<Self>| {
            let mut lab = Self::clone(shared);
            lab.bench.interface = interface;
            lab
        };
        ready(request.app_data().map(own).ok_or(Refusal::Broken))
    }
}
