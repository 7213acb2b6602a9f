//! A report's figures as the few sentences that an owner can act on.

use super::estimates::QUICK;
use engine::seconds;
use protocol::{Estimates, Finding, SeatReport};

/// The share of a match, or of a seat's orders, from which a waste is worth a sentence.
const NOTABLE: f64 = 0.2;

pub fn of(report: &SeatReport, unit: &str) -> Vec<String> {
    let SeatReport { total, seconds: length, orders, .. } = *report;
    let refused: Vec<String> = report.refused.iter().map(|(error, count)| format!("{count} {error}")).collect();
    let estimates = report.estimates.filter(|_| orders > 0);
    let sentences = [
        (orders == 0).then(|| "The seat gave no order.".into()),
        estimates.map(|estimates| finding(&estimates, total, unit)),
        estimates.and_then(|estimates| estimates.same_orders_sooner).filter(|&sooner| sooner > total).map(|sooner| {
            let quick = seconds(QUICK);
            format!(
                "The same orders, each within {quick} s of its state, would have made an estimated {sooner} {unit}."
            )
        }),
        report.between_looks.filter(|gaps| gaps.longest > NOTABLE * length && gaps.longest > 30.0).map(|gaps| {
            format!("It once went {} s without looking: it may have stopped, or waited on a command.", gaps.longest)
        }),
        report
            .idle_seconds
            .filter(|&idle| idle > NOTABLE * length && orders > 0)
            .map(|idle| format!("It had nothing queued for {idle} s of {length} s.")),
        report
            .skipped
            .filter(|&skipped| skipped as f64 > NOTABLE * orders as f64)
            .map(|skipped| format!("{skipped} of its {orders} orders were skipped; each receipt said why.")),
        (!refused.is_empty()).then(|| format!("Calls were refused whole: {}.", refused.join(", "))),
    ];
    sentences.into_iter().flatten().collect()
}

fn finding(estimates: &Estimates, total: f64, unit: &str) -> String {
    let Estimates { pace, house_plan_at_pace: at_pace, house_plan_quick: quick, .. } = *estimates;
    let verdict = match estimates.finding {
        Finding::Slow => "Slow rather than wrong",
        Finding::Wrong => "Wrong rather than slow",
        Finding::SlowAndWrong => "Both slow and wrong",
        Finding::Neither => "Neither slow nor wrong",
    };
    let quicker =
        if quick > at_pace { format!(", and {quick} with orders every {} s", seconds(QUICK)) } else { String::new() };
    format!(
        "{verdict}, by estimate: it made {total} {unit} with orders every {pace} s. house:great's plan makes about \
         {at_pace} at that pace{quicker}."
    )
}
