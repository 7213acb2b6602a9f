//! From a list of pieces in order of preference to the lifts that stack them.

use super::pile::{Block, Pile};
use engine::{Dice, round};
use games::heft::rules::RAISE_KJ;
use games::heft::view::Shelved;
use games::heft::{Order, Shape};

/// Kept back from each lift, because a real pile stands a little higher than its picture.
const SLACK_KJ: f64 = 0.1;
/// What a plan's unspent charge is reckoned to be worth.
const SPARE_KG_PER_KJ: f64 = 15.0;

/// A piece, and how it should go on.
#[derive(Clone, Copy)]
pub struct Wish<'a> {
    pub from: &'a Shelved,
    pub upright: bool,
    /// The x that it is drawn towards.
    pub aim: f64,
}

/// One planned lift.
pub struct Step<'a> {
    pub wish: Wish<'a>,
    pub block: Block,
    pub cost: f64,
}

impl Step<'_> {
    pub fn order(&self) -> Order {
        let (piece, x) = (self.wish.from.piece.id.clone(), round(self.block.x(), 2));
        Order::Lift { piece, x, turn: self.wish.upright.then_some(90.0), drop: None }
    }
}

/// What a plan starts from.
pub struct Site {
    pub pile: Pile,
    pub battery: f64,
    /// How many metres higher a piece may go to be one metre nearer its aim.
    pub pull: f64,
}

impl Site {
    /// Puts each piece in turn on the lowest place that bears it. One that has no place gets a second try at the end.
    pub fn build<'a>(&self, wishes: &[Wish<'a>]) -> Vec<Step<'a>> {
        let (mut pile, mut battery, mut steps) = (self.pile.clone(), self.battery, Vec::new());
        let mut waiting = wishes.to_vec();
        for _ in 0..2 {
            waiting.retain(|&wish| {
                let Some(step) = self.place(&pile, wish, battery) else { return true };
                pile.add(step.block);
                battery -= step.cost;
                steps.push(step);
                false
            });
        }
        steps
    }

    /// Changes the list a little at a time, and keeps each change that gives a plan at least as good.
    pub fn improve<'a>(&self, mut wishes: Vec<Wish<'a>>, tries: usize, dice: &mut Dice) -> Vec<Step<'a>> {
        let mut best = self.build(&wishes);
        if wishes.is_empty() {
            return best;
        }
        for _ in 0..tries {
            let mut changed = wishes.clone();
            for _ in 0..=dice.below(2) {
                let mut wish = changed.remove(dice.below(changed.len()));
                wish.aim = dice.between(-1.5, 1.5);
                wish.upright ^= matches!(wish.from.piece.kind.shape, Shape::Crate | Shape::Wedge) && dice.chance(0.3);
                changed.insert(dice.below(changed.len() + 1), wish);
            }
            let steps = self.build(&changed);
            if worth(&steps) >= worth(&best) {
                (wishes, best) = (changed, steps);
            }
        }
        best
    }

    fn place<'a>(&self, pile: &Pile, wish: Wish<'a>, battery: f64) -> Option<Step<'a>> {
        let shape = Block::of(&wish.from.piece, wish.upright);
        let price = |block: &Block| wish.from.fetch + RAISE_KJ * block.kg * block.y() + SLACK_KJ;
        if price(&shape) > battery {
            return None;
        }
        let mut best: Option<(f64, Block)> = None;
        for block in pile.spots(&shape).map(|x| pile.lower(&shape, x)) {
            let fault = block.bottom + self.pull * (block.x() - wish.aim).abs();
            if price(&block) <= battery && best.is_none_or(|(least, _)| fault < least) && pile.bears(&block) {
                best = Some((fault, block));
            }
        }
        best.map(|(_, block)| Step { wish, block, cost: price(&block) })
    }
}

/// The mass that a plan adds. Charge left over counts too, because a later change may turn it into mass.
fn worth(steps: &[Step]) -> f64 {
    steps.iter().map(|step| step.block.kg - SPARE_KG_PER_KJ * step.cost).sum()
}
