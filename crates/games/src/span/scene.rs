//! What a renderer draws.
//!
//! Each side has its own copy of one gorge, seen from the side, in metres: x runs to the right from the left cliff,
//! and y up from the road. Where a bank rises above the road, the road runs through a cutting in front of it.
//!
//! A loaded bridge changes everywhere at once, so its movements are flat lists of small whole numbers, which make a
//! far smaller patch than a map would. Their order holds for as long as `joints` and `members` do.

use super::crossing::Crossing;
use super::design::joints;
use super::rules::{MAX_SAG, REVEAL, TESTS, WHEELBASE};
use super::side::Side;
use super::truck::{BODY, RIDE};
use super::view::PublicTest;
use super::{Gorge, Material, Member, Phase, Point, Prices, Span};
use engine::{Viewer, round};
use serde::Serialize;
use std::collections::BTreeMap;

/// One moment of a match.
#[derive(Serialize)]
pub struct Scene<'a> {
    /// `building`, `reveal`, `trial` or `over`.
    pub phase: &'static str,
    /// The time-lapse: 0 while building, rising to 1 through the reveal. A bridge that was secret shows this share of
    /// its members, in their order.
    pub reveal: f64,
    /// What never changes.
    pub site: SiteScene<'a>,
    /// Each side, by its name: `north` is seat 0 and `south` is seat 1.
    pub sides: BTreeMap<&'static str, SideScene>,
}

/// The draw and the fixed measurements.
#[derive(Serialize)]
pub struct SiteScene<'a> {
    /// The rock, its anchors and the channel.
    pub gorge: &'a Gorge,
    /// The level of the river, which is only scenery.
    pub water: f64,
    /// What the materials cost.
    pub prices: Prices,
    /// The most that a bridge may cost.
    pub budget: u32,
    /// The tonnes of the trial's trucks, in order.
    pub trucks: &'a [u32],
    /// The tests that each side may run.
    pub tests: usize,
    /// A truck is lost when the road sinks by more than this.
    pub max_sag: f64,
    /// The length and height of a truck's body.
    pub truck_body: [f64; 2],
    /// Where the rear and the front wheel meet the road, from the middle of the body.
    pub truck_wheels: [[f64; 2]; 2],
}

/// One side's gorge.
#[derive(Serialize)]
pub struct SideScene {
    /// `building`, `testing` or `done`; then `standing`, and `fallen` once it has lost a truck.
    pub status: &'static str,
    /// What its bridge costs.
    pub spent: u32,
    /// How many members its bridge has.
    pub member_count: usize,
    /// Its finished tests, oldest first.
    pub tests: Vec<PublicTest>,
    /// The tonnes of the test that is running.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub testing: Option<f64>,
    /// How many of `site.trucks` are across.
    pub across: usize,
    /// Absent while it is secret: draw scaffolding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bridge: Option<Bridge>,
    /// The truck on the road, if there is one and the bridge is shown. Each new truck has a new key.
    pub trucks: BTreeMap<String, TruckScene>,
}

/// A bridge, at rest or under load.
#[derive(Serialize)]
pub struct Bridge {
    /// Where each joint was built.
    pub joints: Vec<Point>,
    /// In the order in which they were added.
    pub members: Vec<MemberScene>,
    /// How far each joint has moved, in centimetres: joint i's x at 2i, and its y at 2i + 1.
    pub shifts: Vec<i32>,
    /// Each member's load in percent of its limit, above 0 for a pull. With no truck, its peak in the latest test.
    pub loads: Vec<i32>,
    /// The places in `members` of those that have snapped.
    pub snapped: Vec<usize>,
}

/// One member: its two ends as places in `joints`, its material, and its size from 1 to 9. It has no field names,
/// since every change to a design sends all of its members again.
pub type MemberScene = (usize, usize, Material, u32);

/// One truck, which faces right.
#[derive(Serialize)]
pub struct TruckScene {
    /// Its mass.
    pub tonnes: f64,
    /// The middle of its body.
    pub x: f64,
    /// The middle of its body.
    pub y: f64,
    /// Degrees anticlockwise, wrapping at 180.
    pub angle: f64,
}

