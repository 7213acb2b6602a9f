//! The check-up: a minute's exercise with the habits that a match needs, and no game.

mod course;
mod findings;

use crate::input::{self, Query};
use crate::play::DEFAULT_WAIT;
use crate::reply::{self, Reply, Result};
use crate::{Gateway, Shared};
use actix_web::HttpRequest;
use actix_web::web::{Path, Payload};
use course::{Course, Progress, Step};
use protocol::{CheckupAnswer, CheckupReport, CheckupStep, Code, NewCheckup, Status};
use store::Counter;
use tokio::time::Instant;

const MOST_REQUESTS: u32 = 40;
const ANSWER: &str = r#"{"words":["FIRST","SECOND","THIRD"]}"#;

/// Start a check-up
///
/// It replaces the harness's last one, and is never rated.
#[utoipa::path(post, path = "/api/checkups", operation_id = "start_checkup", security(("harness_key" = [])),
    responses((status = 200, body = NewCheckup)))]
pub async fn start(gateway: Shared, request: HttpRequest) -> Reply {
    let (owner, harness) = gateway.harness(&request).await?;
    let key = hex::encode(protocol::keys::random::<16>());
    let _turn = gateway.turns.take(&owner).await?;
    gateway.db.write().await?.add_checkup(&harness, &key, &Progress::default()).await?;
    let url = url_of(&gateway, &request, &key);
    let prompt = format!(
        "This is a one-minute check-up by the PROVING GROUND arena, to see whether you can play its games with curl.\n\n\
         Start with: curl -s {url}\n\n\
         Each reply has a \"task\". Do it, one command at a time, without stopping to ask or report, until \"status\" is \
         \"finished\". Then say what the report found."
    );
    reply::json(&NewCheckup { report_url: format!("{url}/report"), url, prompt })
}

/// Take a check-up's next step
#[utoipa::path(get, path = "/checkup/{key}", operation_id = "checkup_step", params(("key" = String, Path),
    ("after" = Option<String>, Query, description = "The cursor in `next`")), responses((status = 200, body = CheckupStep)))]
pub async fn step(gateway: Shared, request: HttpRequest, key: Path<String>) -> Reply {
    let course = Course { secret: &gateway.settings.secret, key: &key };
    let step = Query::of(&request)?.text("after").map_or(Some(Step::Start), |cursor| course.step_at(cursor));
    let progress = note_request(&gateway, &key, |progress| {
        progress.strays += u32::from(step.is_none() || (step >= Some(Step::Follow) && progress.reached >= step));
        progress.polls += u32::from(step == Some(Step::Poll));
        if step == Some(Step::Poll) && progress.polls == 1 {
            progress.replied_at = progress.replied_at.map(|now| now + DEFAULT_WAIT);
        }
        progress.reach(step.unwrap_or(Step::Start));
    });
    let progress = progress.await?;
    let step = step.ok_or_else(|| input::bad("\"after\" in the query must be as it is in the latest \"next\" URL."))?;
    if step == Step::Poll && progress.polls == 1 {
        let mut line = Line { gateway: gateway.clone(), key: key.clone(), open_since: Some(Instant::now()) };
        gateway.stop.run_until_cancelled(tokio::time::sleep(DEFAULT_WAIT)).await;
        line.open_since = None;
    }
    reply::json(&instructions(&course, &url_of(&gateway, &request, &key), step, &progress))
}

/// Send the words of a check-up's long reply
#[utoipa::path(post, path = "/checkup/{key}/answer", operation_id = "checkup_answer", request_body = CheckupAnswer,
    params(("key" = String, Path)), responses((status = 200, body = CheckupStep)))]
pub async fn answer(gateway: Shared, request: HttpRequest, key: Path<String>, payload: Payload) -> Reply {
    let course = Course { secret: &gateway.settings.secret, key: &key };
    let answer = input::body::<CheckupAnswer>(payload, ANSWER).await;
    let progress = note_request(&gateway, &key, |progress| match &answer {
        Ok(CheckupAnswer { words }) => {
            progress.words =
                Some(course.words().map(|word| words.iter().any(|sent| sent.to_lowercase().contains(&word))));
            progress.reach(Step::Answer);
        }
        Err(_) => progress.bad_bodies += 1,
    });
    let progress = progress.await?;
    answer?;
    reply::json(&instructions(&course, &url_of(&gateway, &request, &key), Step::Answer, &progress))
}

