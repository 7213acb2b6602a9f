//! What a renderer draws.
//!
//! A side view in metres: x runs to the right from the pivot, and y up from the floor. Angles are degrees
//! anticlockwise. A piece's angle wraps at 180, so it is interpolated the short way round.

use super::balance::degrees;
use super::gantry::{SHELF_WIDTH, Stage, shelf};
use super::rules::{BEAM_LENGTH, BEAM_STOP_DEGREES, GLASS_BEARS_KG, HANG, PAN_THICKNESS, PAN_WIDTH, PIVOT_HEIGHT};
use super::side::{Place, Side};
use super::{Heft, Material, Phase, Shape};
use engine::{Seat, Viewer, round, seconds};
use rapier2d::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;

const RAIL_HEIGHT: f64 = 13.5;

/// One moment of a match.
#[derive(Serialize)]
pub struct Scene {
    /// `loading`, `settling` or `weighed`.
    pub phase: &'static str,
    /// What never changes.
    pub rig: Rig,
    /// The beam's angle. Above 0, the left pan is lower.
    pub beam: f64,
    /// Each side, by its name: `left` is seat 0 and `right` is seat 1.
    pub sides: BTreeMap<&'static str, SideScene>,
    /// Each prize, by its id. Those still unsold when play ends are taken away.
    pub prizes: BTreeMap<String, PrizeScene>,
}

/// The fixed measurements.
#[derive(Serialize)]
pub struct Rig {
    /// The height of the beam's pivot, at x = 0.
    pub pivot: f64,
    /// The beam's whole length.
    pub beam_length: f64,
    /// The angle at which the beam meets its stops.
    pub beam_stop: f64,
    /// From the end of the beam down to the middle of a deck.
    pub hang: f64,
    /// A deck's width.
    pub pan_width: f64,
    /// A deck's thickness, below its surface.
    pub pan_thickness: f64,
    /// The height of the rail that the gantries run on.
    pub rail: f64,
    /// A shelf's width.
    pub shelf_width: f64,
    /// A full battery, in kJ.
    pub battery: f64,
    /// The load in kg at which glass shatters.
    pub glass_bears: f64,
    /// Every piece, by its id.
    pub pieces: BTreeMap<String, Design>,
}

/// What a piece looks like. Its pose is that of the middle of its `w` by `h` box.
#[derive(Serialize)]
pub struct Design {
    /// A wedge is the bottom-left half of its box, on both sides.
    pub shape: Shape,
    /// What it is made of.
    pub material: Material,
    /// Its width.
    pub w: f64,
    /// Its height.
    pub h: f64,
    /// Its mass.
    pub kg: u32,
    /// The middle of the shelf that it starts on, for the right side. The left side's x is the negative.
    pub shelf: [f64; 2],
}

/// A place and an angle.
#[derive(Serialize)]
pub struct Spot {
    /// To the right.
    pub x: f64,
    /// Up.
    pub y: f64,
    /// Anticlockwise.
    pub turn: f64,
}

/// One side.
#[derive(Serialize)]
pub struct SideScene {
    /// Kilojoules left.
    pub battery: f64,
    /// Whether it has offered to end play.
    pub done: bool,
    /// The middle of its deck's surface.
    pub pan: Spot,
    /// The end of its gantry's cable, which hangs straight down from the rail. A held piece has this pose.
    pub hook: Spot,
    /// What its gantry is doing; absent while it is idle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stage: Option<Stage>,
    /// The piece that its gantry is busy with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lifting: Option<String>,
    /// The pieces that wait their turn, for a viewer who may know.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<Vec<String>>,
    /// Its yard pieces and the prizes that it has won, by id.
    pub pieces: BTreeMap<String, PieceScene>,
}

/// Where one side's piece is.
#[derive(Serialize)]
#[serde(tag = "at", rename_all = "snake_case")]
pub enum PieceScene {
    /// Standing on its shelf.
    Shelf,
    /// Held at the hook.
    Hook,
    /// On the pan, or on its way down to it.
    Pan {
        /// Its pose from the middle of the deck, in the pan's tilted axes: a pile at rest sends no changes.
        on_pan: Spot,
        /// The load on glass, to the nearest 10 kg.
        #[serde(skip_serializing_if = "Option::is_none")]
        load: Option<u32>,
    },
    /// Lost, and on its way to the floor.
    Falling {
        /// Its pose in the scene's own axes.
        in_air: Spot,
    },
    /// Gone: it reached the floor.
    Fallen,
    /// Gone: it broke where it last was.
    Shattered,
}

