//! A bot's picture of its pan: upright boxes, and the statics of stacking one more.

use games::heft::rules::{GLASS_BEARS_KG, HANG, PAN_KG, PAN_WIDTH};
use games::heft::view::{Pan, Placed};
use games::heft::{Material, Piece, Shape};

const EDGE: f64 = PAN_WIDTH / 2.0;
/// Room left between neighbours, so that a piece on its way down does not catch a corner.
const GAP: f64 = 0.04;
/// Surfaces this close in height bear a piece together.
const LEVEL: f64 = 0.03;
/// How far inside its supports a weight must act.
const MARGIN: f64 = 0.08;
const STEEPEST_SLOPE: f64 = 0.14;
/// The share of its limit that glass is trusted with.
const GLASS_TRUST: f64 = 0.8;
/// The share of a piece's friction that the slope may use up.
const GRIP_TRUST: f64 = 0.7;
/// More pieces than a pan can ever hold.
const MOST_BLOCKS: usize = 24;

/// A piece as the upright box around it.
#[derive(Clone, Copy)]
pub struct Block {
    pub left: f64,
    pub right: f64,
    pub bottom: f64,
    pub top: f64,
    pub kg: f64,
    /// Where its weight acts along the deck.
    pub centre: f64,
    material: Material,
    /// Whether its top is a level face that can be built on.
    flat: bool,
    rolls: bool,
}

impl Block {
    /// `piece` on the deck with its middle at x = 0, flat or turned a quarter anticlockwise.
    pub fn of(piece: &Piece, upright: bool) -> Self {
        let (w, h) = if upright { (piece.h, piece.w) } else { (piece.w, piece.h) };
        let shape = piece.kind.shape;
        let lean = if upright { 1.0 } else { -1.0 };
        Self {
            left: -w / 2.0,
            right: w / 2.0,
            bottom: 0.0,
            top: h,
            kg: f64::from(piece.kg),
            centre: if shape == Shape::Wedge { lean * w / 6.0 } else { 0.0 },
            material: piece.kind.material,
            flat: matches!(shape, Shape::Crate | Shape::Plank),
            rolls: shape == Shape::Drum,
        }
    }

    fn seen(placed: &Placed) -> Self {
        let Placed { piece, x, y, turn, .. } = placed;
        let block = Self::of(piece, false);
        let (sin, cos) = if block.rolls { (0.0, 1.0) } else { libm::sincos(f64::from(*turn).to_radians()) };
        let (w, h) = (piece.w * cos.abs() + piece.h * sin.abs(), piece.w * sin.abs() + piece.h * cos.abs());
        let sag = if piece.kind.shape == Shape::Wedge { piece.h / 6.0 } else { 0.0 };
        Self {
            left: x - w / 2.0,
            right: x + w / 2.0,
            bottom: y - h / 2.0,
            top: y + h / 2.0,
            centre: x + block.centre * cos + sag * sin,
            flat: block.flat && (turn + 1).rem_euclid(90) <= 2,
            ..block
        }
    }

    pub fn x(&self) -> f64 {
        (self.left + self.right) / 2.0
    }

    pub fn y(&self) -> f64 {
        (self.bottom + self.top) / 2.0
    }

    fn width(&self) -> f64 {
        self.right - self.left
    }

    fn overlap(&self, other: &Self) -> f64 {
        self.right.min(other.right) - self.left.max(other.left)
    }

    fn rests_on(&self, other: &Self) -> bool {
        (self.bottom - other.top).abs() < LEVEL && self.overlap(other) > 0.0
    }
}

/// The blocks on a pan, each after those that it rests on.
#[derive(Clone)]
pub struct Pile(Vec<Block>);

impl Pile {
    pub fn seen(pan: &Pan) -> Self {
        let mut blocks: Vec<Block> = pan.pieces.iter().take(MOST_BLOCKS).map(Block::seen).collect();
        blocks.sort_by(|a, b| a.bottom.total_cmp(&b.bottom));
        Self(blocks)
    }

    pub fn add(&mut self, block: Block) {
        self.0.push(block);
    }

