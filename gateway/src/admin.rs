//! An admin's acts. Each is written to the audit log in the transaction that carries it out.

use crate::input::{self, Query, prose};
use crate::openapi::Paging;
use crate::reply::{self, Reply, Result};
use crate::{Gateway, Shared};
use actix_web::{HttpRequest, web};
use protocol::{AdminAction, AdminDone, AdminLog, AdminVerb, Code, UnratedReason};
use store::{Conn, Counter};

/// Invite, ban, void, rebuild or hide
#[utoipa::path(post, path = "/api/admin/actions", operation_id = "admin_act", request_body = AdminAction,
    security(("admin_key" = [])), responses((status = 200, body = AdminDone)))]
pub async fn act(gateway: Shared, request: HttpRequest, payload: web::Payload) -> Reply {
    gateway.admin(&request)?;
    let act: AdminAction = input::body(payload, r#"{"action":"void","subject":"MATCH","reason":"collusion"}"#).await?;
    let act = AdminAction {
        subject: prose("subject", &act.subject, 200)?,
        reason: prose("reason", &act.reason, 1000)?,
        ..act
    };
    let invite = (act.action == AdminVerb::Invite).then(|| protocol::keys::new_key("invite"));

    let mut tx = gateway.db.lock(Counter::Ledger).await?;
    let message = match act.action {
        AdminVerb::Invite => {
            tx.add_invite(invite.as_deref().unwrap_or_default()).await.map(|()| "It is good for one sign-up.")?
        }
        AdminVerb::Ban => set_banned(&mut tx, &act.subject, true).await.map(|()| "The owner is banned.")?,
        AdminVerb::Unban => set_banned(&mut tx, &act.subject, false).await.map(|()| "The ban is lifted.")?,
        AdminVerb::Void => void(&mut tx, &act.subject).await?,
        AdminVerb::Rebuild => {
            rebuild(&gateway, &mut tx, &act.subject).await.map(|()| "The ledger is being rebuilt.")?
        }
        AdminVerb::Hide => {
            let hidden = tx.hide_comment(act.subject.parse().unwrap_or(0)).await?;
            hidden
                .then_some("The comment is hidden.")
                .ok_or_else(|| Code::NotFound.because("There is no such comment."))?
        }
    };
    tx.log_admin(&act).await?;
    tx.commit().await?;
    if act.action == AdminVerb::Ban {
        gateway.lobby.withdraw_claims(&act.subject, None).await?;
    }
    reply::json(&AdminDone { message: message.into(), invite })
}

async fn set_banned(tx: &mut Conn, owner: &str, banned: bool) -> Result<()> {
    if !tx.set_banned(owner, banned).await? {
        return Err(Code::NotFound.because("There is no owner of that name.").into());
    }
    // The boards lose or regain its harnesses.
    Ok(tx.count(Counter::Generation, 1).await.map(drop)?)
}

async fn void(tx: &mut Conn, id: &str) -> Result<&'static str> {
    let row = tx.find_match(id).await?.ok_or_else(protocol::ApiError::no_such_match)?;
    match (tx.result_of(id).await?, row.stakes.unrated_reason) {
        (Some(result), _) => {
            Ok(tx.add_correction(&result.game, Some(id)).await.map(|()| "The match is being voided.")?)
        }
        (None, Some(UnratedReason::Voided)) => Ok("The match was already voided."),
        (None, Some(reason)) => {
            Err(Code::TooLate.because(format!("That match is not rated: {}.", reason.name())).into())
        }
        (None, None) => Err(Code::TooEarly.because("That match has not been rated yet.").into()),
    }
}

async fn rebuild(gateway: &Gateway, tx: &mut Conn, subject: &str) -> Result<()> {
    let named = |game: &&str| subject.eq_ignore_ascii_case("all") || subject.eq_ignore_ascii_case(game);
    let games: Vec<&str> = gateway.games.iter().map(|kind| kind.info.id).filter(named).collect();
    if games.is_empty() {
        return Err(Code::NotFound.because(format!("\"subject\" must be all, or {}.", gateway.game_names())).into());
    }
    for game in games {
        tx.add_correction(game, None).await?;
    }
    Ok(())
}

/// Read the audit log, oldest first
#[utoipa::path(get, path = "/api/admin/actions", operation_id = "admin_log", params(Paging), security(("admin_key" = [])),
    responses((status = 200, body = AdminLog)))]
pub async fn log(gateway: Shared, request: HttpRequest) -> Reply {
    gateway.admin(&request)?;
    let page = Query::of(&request)?.page()?;
    let mut rows = gateway.db.read().await?.admin_log(page.after.unwrap_or(0), page.fetch()).await?;
    let next = page.cut(&mut rows, &gateway, &request, |entry| entry.seq);
    reply::json(&AdminLog { rows, next })
}
