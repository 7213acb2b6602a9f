//! Choosing lifts: which piece next, and where.

use super::pile::{Block, Care, Pile};
use engine::round;
use games::heft::rules::RAISE_KJ;
use games::heft::view::Shelved;
use games::heft::{Order, Shape};

/// Kept back from each lift, because a real pile stands a little higher than its picture.
const SLACK_KJ: f64 = 0.1;

/// One planned lift.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub from: &'a Shelved,
    pub upright: bool,
    pub block: Block,
    pub cost: f64,
}

impl Step<'_> {
    pub fn order(&self) -> Order {
        let (piece, x) = (self.from.piece.id.clone(), round(self.block.x(), 2));
        Order::Lift { piece, x, turn: self.upright.then_some(90.0), drop: None }
    }
}

/// How a builder goes about it.
#[derive(Clone, Copy)]
pub struct Method {
    pub care: Care,
    /// Whether it stands pieces on end.
    pub turns: bool,
}

/// Takes the lift of the highest merit that the pile bears, again and again, until `budget` buys no more.
pub fn build<'a>(
    mut pile: Pile,
    yard: &'a [Shelved],
    mut budget: f64,
    method: Method,
    merit: impl Fn(&Pile, usize, &Step) -> f64,
) -> Vec<Step<'a>> {
    let mut left: Vec<usize> = (0..yard.len()).collect();
    let mut steps = Vec::new();
    loop {
        let mut best: Option<(f64, usize, Step)> = None;
        for &index in &left {
            let from = &yard[index];
            let can_turn =
                method.turns && from.piece.kind.shape != Shape::Drum && from.piece.kind.shape != Shape::Plank;
            for &upright in &[false, true][..1 + usize::from(can_turn)] {
                let shape = Block::of(&from.piece, upright);
                let price = |block: &Block| from.fetch + RAISE_KJ * block.kg * block.y() + SLACK_KJ;
                if price(&shape) > budget {
                    continue;
                }
                for x in pile.spots(&shape) {
                    let block = pile.lower(&shape, x);
                    let step = Step { from, upright, block, cost: price(&block) };
                    if step.cost > budget {
                        continue;
                    }
                    let worth = merit(&pile, index, &step);
                    if best.is_none_or(|(most, ..)| worth > most) && pile.bears(&block, method.care) {
                        best = Some((worth, index, step));
                    }
                }
            }
        }
        let Some((_, index, step)) = best else { return steps };
        left.retain(|&other| other != index);
        pile.add(step.block);
        budget -= step.cost;
        steps.push(step);
    }
}

/// The mass that a plan adds.
pub fn kg(steps: &[Step]) -> f64 {
    steps.iter().map(|step| step.block.kg).sum()
}
