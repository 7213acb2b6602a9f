//! Resizes a bridge from the loads that its latest test measured.

use super::sizing::Plan;
use games::span::rules::MAX_SIZE;
use games::span::{Material, Member, Order, Verdict, View};

const UNTESTED_MARGIN: f64 = 1.03;

/// Changes the bridge and tests it again, or leaves it and says `done`.
pub fn orders(view: &View) -> Vec<Order> {
    let Some(test) = view.tests.last() else {
        return vec![Order::Test { tonnes: view.trucks[2].into() }];
    };
    let is_last = view.tests_left == 0;
    if view.changed_since_test || (is_last && test.result == Verdict::Held) {
        return vec![Order::Done];
    }
    // A change that cannot be tested gets a margin, and aims no higher than the truck that has just failed.
    let margin = if is_last { UNTESTED_MARGIN } else { 1.0 };
    let within_reach = |&&tonnes: &&u32| match test.result {
        Verdict::Sagged => f64::from(tonnes) < test.tonnes,
        _ => !is_last || f64::from(tonnes) <= test.tonnes,
    };
    let resized = |&tonnes: &u32| {
        let scale = margin * f64::from(tonnes) / test.tonnes;
        // A run that stopped short did not load every member, so none is thinned on its word.
        let fit = |(member, load): (Member, Option<i32>)| match test.result {
            Verdict::Sagged => Some(member),
            _ => resize(member, f64::from(load?) / 100.0 * scale, view),
        };
        Plan::afford(view.members.iter().map(fit).collect::<Option<_>>()?, tonnes, view)
    };
    let Some(plan) = view.trucks.iter().rev().filter(within_reach).find_map(resized) else {
        return vec![Order::Done];
    };

    let built = view.members.iter().map(|(member, _)| member);
    let mut changes: Vec<(Member, &Member)> = built.zip(&plan.members).filter(|(old, new)| old != *new).collect();
    // Savings come first, so that the budget holds at every step.
    changes.sort_by_key(|(old, new)| i64::from(new.cost(&view.prices)) - i64::from(old.cost(&view.prices)));
    let tonnes = f64::from(plan.tonnes);
    let is_settled = is_last || (changes.is_empty() && tonnes == test.tonnes);
    let next = if is_settled { Order::Done } else { Order::Test { tonnes } };
    changes.into_iter().map(|(_, new)| Order::add(new)).chain([next]).collect()
}

/// The cheapest member that bears `load` times what `member` does. Timber and steel stand in for each other.
fn resize(member: Member, load: f64, view: &View) -> Option<Member> {
    let force = load * if load < 0.0 { member.push_limit() } else { member.pull_limit() };
    let materials: &[Material] = match member.material {
        Material::Timber | Material::Steel => &[Material::Timber, Material::Steel],
        _ => &[member.material],
    };
    let of = |&material: &Material| {
        let unit = Member { material, size: 1, ..member };
        let size = (unit.load(force).abs() - 1e-9).ceil().max(1.0) as u32;
        (size <= MAX_SIZE && unit.length() <= material.longest()).then_some(Member { size, ..unit })
    };
    materials.iter().filter_map(of).min_by_key(|member| member.cost(&view.prices))
}
