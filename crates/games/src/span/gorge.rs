//! The gorge, and where in it a member may go.

use super::rules::{SHORTEST, TOP};
use super::{Material, Member};
use serde::{Deserialize, Serialize};

/// A grid point, as x and y in whole metres from the left end of the road.
pub type Point = [i32; 2];

/// The space between two cliffs. The road crosses it at y = 0.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Gorge {
    /// The cliffs stand at x = 0 and at this x.
    pub width: i32,
    /// How far the left and the right cliff rise above the road.
    pub banks: [i32; 2],
    /// The outline of the rock between the cliffs, from left to right.
    pub floor: Vec<Point>,
    /// The only points at which the rock holds a member.
    pub anchors: Vec<Point>,
    /// What must be kept clear for boats.
    pub channel: Channel,
}

/// Everything between two values of x and below one of y.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Channel {
    /// Its left edge.
    pub from_x: i32,
    /// Its right edge.
    pub to_x: i32,
    /// Its top.
    pub below_y: i32,
}

impl Gorge {
    /// Says why `member` cannot be built here, if it cannot.
    pub fn admits(&self, member: &Member) -> Result<(), String> {
        let (material, length) = (member.material, member.length());
        if !(SHORTEST..=material.longest()).contains(&length) {
            let (name, longest) = (material.name(), material.longest());
            return Err(format!("that is {length:.2} m long; a {name} member must be {SHORTEST} to {longest} m"));
        }
        if material == Material::Deck && member.ends.iter().any(|&[_, y]| y != 0) {
            return Err("deck lies only along the road; set y1 and y2 to 0".into());
        }
        if let Some([x, y]) = member.ends.into_iter().find(|&end| !self.is_open(end) && !self.anchors.contains(&end)) {
            return Err(format!("({x},{y}) is in or on the rock; end at an anchor or in the open gorge"));
        }
        if member.ends.iter().all(|end| self.anchors.contains(end)) {
            return Err("a member between two anchors holds nothing; end it at a joint of the bridge".into());
        }
        let [[left, _], [right, _]] = member.ends;
        if self.floor.iter().any(|&[x, y]| left < x && x < right && height_at(member.ends, x) < f64::from(y)) {
            return Err("that passes through the rock; keep above gorge.floor".into());
        }
        let Channel { from_x, to_x, below_y } = self.channel;
        let dips = |x| height_at(member.ends, x) < f64::from(below_y);
        if left < to_x && right > from_x && (dips(left.max(from_x)) || dips(right.min(to_x))) {
            return Err(format!("that enters the channel; between x = {from_x} and {to_x}, keep to y >= {below_y}"));
        }
        Ok(())
    }

    fn is_open(&self, [x, y]: Point) -> bool {
        let slope = self.floor.windows(2).find(|pair| x <= pair[1][0]);
        0 < x && x < self.width && y <= TOP && slope.is_some_and(|pair| f64::from(y) > height_at([pair[0], pair[1]], x))
    }

    /// The level of the deepest rock.
    pub(super) fn bed(&self) -> i32 {
        self.floor.iter().map(|&[_, y]| y).min().unwrap_or(0)
    }
}

/// The height of a line at `x`; for an upright line, that of its first end.
fn height_at([[x1, y1], [x2, y2]]: [Point; 2], x: i32) -> f64 {
    f64::from(y1) + f64::from((y2 - y1) * (x - x1)) / f64::from((x2 - x1).max(1))
}
