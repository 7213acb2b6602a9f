//! Seed to arena: the yard, the prizes and the battery.

use super::rules::{SALES, YARD_PIECES};
use super::{Kind, Material, Piece, Shape};
use engine::{Dice, Seed, round};
use serde::{Deserialize, Serialize};

/// Every yard holds these, so that there is always something to build on; the rest are of any shape.
const SURE_SHAPES: [(Shape, usize); 4] = [(Shape::Crate, 6), (Shape::Plank, 3), (Shape::Wedge, 2), (Shape::Drum, 2)];
const YARD_MATERIALS: [Material; 8] = {
    use Material::{Glass, Ice, Steel, Stone, Wood};
    [Wood, Ice, Glass, Glass, Stone, Stone, Steel, Steel]
};
/// What fetching costs for each 100 kg, from the nearest shelf and from the farthest.
const HAUL_KJ: [f64; 2] = [0.2, 3.2];
/// What fetching costs whatever the mass.
const TRIP_KJ: f64 = 1.0;
/// The battery for each tonne in the yard.
const BATTERY_KJ: [f64; 2] = [15.0, 19.0];

/// A piece, and what it costs to bring to the pan.
#[derive(Serialize, Deserialize)]
pub struct Stock {
    pub piece: Piece,
    pub fetch: f64,
}

/// What both sides are dealt.
pub struct Draw {
    /// The yard, nearest shelf first, and then the prizes in the order of their sales.
    pub stock: Vec<Stock>,
    pub battery: f64,
}

pub fn draw(seed: &Seed) -> Draw {
    let dice = &mut seed.dice("yard");
    let mut shapes: Vec<Shape> = SURE_SHAPES.iter().flat_map(|&(shape, count)| vec![shape; count]).collect();
    shapes.resize_with(YARD_PIECES, || SURE_SHAPES[dice.below(SURE_SHAPES.len())].0);
    // Awkward shapes tend to lie near, so that the cheapest mass is not the easiest to stack.
    let distance = |shape| if matches!(shape, Shape::Wedge | Shape::Drum) { 0.6 } else { 1.0 };
    let mut shelved: Vec<(f64, Shape)> = shapes.iter().map(|&shape| (dice.unit() * distance(shape), shape)).collect();
    shelved.sort_by(|a, b| a.0.total_cmp(&b.0));

    let mut stock = Vec::new();
    for (shelf, (_, shape)) in shelved.into_iter().enumerate() {
        let material = YARD_MATERIALS[dice.below(YARD_MATERIALS.len())];
        let piece = cut(shelf, Kind { material, shape }, dice);
        let haul = HAUL_KJ[0] + (HAUL_KJ[1] - HAUL_KJ[0]) * shelf as f64 / (YARD_PIECES - 1) as f64;
        stock.push(Stock { fetch: round(TRIP_KJ + haul * f64::from(piece.kg) / 100.0, 1), piece });
    }
    let tonnes = stock.iter().map(|stock| f64::from(stock.piece.kg)).sum::<f64>() / 1000.0;
    let battery = round(tonnes * dice.between(BATTERY_KJ[0], BATTERY_KJ[1]), 0);

    let dice = &mut seed.dice("prizes");
    for sale in 0..SALES.len() {
        let shape = [Shape::Crate, Shape::Crate, Shape::Crate, Shape::Plank, Shape::Wedge][dice.below(5)];
        stock
            .push(Stock { piece: cut(YARD_PIECES + sale, Kind { material: Material::Gold, shape }, dice), fetch: 0.0 });
    }
    Draw { stock, battery }
}

/// Sizes are whole decimetres, so that a player can add them up and two piles can be brought level.
fn cut(index: usize, kind: Kind, dice: &mut Dice) -> Piece {
    let mut decimetres = |least: usize, most: usize| (least + dice.below(most - least + 1)) as f64 / 10.0;
    let (w, h) = match kind.shape {
        Shape::Crate if kind.material == Material::Gold => (decimetres(7, 10), decimetres(5, 7)),
        Shape::Crate => (decimetres(6, 12), decimetres(5, 9)),
        Shape::Plank => (decimetres(15, 21), decimetres(2, 3)),
        Shape::Wedge => (decimetres(10, 15), decimetres(5, 9)),
        Shape::Drum => {
            let across = decimetres(6, 10);
            (across, across)
        }
    };
    let kg = (w * h * kind.shape.fill() * kind.material.density()).round() as u32;
    Piece { id: format!("p{}", index + 1), kind, w, h, kg }
}
