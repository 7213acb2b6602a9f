//! One side's bridge on paper.

use super::draw::Site;
use super::rules::MAX_MEMBERS;
use super::{Gorge, Material, Member, Point, Prices};
use engine::Stale;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Design {
    /// In the order in which they were added.
    pub members: Vec<Member>,
}

impl Design {
    pub fn cost(&self, prices: &Prices) -> u32 {
        self.members.iter().map(|member| member.cost(prices)).sum()
    }

    pub fn find(&self, ends: [Point; 2]) -> Option<usize> {
        self.members.iter().position(|member| member.ends == ends)
    }

    /// The left and right x of each deck member.
    pub fn panels(&self) -> impl Iterator<Item = [i32; 2]> {
        self.members.iter().filter(|member| member.material == Material::Deck).map(|deck| deck.ends.map(|[x, _]| x))
    }

    /// The first stretch of road that has no deck.
    pub fn gap(&self, gorge: &Gorge) -> Option<[i32; 2]> {
        let mut reached = 0;
        while let Some([_, right]) = self.panels().find(|&[left, _]| left == reached) {
            reached = right;
        }
        let resumes = self.panels().map(|[left, _]| left).filter(|&left| left > reached).min();
        (reached < gorge.width).then(|| [reached, resumes.unwrap_or(gorge.width)])
    }

    /// Says why `member` cannot be added, or replace the one between its ends, if it cannot.
    pub fn admits(&self, member: &Member, site: &Site) -> Result<(), Stale> {
        site.gorge.admits(member)?;
        let [left, right] = member.ends.map(|[x, _]| x);
        let overlaps = |&[from, to]: &[i32; 2]| from < right && to > left && [from, to] != [left, right];
        if let Some([from, to]) = self.panels().find(overlaps).filter(|_| member.material == Material::Deck) {
            return Err(format!("that overlaps the deck from x = {from} to {to}; remove it first").into());
        }
        let replaced = self.find(member.ends).map(|index| self.members[index].cost(&site.prices));
        if replaced.is_none() && self.members.len() == MAX_MEMBERS {
            return Err(format!("a bridge has at most {MAX_MEMBERS} members; remove one first").into());
        }
        let (cost, left) = (member.cost(&site.prices), site.budget + replaced.unwrap_or(0) - self.cost(&site.prices));
        if cost > left {
            return Err(format!("that costs {cost} and you have {left} for it; shrink or remove others first").into());
        }
        Ok(())
    }

    pub fn put(&mut self, member: Member) {
        match self.find(member.ends) {
            Some(index) => self.members[index] = member,
            None => self.members.push(member),
        }
    }

    /// The members that an anchor holds, however indirectly. The rest go with the scaffolding.
    pub fn attached(&self, gorge: &Gorge) -> Vec<Member> {
        let mut held = gorge.anchors.clone();
        let holds = |held: &[Point], member: &Member| member.ends.map(|end| held.contains(&end));
        while let Some(next) = self.members.iter().find(|member| matches!(holds(&held, member), [a, b] if a != b)) {
            held.extend(next.ends);
        }
        self.members.iter().filter(|member| held.contains(&member.ends[0])).copied().collect()
    }
}

/// Every point at which one of `members` ends, from left to right, and each member's ends as places in that list.
pub fn joints(members: &[Member]) -> (Vec<Point>, Vec<[usize; 2]>) {
    let mut points: Vec<Point> = members.iter().flat_map(|member| member.ends).collect();
    points.sort_unstable();
    points.dedup();
    let ends = members.iter().map(|member| member.ends.map(|end| points.partition_point(|&point| point < end)));
    let ends = ends.collect();
    (points, ends)
}