impl Bridge {
    fn at_rest(members: &[Member], loads: Vec<i32>) -> Self {
        let (joints, ends) = joints(members);
        let drawn = |(member, [from, to]): (&Member, [usize; 2])| (from, to, member.material, member.size);
        let members = members.iter().zip(ends).map(drawn).collect();
        Self { shifts: vec![0; 2 * joints.len()], joints, members, loads, snapped: Vec::new() }
    }

    fn loaded(crossing: &Crossing) -> Self {
        let structure = &crossing.bridge;
        let members: Vec<Member> = structure.bars.iter().map(|bar| bar.member).collect();
        let loads = structure.bars.iter().map(|bar| (bar.load() * 100.0).round() as i32).collect();
        let built = Self::at_rest(&members, loads);
        let shift = |(&[x, y], &joint): (&Point, _)| {
            let now = structure.world.bodies.get(joint).map_or([0.0; 2], |body| body.translation().to_array());
            [now[0] - x as f32, now[1] - y as f32].map(|metres| (metres * 100.0).round() as i32)
        };
        Self {
            shifts: built.joints.iter().zip(&structure.joints).flat_map(shift).collect(),
            snapped: (0..members.len()).filter(|&index| structure.bars[index].has_snapped()).collect(),
            ..built
        }
    }
}

impl TruckScene {
    fn of(crossing: &Crossing) -> Self {
        let (at, turn) = (crossing.truck_body().translation(), crossing.truck_body().rotation());
        let angle = round(libm::atan2(turn.im.into(), turn.re.into()).to_degrees(), 0);
        Self { tonnes: crossing.truck.tonnes, x: round(at.x, 2), y: round(at.y, 2), angle }
    }
}

impl Span {
    pub(super) fn scene_for(&self, viewer: Viewer) -> Scene<'_> {
        let (phase, reveal) = match self.phase {
            Phase::Building => ("building", 0.0),
            Phase::Reveal(since) => ("reveal", round(f64::from(self.tick - since) / f64::from(REVEAL), 2)),
            Phase::Trial => ("trial", 1.0),
            Phase::Over => ("over", 1.0),
        };
        let site = SiteScene {
            gorge: &self.site.gorge,
            water: f64::from(self.site.gorge.bed()) + 0.8,
            prices: self.site.prices,
            budget: self.site.budget,
            trucks: &self.site.trucks,
            tests: TESTS,
            max_sag: MAX_SAG,
            truck_body: BODY.map(|metres| round(metres, 2)),
            truck_wheels: [-0.5, 0.5].map(|end| [end * WHEELBASE, -round(RIDE, 2)]),
        };
        let sides = self.sides.iter().map(|side| (side.name(), self.side_scene(side, viewer))).collect();
        Scene { phase, reveal, site, sides }
    }

    fn side_scene(&self, side: &Side, viewer: Viewer) -> SideScene {
        let building = self.is_building();
        let shown = !building || viewer.sees(side.seat);
        let testing = side.crossing.as_ref().filter(|_| building).map(|test| test.truck.tonnes);
        let bridge = shown.then(|| match &side.crossing {
            Some(crossing) => Bridge::loaded(crossing),
            None => {
                let load = |member| side.tested_load(member).filter(|_| building).unwrap_or(0);
                Bridge::at_rest(&side.design.members, side.design.members.iter().map(load).collect())
            }
        });
        let key = if building { format!("test{}", side.reports.len()) } else { format!("t{}", side.across) };
        let on_road = side.crossing.as_ref().filter(|_| shown && side.across < self.site.trucks.len());
        SideScene {
            status: match building {
                true if testing.is_some() => "testing",
                true if side.done => "done",
                true => "building",
                false if side.wrecked.is_some() => "fallen",
                false => "standing",
            },
            spent: side.design.cost(&self.site.prices),
            member_count: side.design.members.len(),
            tests: side.public_tests(),
            testing,
            across: side.across,
            bridge,
            trucks: on_road.map(|crossing| (key, TruckScene::of(crossing))).into_iter().collect(),
        }
    }
}
