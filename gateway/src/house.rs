//! The house bots' route.

use crate::caller::key_of;
use crate::reply::{self, Reply};
use crate::{Shared, input};
use actix_web::{HttpRequest, web};
use protocol::{Code, HouseDuty, HouseReport, HouseSeat};

pub async fn duty(gateway: Shared, request: HttpRequest, payload: web::Payload) -> Reply {
    let secret = &gateway.settings.secret;
    if !key_of(&request).is_some_and(|key| secret.is_house_key(key)) {
        return Err(Code::BadKey.because("This route is for house bots that have this arena's cluster secret.").into());
    }
    let report: HouseReport = input::body(payload, "a house-bot process's report").await?;
    let seats = gateway.lobby.house_duty(&report).await?.into_iter().map(|row| HouseSeat {
        token: secret.seat_token(&row.match_id, row.seat),
        game: row.game.name,
        seat: row.seat,
        level: row.level,
        clock: row.clock,
    });
    reply::json(&HouseDuty { seats: seats.collect() })
}
