//! From the seed to the site that both sides build on.

use super::rules::{DEEPEST, TRUCKS, WIDTHS};
use super::{Channel, Gorge, Prices};
use engine::{Dice, Seed};
use serde::{Deserialize, Serialize};

/// A bank lower than this has no anchor at its top.
const LOWEST_CRAG: i32 = 4;

#[derive(Serialize, Deserialize)]
pub struct Site {
    pub gorge: Gorge,
    pub prices: Prices,
    pub budget: u32,
    /// Tonnes, in the order in which they cross.
    pub trucks: Vec<u32>,
}

pub fn site(seed: &Seed) -> Site {
    let gorge = gorge(&mut seed.dice("gorge"));
    let dice = &mut seed.dice("market");
    let [deck, timber, steel, cable] = [[7, 13], [3, 6], [9, 16], [4, 10]].map(|range| whole(dice, range) as u32);
    // The cost of a truss grows faster than its span. Following it, and the prices, keeps every site buildable.
    let width = f64::from(gorge.width);
    let metre = f64::from(deck + 3 * timber + steel) * (1.2 + width / 12.0);
    let budget = (width * metre * dice.between(0.75, 1.2) / 10.0).round() as u32 * 10;
    let dice = &mut seed.dice("trucks");
    let trucks = TRUCKS.iter().map(|tonnes| (tonnes * dice.between(0.94, 1.06)).round() as u32).collect();
    Site { gorge, prices: Prices { deck, timber, steel, cable }, budget, trucks }
}

fn gorge(dice: &mut Dice) -> Gorge {
    let width = whole(dice, WIDTHS);
    let bed = -whole(dice, [DEEPEST - 2, DEEPEST]);
    let banks = [(); 2].map(|()| if dice.chance(0.4) { whole(dice, [LOWEST_CRAG, 8]) } else { whole(dice, [0, 2]) });
    let left = [whole(dice, [1, 3]), -whole(dice, [3, 6])];
    let right = [width - whole(dice, [1, 3]), -whole(dice, [3, 6])];
    let pier = dice.chance(0.3).then(|| [whole(dice, [left[0] + 4, right[0] - 4]), -whole(dice, [4, 7])]);

    let mut floor = vec![[0, left[1]], left, [left[0] + 2, bed]];
    floor.extend(pier.iter().flat_map(|&[x, y]| [[x - 1, bed], [x, y], [x + 1, bed]]));
    floor.extend([[right[0] - 2, bed], right, [width, right[1]]]);

    let mut anchors = vec![[0, 0], [width, 0]];
    anchors.extend([[0, banks[0]], [width, banks[1]]].into_iter().filter(|&[_, y]| y >= LOWEST_CRAG));
    anchors.extend([left, right].into_iter().filter(|_| dice.chance(0.55)).chain(pier));
    anchors.sort_unstable();

    let [from, to] = match pier {
        Some([x, _]) if x - left[0] > right[0] - x => [left[0] + 1, x - 1],
        Some([x, _]) => [x + 1, right[0] - 1],
        None => [left[0] + 2, right[0] - 2],
    };
    let slack = [0, (to - from) / 3];
    let channel =
        Channel { from_x: from + whole(dice, slack), to_x: to - whole(dice, slack), below_y: -whole(dice, [0, 4]) };
    Gorge { width, banks, floor, anchors, channel }
}

/// Uniform from `low` to `high`, both included.
pub fn whole(dice: &mut Dice, [low, high]: [i32; 2]) -> i32 {
    low + dice.below((high - low + 1) as usize) as i32
}
