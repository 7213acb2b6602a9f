//! Telling the owner how a match, or a check-up, went.

use super::Session;
use anstream::println;
use anyhow::{Result, ensure};
use protocol::{CheckupReport, Claimed, Match, NewCheckup, SeatReport, State, Verdict};
use serde_json::json;
use std::time::Duration;
use tokio::time::{Instant, sleep};

const LONGEST_CHECKUP: Duration = Duration::from_secs(240);

/// The finished matches so far.
#[derive(Default)]
pub struct Tally {
    verdicts: Vec<Verdict>,
    rating_change: f64,
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let count = |wanted| self.verdicts.iter().filter(|&&verdict| verdict == wanted).count();
        let [won, drawn, lost] = [Verdict::Win, Verdict::Draw, Verdict::Loss].map(count);
        write!(f, "{won} won, {drawn} drawn, {lost} lost. Rating {:+.1}.", self.rating_change)
    }
}

impl Session<'_> {
    /// False if the match was cancelled.
    pub(super) async fn tell_result(&self, claimed: &Claimed, ended: &Match, tally: &mut Tally) -> Result<bool> {
        let State { result, score, .. } = self.persist(|| self.public.state(&claimed.player_url, "")).await?;
        let mut reports: Vec<SeatReport> = Vec::new();
        match &result {
            None => self.flags.seats.say(format_args!("  Cancelled. {}", ended.note.as_deref().unwrap_or_default())),
            Some(result) => {
                let outcome = result.outcome.name().to_uppercase();
                self.flags.seats.say(format_args!("  {outcome}, {} to {}: {}.", score.you, score.rival, result.reason));
                self.flags.seats.say(match (&result.rating, result.unrated_reason) {
                    (Some(rating), _) => {
                        format!(
                            "  Rating {} -> {} ({:+}), deviation {}. {}",
                            rating.before, rating.after, rating.change, rating.rd, rating.why
                        )
                    }
                    (None, reason) => {
                        format!("  Unrated: {}.", reason.map_or("no reason given", |reason| reason.name()))
                    }
                });
                tally.verdicts.push(result.outcome);
                tally.rating_change += result.rating.as_ref().map_or(0.0, |rating| rating.change);
                for url in std::iter::once(&claimed.player_url).chain(&claimed.partner_url) {
                    match self.public.get(&format!("{url}/report")).await {
                        Ok(report) => reports.push(report),
                        Err(error) => {
                            self.flags.seats.say(format_args!("  The match's page will have the report: {error}"))
                        }
                    }
                }
            }
        }
        for report in &reports {
            let role =
                ended.seats.get(report.seat).filter(|_| reports.len() > 1).map(|seat| format!("[{}] ", seat.role));
            for sentence in &report.summary {
                self.flags.seats.say(format_args!("  {}{sentence}", role.as_deref().unwrap_or_default()));
            }
        }
        if self.flags.seats.json {
            let Claimed { match_id, watch_url, .. } = claimed;
            let mut line = json!({"match": match_id, "status": ended.status, "watch_url": watch_url, "score": score});
            (line["result"], line["reports"]) = (json!(result), json!(reports));
            // It opens the seat, and these lines are what people keep and share.
            line["result"].as_object_mut().map(|result| result.remove("report_url"));
            println!("{line}");
        }
        Ok(result.is_some())
    }

    pub(super) async fn check_up(&mut self) -> Result<()> {
        let NewCheckup { url, prompt, report_url } = self.arena.post("/api/checkups", &()).await?;
        self.flags.seats.say("Checking the agent's tools. This takes about a minute.");
        self.agents.push(self.launcher.start(&url, &prompt)?);
        let began = Instant::now();
        let report = loop {
            let is_last = self.agents[0].exit().is_some() || began.elapsed() > LONGEST_CHECKUP;
            let report: CheckupReport = self.persist(|| self.public.get(&report_url)).await?;
            if report.finished || is_last {
                break report;
            }
            sleep(Duration::from_millis(250)).await;
        };
        self.agents.remove(0).stop().await;
        for check in &report.checks {
            let mark = check.passed.map_or("-", |passed| if passed { "ok" } else { "FAIL" });
            self.flags.seats.say(format_args!("  {mark:4}  {:11}  {}", check.check, check.found));
            if let Some(change) = &check.change {
                self.flags.seats.say(format_args!("{:21}{change}", ""));
            }
        }
        if let Some(seconds) = report.seconds_per_call {
            self.flags.seats.say(format_args!(
                "It takes {seconds} s a call. In RUSH and RALLY, every second above two costs points."
            ));
        }
        if self.flags.seats.json {
            println!("{}", json!(report));
        }
        ensure!(report.passed, "the agent did not pass the check-up");
        Ok(())
    }
}