/// A prize. It stands on its shelf until it is sold; then it is among its winner's pieces, or gone if nobody bid.
#[derive(Serialize)]
pub struct PrizeScene {
    /// Seconds from kickoff to its sale.
    pub sold_at: f64,
    /// Whether the sale has been held.
    pub sold: bool,
    /// The side that won it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<&'static str>,
    /// The bids in kJ that the viewer may know, by side; 0 is no bid.
    pub bids: BTreeMap<&'static str, f64>,
}

impl From<&Pose> for Spot {
    fn from(pose: &Pose) -> Self {
        Self { x: round(pose.translation.x, 2), y: round(pose.translation.y, 2), turn: round(degrees(pose), 1) }
    }
}

impl Heft {
    pub(super) fn scene_for(&self, viewer: Viewer) -> Scene {
        let prizes = self.sales.iter().map(|sale| {
            let sold = sale.at <= self.tick;
            let known = self.sides.iter().filter(|side| sold || viewer.sees(side.seat));
            let prize = PrizeScene {
                sold_at: seconds(sale.at),
                sold,
                winner: self.sides.iter().find(|side| side.places[sale.piece] != Place::Unowned).map(Side::name),
                bids: known.map(|side| (side.name(), sale.bids[side.seat])).collect(),
            };
            (self.id(sale.piece), prize)
        });
        Scene {
            phase: match self.phase {
                Phase::Loading => "loading",
                Phase::Settling(_) => "settling",
                Phase::Weighed => "weighed",
            },
            rig: self.rig(),
            beam: round(degrees(self.balance.beam()), 2),
            sides: self.sides.iter().map(|side| (side.name(), self.side_scene(side, viewer))).collect(),
            prizes: prizes.collect(),
        }
    }

    fn rig(&self) -> Rig {
        const RIGHT: Seat = 1;
        let designs = self.stock.iter().enumerate().map(|(index, stock)| {
            let (piece, at) = (&stock.piece, shelf(RIGHT, index));
            let (shape, material, shelf) = (piece.kind.shape, piece.kind.material, [round(at.x, 2), round(at.y, 2)]);
            (piece.id.clone(), Design { shape, material, w: piece.w, h: piece.h, kg: piece.kg, shelf })
        });
        Rig {
            pivot: round(PIVOT_HEIGHT, 2),
            beam_length: round(BEAM_LENGTH, 2),
            beam_stop: round(BEAM_STOP_DEGREES, 1),
            hang: HANG,
            pan_width: PAN_WIDTH,
            pan_thickness: round(PAN_THICKNESS, 2),
            rail: RAIL_HEIGHT,
            shelf_width: round(SHELF_WIDTH, 2),
            battery: self.full_battery,
            glass_bears: GLASS_BEARS_KG,
            pieces: designs.collect(),
        }
    }

    fn side_scene(&self, side: &Side, viewer: Viewer) -> SideScene {
        let job = side.gantry.job;
        let pieces = (0..self.stock.len()).filter_map(|index| Some((self.id(index), self.piece_scene(side, index)?)));
        SideScene {
            battery: side.battery,
            done: side.done,
            pan: self.balance.pan(side.seat).into(),
            hook: (&Pose::new(side.gantry.hook, side.gantry.turn)).into(),
            stage: job.map(|job| job.stage),
            lifting: job.map(|job| self.id(job.lift.piece)),
            queue: viewer.sees(side.seat).then(|| side.queue.iter().map(|lift| self.id(lift.piece)).collect()),
            pieces: pieces.collect(),
        }
    }

    fn piece_scene(&self, side: &Side, index: usize) -> Option<PieceScene> {
        let is_glass = self.stock[index].piece.kind.material == Material::Glass;
        Some(match side.places[index] {
            Place::Unowned => return None,
            Place::Yard => PieceScene::Shelf,
            Place::Gantry if side.gantry.job?.stage == Stage::Fetching => PieceScene::Shelf,
            Place::Gantry => PieceScene::Hook,
            Place::Pan { body, load } => PieceScene::Pan {
                on_pan: (&self.balance.pose_on(side.seat, body)).into(),
                load: is_glass.then_some((load / 10.0).round() as u32 * 10),
            },
            Place::Falling(body) => PieceScene::Falling { in_air: self.balance.pose(body).into() },
            Place::Fallen => PieceScene::Fallen,
            Place::Shattered => PieceScene::Shattered,
        })
    }

    fn id(&self, piece: usize) -> String {
        self.stock[piece].piece.id.clone()
    }
}
