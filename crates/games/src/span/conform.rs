//! What the conformance suite needs to know of SPAN.

use super::rules::{BUILD, MAX_MEMBERS};
use super::{Material, Member, Order, Span};
use engine::conformance::Conform;
use engine::{Dice, Seat, Tick, Viewer};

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

    fn check_sanity(&self) -> Result<(), String> {
        let ensure = |holds: bool, fault: &str| if holds { Ok(()) } else { Err(fault.to_owned()) };
        let gorge = &self.site.gorge;
        for side in &self.sides {
            ensure(side.design.cost(&self.site.prices) <= self.site.budget, "a bridge is over budget")?;
            ensure(side.design.members.len() <= MAX_MEMBERS, "a bridge has too many members")?;
            side.design.members.iter().try_for_each(|member| gorge.admits(member))?;
            for (_, body) in side.crossing.iter().flat_map(|crossing| crossing.bridge.world.bodies.iter()) {
                let at = body.translation();
                ensure(at.is_finite() && body.linvel().length() < 100.0, "a body has blown up")?;
                let in_cliff = at.y < -1.0 && !(-1.0..gorge.width as f32 + 1.0).contains(&at.x);
                ensure(!in_cliff && at.y > gorge.bed() as f32 - 1.0, &format!("a body is in the rock, at {at}"))?;
            }
        }
        Ok(())
    }
}