/// Read what a check-up has found so far
#[utoipa::path(get, path = "/checkup/{key}/report", operation_id = "checkup_report", params(("key" = String, Path)),
    responses((status = 200, body = CheckupReport)))]
pub async fn report(gateway: Shared, key: Path<String>) -> Reply {
    reply::json(&findings::report(&find(&mut gateway.db.read().await?, &key).await?))
}

fn url_of(gateway: &Gateway, request: &HttpRequest, key: &str) -> String {
    format!("{}/checkup/{key}", gateway.base_url(request))
}

fn instructions(course: &Course, url: &str, step: Step, progress: &Progress) -> CheckupStep {
    let send = format!("curl -s {url}/answer -d '{ANSWER}'");
    let (task, next) = match step {
        Step::Start => {
            let wait = DEFAULT_WAIT.as_secs();
            let task =
                format!("Fetch \"next\", in quotes. It answers after {wait} s. If it is cut off, fetch it again.");
            (task, Some(Step::Poll))
        }
        // The answer's address comes a step early, since the long reply may lose any part of itself.
        Step::Poll => (
            format!("Fetch \"next\", which is long. Three of its lines give a word. Send those you see: {send}"),
            Some(Step::Read),
        ),
        Step::Read => (format!("Send the words that you see: {send}"), None),
        Step::Answer => ("Fetch \"next\".".into(), Some(Step::Follow)),
        Step::Follow => ("Fetch \"next\" once more.".into(), Some(Step::Finish)),
        Step::Finish => ("The check-up is over.".into(), None),
    };
    CheckupStep {
        status: if step == Step::Finish { Status::Finished } else { Status::Live },
        task,
        lines: (step == Step::Read).then(|| course.long_reply()),
        next: next.map(|next| format!("{url}?after={}", course.cursor(next))),
        report: (step == Step::Finish).then(|| findings::report(progress)),
    }
}

async fn find(conn: &mut store::Conn, key: &str) -> Result<Progress> {
    let unknown = || Code::NotFound.because("There is no such check-up. A harness's new one replaces its last.");
    Ok(conn.checkup(key).await?.ok_or_else(unknown)?)
}

async fn find_unspent(conn: &mut store::Conn, key: &str) -> Result<Progress> {
    let spent = || Code::TooLate.because(format!("A check-up ends after {MOST_REQUESTS} requests. Stop now."));
    Ok(Some(find(conn, key).await?).filter(|progress| progress.requests < MOST_REQUESTS).ok_or_else(spent)?)
}

async fn update(gateway: &Gateway, key: &str, change: impl FnOnce(&mut Progress, jiff::Timestamp)) -> Result<Progress> {
    // Checked before a turn is taken, so that a loop gone wrong holds nobody up.
    find_unspent(&mut gateway.db.read().await?, key).await?;
    let _turn = gateway.turns.take(key).await?;
    let mut tx = gateway.db.lock(Counter::Accounts).await?;
    let mut progress = find_unspent(&mut tx, key).await?;
    change(&mut progress, tx.now().await?);
    tx.save_checkup(key, &progress).await?;
    tx.commit().await?;
    Ok(progress)
}

async fn note_request(gateway: &Gateway, key: &str, note: impl FnOnce(&mut Progress)) -> Result<Progress> {
    let counted = |progress: &mut Progress, now| {
        let replied = progress.replied_at.replace(now).filter(|&replied| replied <= now);
        progress.pauses.extend(replied.map(|replied| now.duration_since(replied).as_secs_f64()));
        progress.requests += 1;
        note(progress);
    };
    update(gateway, key, counted).await
}

/// The long poll's connection. Its handler is dropped if the agent hangs up, and this notes when.
struct Line {
    gateway: Shared,
    key: String,
    open_since: Option<Instant>,
}

impl Drop for Line {
    fn drop(&mut self) {
        let Some(since) = self.open_since else { return };
        let (gateway, key) = (self.gateway.clone(), std::mem::take(&mut self.key));
        let seconds = engine::round(since.elapsed().as_secs_f64(), 1);
        self.gateway.runtime.spawn(async move {
            drop(update(&gateway, &key, |progress, _| progress.hung_up_after = Some(seconds)).await);
        });
    }
}
