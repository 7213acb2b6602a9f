//! Gives a sketch's members their materials and sizes, for the heaviest truck that the budget allows.

use super::statics::{Envelope, analyse};
use games::span::rules::{MAX_SAG, MAX_SIZE};
use games::span::{Material, Member, View};

/// Sizes shift the forces in a truss that has members to spare, so the two are worked out in turn this many times.
const ROUNDS: usize = 3;
/// A moving truck presses a little harder than a parked one.
const BOUNCE: f64 = 1.03;

/// A bridge, and the truck that it is meant for.
pub struct Plan {
    pub members: Vec<Member>,
    pub tonnes: u32,
    pub cost: u32,
}

impl Plan {
    /// `None` if it is over budget.
    pub fn afford(members: Vec<Member>, tonnes: u32, view: &View) -> Option<Self> {
        let cost = members.iter().map(|member| member.cost(&view.prices)).sum();
        (cost <= view.budget).then_some(Self { members, tonnes, cost })
    }
}

/// One size for all, as large as the budget allows, and a guess at the truck.
pub fn evenly(sketch: Vec<Member>, view: &View) -> Plan {
    let plan = |size| {
        let material =
            |member: &Member| if member.material == Material::Deck { Material::Deck } else { Material::Timber };
        let members = sketch.iter().map(|member| Member { size, material: material(member), ..*member }).collect();
        Plan::afford(members, view.trucks[2], view)
    };
    (1..=MAX_SIZE).rev().find_map(plan).expect("every budget buys a truss of the thinnest timber")
}

/// Each member as cheap as its forces allow. `None` if the sketch carries no truck within the budget.
pub fn by_statics(sketch: Vec<Member>, view: &View) -> Option<Plan> {
    let mut plan = Plan { members: sketch, tonnes: 0, cost: 0 };
    for round in 0..ROUNDS {
        let forces = analyse(&plan.members, &view.gorge)?;
        let sized = |&tonnes: &u32| {
            let load = f64::from(tonnes) * BOUNCE;
            let members = plan.members.iter().zip(&forces.members).map(|(m, forces)| cheapest(m, forces, load, view));
            Plan::afford(members.collect::<Option<_>>()?, tonnes, view)
        };
        let too_soft = |tonnes: u32| round > 0 && forces.sag * f64::from(tonnes) > 0.9 * MAX_SAG;
        let carried = view.trucks.partition_point(|tonnes| !too_soft(*tonnes) && sized(tonnes).is_some());
        plan = sized(view.trucks[..carried].last()?)?;
    }
    Some(plan)
}

fn cheapest(member: &Member, forces: &Envelope, tonnes: f64, view: &View) -> Option<Member> {
    let [least, most] = forces.live.map(|live| forces.dead + live * tonnes);
    let of = |material: Material| {
        let unit = Member { material, size: 1, ..*member };
        let suits = (material == Material::Deck) == (member.material == Material::Deck)
            && (material != Material::Cable || least > -0.02 * most)
            && unit.length() <= material.longest();
        let size = suits.then(|| unit.load(least).abs().max(unit.load(most).abs()).ceil().max(1.0) as u32)?;
        (size <= MAX_SIZE).then_some(Member { size, ..unit })
    };
    Material::ALL.into_iter().filter_map(of).min_by_key(|member| view.prices.of(member.material) * member.size)
}