    /// The places worth trying for a block: the middle, the ends of the deck, and on or beside each other block.
    pub fn spots(&self, block: &Block) -> impl Iterator<Item = f64> {
        let half = block.width() / 2.0;
        let near = move |other: &Block| [other.x(), other.left - GAP - half, other.right + GAP + half];
        let flush = move |other: &Block| [other.left + half, other.right - half];
        [0.0, half - EDGE, EDGE - half]
            .into_iter()
            .chain(self.0.iter().flat_map(near))
            .chain(self.0.iter().filter(|other| other.flat).flat_map(flush))
            .filter(|x| x.abs() < EDGE)
    }

    /// Where `block` stops when it is lowered at `x`.
    pub fn lower(&self, block: &Block, x: f64) -> Block {
        let moved = Block { left: block.left + x, right: block.right + x, centre: block.centre + x, ..*block };
        let beneath = self.0.iter().filter(|other| moved.overlap(other) > -GAP / 2.0);
        let bottom = beneath.fold(0.0, |height, other| other.top.max(height));
        Block { bottom, top: bottom + block.top, ..moved }
    }

    /// The slope that the pan takes with `block` added; above 0, its right end is lower.
    fn slope_with(&self, block: &Block) -> f64 {
        let (turning, righting) = self.0.iter().chain([block]).fold((0.0, PAN_KG * HANG), |sums, block| {
            (sums.0 + block.kg * block.centre, sums.1 + block.kg * (HANG - block.y()))
        });
        turning / righting
    }

    /// Whether `block` stays where it is put, and nothing under it tips, slides or shatters.
    pub fn bears(&self, block: &Block) -> bool {
        let slope = self.slope_with(block);
        let grips = |block: &Block| slope.abs() < GRIP_TRUST * block.material.friction();
        let on_a_face = self.0.iter().all(|other| other.flat || !block.rests_on(other));
        slope.abs() < STEEPEST_SLOPE
            && self.0.iter().chain([block]).all(grips)
            && on_a_face
            && (!block.rolls || self.chocks(block))
            && self.carries(block, slope)
    }

    /// Whether a drum has something close on each side to stop it.
    fn chocks(&self, drum: &Block) -> bool {
        let walls =
            || self.0.iter().filter(|other| other.flat && other.bottom < drum.y() && other.top > drum.bottom + 0.15);
        let close = |gap: f64| (0.0..0.3).contains(&gap);
        walls().any(|wall| close(drum.left - wall.right)) && walls().any(|wall| close(wall.left - drum.right))
    }

    /// Passes each block's weight down to its supports, from the top of the pile to the deck.
    fn carries(&self, added: &Block, slope: f64) -> bool {
        let count = self.0.len();
        // For each block: the kilograms on it, their moment about x = 0, and whether the new weight is among them.
        let mut loads = [(0.0, 0.0, false); MOST_BLOCKS + 1];
        loads[count].2 = true;
        for index in (0..=count).rev() {
            let (block, (load, moment, affected)) = (self.0.get(index).unwrap_or(added), loads[index]);
            if affected && block.material == Material::Glass && load > GLASS_TRUST * GLASS_BEARS_KG {
                return false;
            }
            let (kg, height) = (block.kg + load, block.top - block.bottom);
            let acts_at = (moment + block.kg * block.centre + slope * height * (load + block.kg / 2.0)) / kg;
            let holds = |left: f64, right: f64| {
                (left.max(block.left) + MARGIN..=right.min(block.right) - MARGIN).contains(&acts_at)
            };
            let supports = || self.0[..index].iter().enumerate().filter(|(_, other)| block.rests_on(other));
            let by_place = |a: &(usize, &Block), b: &(usize, &Block)| a.1.left.total_cmp(&b.1.left);
            let Some(((first, left), (last, right))) = supports().min_by(by_place).zip(supports().max_by(by_place))
            else {
                if affected && !(block.bottom < LEVEL && holds(-EDGE, EDGE)) {
                    return false;
                }
                continue;
            };
            if affected && !holds(left.left, right.right) {
                return false;
            }
            let patch = |other: &Block| (other.left.max(block.left) + other.right.min(block.right)) / 2.0;
            let (from, to) = (patch(left).min(acts_at), patch(right).max(acts_at));
            let share = if first == last { 0.0 } else { (acts_at - from) / (to - from) };
            let from = if first == last { acts_at } else { from };
            for (support, kg, at) in [(first, kg * (1.0 - share), from), (last, kg * share, to)] {
                let (load, moment, was_affected) = loads[support];
                loads[support] = (load + kg, moment + kg * at, was_affected || affected);
            }
        }
        true
    }
}
