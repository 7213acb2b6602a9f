//! What the conformance suite needs to know of SPAN.

use super::design::Design;
use super::draw::whole;
use super::example::bracing;
use super::rules::{BUILD, HEAVIEST_TEST, MAX_MEMBERS, TESTS};
use super::{Material, Member, Order, Point, Span};
use engine::conformance::{Cap, Conform};
use engine::{Dice, Seat, TICKS_PER_CALL, Tick, Viewer};

impl Conform for Span {
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool {
        let (building, mut changed) = (self.is_building(), false);
        for side in self.sides.iter_mut().filter(|side| building && !viewer.sees(side.seat)) {
            // Moving a member keeps its cost, which is public.
            for member in &mut side.design.members {
                let shift = 1 + dice.below(3) as i32;
                member.ends = member.ends.map(|[x, y]| [x + shift, y + shift]);
                changed = true;
            }
            side.loads.iter_mut().for_each(|(_, load)| *load += 1);
            for report in &mut side.reports {
                report.worst_load += 1;
                report.sag += 0.25;
            }
            if let Some(test) = &mut side.crossing {
                test.bridge.bars.pop();
            }
        }
        changed
    }

    fn secret_choice(&self, seat: Seat) -> Option<([Order; 2], Tick)> {
        let side = &self.sides[seat];
        let choices = [5, 6].map(|y| Member::new([4, y], [7, y], Material::Timber, 1));
        let is_new = |member: &Member| side.design.find(member.ends).is_none();
        let legal = choices.iter().all(|member| is_new(member) && side.design.admits(member, &self.site).is_ok());
        (self.is_building() && legal).then(|| (choices.each_ref().map(Order::add), BUILD - self.tick - 1))
    }

    fn caps(&self) -> Vec<Cap> {
        vec![
            Cap::fullest("members", self.sides.iter().map(|side| side.design.members.len()), MAX_MEMBERS),
            Cap::fullest("tests", self.sides.iter().map(|side| side.reports.len()), TESTS),
        ]
    }

    /// A deck, braced or not, with thin members hung from it at random up to the cap; and then tests of it.
    fn crowd(&self, seat: Seat, dice: &mut Dice) -> Vec<Order> {
        if !self.sides[seat].design.members.is_empty() {
            return vec![Order::Test { tonnes: dice.between(1.0, HEAVIEST_TEST) }];
        }
        let width = self.site.gorge.width;
        let count = (width + 3) / 4;
        let panels: Vec<[i32; 2]> = (0..count).map(|panel| [panel, panel + 1].map(|end| end * width / count)).collect();
        let mut design = Design::default();
        let offer = |design: &mut Design, [from, to]: [Point; 2], material| {
            let member = Member::new(from, to, material, 1);
            if design.find(member.ends).is_none() && design.admits(&member, &self.site).is_ok() {
                design.put(member);
            }
        };
        panels.iter().for_each(|panel| offer(&mut design, panel.map(|x| [x, 0]), Material::Deck));
        if dice.chance(0.5) {
            bracing(panels).into_iter().for_each(|ends| offer(&mut design, ends, Material::Timber));
        }
        for _ in 0..5 * MAX_MEMBERS {
            let from = design.members[dice.below(design.members.len())].ends[dice.below(2)];
            let to = from.map(|along| along + whole(dice, [-2, 2]));
            offer(&mut design, [from, to], [Material::Timber, Material::Cable][dice.below(2)]);
        }
        design.members.iter().map(Order::add).collect()
    }

    fn check_sanity(&self) -> Result<(), String> {
        let ensure = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
        let gorge = &self.site.gorge;
        for side in &self.sides {
            // Only orders change a design, so it needs no look on every tick.
            if self.tick.is_multiple_of(TICKS_PER_CALL) {
                ensure(side.design.cost(&self.site.prices) <= self.site.budget, "a bridge is over budget")?;
                side.design.members.iter().try_for_each(|member| gorge.admits(member))?;
            }
            for (_, body) in side.crossing.iter().flat_map(|crossing| crossing.bridge.world.bodies.iter()) {
                let at = body.translation();
                ensure(at.is_finite() && body.linvel().length() < 100.0, "a body has blown up")?;
                let in_cliff = at.y < -1.0 && !(-1.0..gorge.width as f32 + 1.0).contains(&at.x);
                ensure(!in_cliff && at.y > gorge.bed() as f32 - 1.0, "a body is in the rock")?;
            }
        }
        Ok(())
    }
}
