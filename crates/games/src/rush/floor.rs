//! The floor plan, and the shortest ways across it.

use super::rules::{CART_RADIUS, HALF_DEPTH, HALF_WIDTH};
use rapier2d::prelude::Vector;
use serde::{Deserialize, Serialize};

/// A place on the floor, in metres from its middle.
pub type Point = Vector;

/// A cart's centre keeps this far from a shelf along a straight run.
const CLEARANCE: f32 = CART_RADIUS + 0.05;
/// It aims wider at a corner, so that the next run is in sight before it gets there.
const CORNER_CLEARANCE: f32 = CART_RADIUS + 0.3;

/// A solid rectangle, by its south-west and north-east corners.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Shelf {
    pub min: Point,
    pub max: Point,
}

impl Shelf {
    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn holds(self, point: Point) -> bool {
        point.cmpgt(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmplt(other.max).all() && other.min.cmplt(self.max).all()
    }

    /// A segment misses a rectangle if their bounds are apart, or if the rectangle lies to one side of its line.
    fn cuts(self, from: Point, to: Point) -> bool {
        let (run, half) = (to - from, (self.max - self.min) / 2.0);
        self.overlaps(Self { min: from.min(to), max: from.max(to) })
            && run.perp_dot(self.min + half - from).abs() < half.x * run.y.abs() + half.y * run.x.abs()
    }

    fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }

    fn nearest_edge(self, inside: Point) -> Point {
        let Point { x, y } = inside;
        [Point::new(self.min.x, y), Point::new(self.max.x, y), Point::new(x, self.min.y), Point::new(x, self.max.y)]
            .into_iter()
            .min_by(|a, b| a.distance_squared(inside).total_cmp(&b.distance_squared(inside)))
            .unwrap_or(inside)
    }
}

/// The shelves, with the driving distance between every two of their corners.
#[derive(Serialize, Deserialize)]
pub struct Floor {
    pub(super) shelves: Vec<Shelf>,
    corners: Vec<Point>,
    between: Vec<Vec<f32>>,
}

/// The shortest way to somewhere.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// Its length.
    pub metres: f32,
    /// The first corner on it, unless it is straight.
    pub via: Option<Point>,
}

impl Floor {
    pub(super) fn new(shelves: Vec<Shelf>) -> Self {
        let corners: Vec<Point> = shelves.iter().flat_map(|shelf| shelf.grown(CORNER_CLEARANCE).corners()).collect();
        let mut floor = Self { shelves, corners, between: Vec::new() };
        let straight = |a: Point, b: Point| if floor.is_clear(a, b) { a.distance(b) } else { f32::INFINITY };
        let mut between: Vec<Vec<f32>> =
            floor.corners.iter().map(|&a| floor.corners.iter().map(|&b| straight(a, b)).collect()).collect();
        for via in 0..between.len() {
            let onward = between[via].clone();
            for row in &mut between {
                let first = row[via];
                row.iter_mut().zip(&onward).for_each(|(best, rest)| *best = best.min(first + rest));
            }
        }
        floor.between = between;
        floor
    }

    /// The floor with these shelves, each as `[west, south, east, north]`.
    pub fn from_bounds(shelves: &[[f64; 4]]) -> Self {
        let shelf =
            |[west, south, east, north]: [f32; 4]| Shelf { min: Point::new(west, south), max: Point::new(east, north) };
        Self::new(shelves.iter().map(|bounds| shelf(bounds.map(|side| side as f32))).collect())
    }

    pub(super) fn bounds(&self) -> Vec<[f64; 4]> {
        let bounds = |Shelf { min, max }: &Shelf| [min.x, min.y, max.x, max.y].map(|side| engine::round(side, 1));
        self.shelves.iter().map(bounds).collect()
    }

    /// The nearest place to `point` where a cart fits.
    pub(super) fn standing_room(&self, point: Point) -> Point {
        let limit = Point::new(HALF_WIDTH, HALF_DEPTH) - CLEARANCE;
        let point = point.clamp(-limit, limit);
        let mut shelves = self.shelves.iter().map(|shelf| shelf.grown(CLEARANCE + 0.01));
        shelves.find(|shelf| shelf.holds(point)).map_or(point, |shelf| shelf.nearest_edge(point))
    }

    /// Whether a cart can drive straight from one point to the other.
    pub(super) fn is_clear(&self, from: Point, to: Point) -> bool {
        !self.shelves.iter().any(|shelf| shelf.grown(CLEARANCE).cuts(from, to))
    }

    /// A cart's shortest way between the places nearest to these two where it fits.
    pub fn route(&self, from: Point, to: Point) -> Route {
        let (from, to) = (self.standing_room(from), self.standing_room(to));
        if self.is_clear(from, to) {
            return Route { metres: from.distance(to), via: None };
        }
        let in_sight = |point: Point| {
            let corners = self.corners.iter().enumerate().filter(move |&(_, &corner)| self.is_clear(point, corner));
            corners.map(move |(index, corner)| (index, corner.distance(point)))
        };
        let exits: Vec<(usize, f32)> = in_sight(to).collect();
        let mut best = Route { metres: f32::INFINITY, via: None };
        // A corner that the cart is already on is nothing to steer for.
        for (first, lead_in) in in_sight(from).filter(|&(_, metres)| metres > 0.1) {
            for &(last, lead_out) in &exits {
                let metres = lead_in + self.between[first][last] + lead_out;
                if metres < best.metres {
                    best = Route { metres, via: Some(self.corners[first]) };
                }
            }
        }
        best
    }
}
