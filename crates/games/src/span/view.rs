//! What a seat reads.

use super::rules::TESTS;
use super::side::Side;
use super::{Gorge, Material, Member, Prices, Report, Span, Verdict};
use engine::Seat;
use serde::{Deserialize, Serialize};

/// One seat's knowledge. The rulebook explains each field.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    /// Its name in events.
    pub side: String,
    /// Whether orders are still taken.
    pub phase: Stage,
    /// Whether it has said `done`.
    pub done: bool,
    /// Where it builds.
    pub gorge: Gorge,
    /// What the materials cost.
    pub prices: Prices,
    /// The most that a bridge may cost.
    pub budget: u32,
    /// What its bridge costs now.
    pub spent: u32,
    /// The trial's trucks, in tonnes.
    pub trucks: Vec<u32>,
    /// Its bridge.
    pub members: Members,
    /// The first stretch of road that has no deck.
    pub deck_gap: Option<[i32; 2]>,
    /// The tests that it can still start.
    pub tests_left: usize,
    /// Whether a test is running.
    pub testing: bool,
    /// Its finished tests, oldest first.
    pub tests: Vec<Report>,
    /// Whether its bridge differs from the one last tested.
    pub changed_since_test: bool,
    /// The other side.
    pub rival: Rival,
}

/// The two halves of a match.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Orders are taken.
    Building,
    /// The bridges are as they are.
    Trial,
}

/// A member's x1, y1, x2, y2 and size, and its peak load in the latest test, in percent.
pub type Row = (i32, i32, i32, i32, u32, Option<i32>);

/// A bridge's members by material, from left to right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Members {
    deck: Vec<Row>,
    timber: Vec<Row>,
    steel: Vec<Row>,
    cable: Vec<Row>,
}

/// What anyone may know of a side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rival {
    /// What its bridge costs now.
    pub spent: u32,
    /// How many members its bridge has.
    pub members: usize,
    /// Whether it has said `done`.
    pub done: bool,
    /// Its finished tests, oldest first.
    pub tests: Vec<PublicTest>,
}

/// What anyone may know of a test.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PublicTest {
    /// The truck's mass.
    pub tonnes: f64,
    /// `held`, `overloaded` or `sagged`.
    pub result: Verdict,
}

impl Members {
    /// Every member, with its load if it was in the latest test.
    pub fn iter(&self) -> impl Iterator<Item = (Member, Option<i32>)> {
        Material::ALL.into_iter().zip([&self.deck, &self.timber, &self.steel, &self.cable]).flat_map(
            |(material, rows)| {
                rows.iter()
                    .map(move |&(x1, y1, x2, y2, size, load)| (Member::new([x1, y1], [x2, y2], material, size), load))
            },
        )
    }
}

impl Side {
    pub(super) fn public_tests(&self) -> Vec<PublicTest> {
        self.reports.iter().map(|report| PublicTest { tonnes: report.tonnes, result: report.result }).collect()
    }

    pub(super) fn tested_load(&self, member: &Member) -> Option<i32> {
        self.loads.iter().find(|(tested, _)| tested == member).map(|&(_, load)| load)
    }

    fn rows(&self, material: Material) -> Vec<Row> {
        let row = |member: &Member| {
            let [[x1, y1], [x2, y2]] = member.ends;
            (x1, y1, x2, y2, member.size, self.tested_load(member))
        };
        let mut rows: Vec<Row> = self.design.members.iter().filter(|m| m.material == material).map(row).collect();
        rows.sort_unstable();
        rows
    }
}

impl Span {
    pub(super) fn seat_view(&self, seat: Seat) -> View {
        let (site, side, rival) = (&self.site, &self.sides[seat], &self.sides[1 - seat]);
        let [deck, timber, steel, cable] = Material::ALL.map(|material| side.rows(material));
        let testing = self.is_building() && side.crossing.is_some();
        View {
            side: side.name().into(),
            phase: if self.is_building() { Stage::Building } else { Stage::Trial },
            done: side.done,
            gorge: site.gorge.clone(),
            prices: site.prices,
            budget: site.budget,
            spent: side.design.cost(&site.prices),
            trucks: site.trucks.clone(),
            members: Members { deck, timber, steel, cable },
            deck_gap: side.design.gap(&site.gorge),
            tests_left: TESTS - side.reports.len() - usize::from(testing),
            testing,
            tests: side.reports.clone(),
            changed_since_test: side.design != side.tested,
            rival: Rival {
                spent: rival.design.cost(&site.prices),
                members: rival.design.members.len(),
                done: rival.done,
                tests: rival.public_tests(),
            },
        }
    }
}
