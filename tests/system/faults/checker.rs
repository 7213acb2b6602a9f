//! Holds what the clients were told against what the arena says afterwards.

use super::clients::Played;
use crate::rig::{Api, eventually, run};
use engine::{LogEntry, Replay};
use serde_json::json;

pub async fn check(arena: &Api, history: &[Played]) -> Vec<String> {
    eventually("the arena answers", async || {
        arena.try_send("GET", "/api/results", None, "").await.ok().filter(|reply| reply.status == 200)
    })
    .await;
    let mut findings = Vec::new();
    for played in history {
        findings.extend(
            check_match(arena, played).await.into_iter().map(|finding| format!("match {}: {finding}", played.match_id)),
        );
    }
    // The audit folds the results afresh, so it passes only if the ledger equals a rebuild.
    let (code, printed) = run(&["audit", &arena.base]).await;
    findings.extend((code != 0).then_some(printed));
    findings
}

async fn check_match(arena: &Api, played: &Played) -> Vec<String> {
    let found = arena.find_match(&played.match_id).await;
    if found["status"] != "finished" {
        return vec![format!("it is {}: {}", found["status"], found["note"])];
    }
    let replay: Replay =
        serde_json::from_value(arena.get(&format!("/api/matches/{}/replay", played.match_id)).await.ok()).unwrap();
    let mut findings: Vec<String> = tokio::task::spawn_blocking({
        let replay = replay.clone();
        move || {
            judge::verify(&games::GAMES, &replay)
                .err()
                .map(|fault| format!("its replay is rejected: {fault}"))
                .into_iter()
                .collect()
        }
    })
    .await
    .unwrap();

    let rows = found["ledger"].as_array().unwrap().len();
    let is_excused = ["practice", "house_cap", "pairing_cap"].iter().any(|reason| found["unrated_reason"] == *reason);
    let owners = found["seats"].as_array().unwrap().iter().filter(|seat| seat["house"].is_null()).count();
    if rows != if is_excused { 0 } else { owners } {
        findings.push(format!("it has {rows} ledger rows, and the reason {}", found["unrated_reason"]));
    }
    for seat in &played.seats {
        findings.extend(seat.surprises.iter().map(|reply| format!("seat {} was refused: {reply}", seat.seat)));
        if let Some(pair) = seat.ticks.windows(2).find(|pair| pair[0] > pair[1]) {
            findings.push(format!("seat {} saw time run back: {pair:?}", seat.seat));
        }
        let calls =
            || replay.log.iter().filter_map(|entry| if let LogEntry::Act(act) = entry { Some(act) } else { None });
        let mine = || calls().filter(|act| act.seat as u64 == seat.seat);
        for (call, receipt) in &seat.acknowledged {
            match mine().filter(|act| act.id == call["id"]).collect::<Vec<_>>()[..] {
                [act] if receipt["tick"] == act.tick && json!(act.orders) == call["orders"] => {}
                [act] => findings.push(format!("{call} with the receipt {receipt} was logged as {act:?}")),
                ref logged => {
                    findings.push(format!("{} is in the replay {} times", call["id"].as_str().unwrap(), logged.len()))
                }
            }
        }
        if mine().count() > seat.acknowledged.len() {
            findings.push(format!("seat {} has calls in the replay that were refused", seat.seat));
        }
        if seat.last["score"]["you"]
            != replay.result.totals[found["seats"][seat.seat as usize]["side"].as_u64().unwrap() as usize]
        {
            findings.push(format!("seat {} was told another score: {}", seat.seat, seat.last["score"]));
        }
    }
    if let Some(spectator) = &played.spectator {
        findings.extend(spectator.faults.iter().map(|fault| format!("a spectator saw {fault}")));
        findings.extend(
            (spectator.frame["result"] != json!(replay.result)).then(|| "a spectator saw another result".into()),
        );
    }
    findings
}
