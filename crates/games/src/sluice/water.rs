//! The four bodies of water, and the flow between them.

use super::draw::Site;
use super::gate::{Gate, Leaves};
use super::rules::*;
use engine::TICKS_PER_SECOND;
use serde::{Deserialize, Serialize};

const DT: f64 = 1.0 / TICKS_PER_SECOND as f64;
/// The pumps never take the reservoir below this depth over the top sill, in which an empty barge still floats.
pub const PUMP_INTAKE: f64 = 0.8;

/// The reservoir, the upper chamber, the lower chamber and the sea. Gate `n` stands between basins `n` and `n + 1`.
#[derive(Serialize, Deserialize)]
pub struct Water {
    pub site: Site,
    pub levels: [f64; 4],
    /// How fast each level is rising.
    pub rising: [f64; 4],
    /// Through each paddle towards the sea, as its opening × √head.
    pub flows: [f64; 3],
    /// Cubic metres that the pumps have added.
    pub pumped: f64,
    /// Cubic metres let out to sea.
    pub spent: f64,
}

impl Water {
    pub fn new(site: Site, tide: f64) -> Self {
        let reservoir = site.lift + site.first_depth;
        let levels = [reservoir, reservoir, tide, tide];
        Self { site, levels, rising: [0.0; 4], flows: [0.0; 3], pumped: 0.0, spent: 0.0 }
    }

    /// How much higher the water stands on the reservoir's side of a gate.
    pub fn head(&self, gate: Gate) -> f64 {
        self.levels[gate as usize] - self.levels[gate as usize + 1]
    }

    /// The water over a gate's sill once its two sides are level.
    pub fn depth(&self, gate: Gate) -> f64 {
        let [reservoir, upper, lower, sea] = self.levels;
        ([reservoir, (upper + lower) / 2.0, sea][gate as usize] - self.site.sills()[gate as usize]).max(0.0)
    }

    /// Cubic metres above the bottom sill's height, the sea's apart.
    pub fn held(&self) -> f64 {
        self.levels[0] * self.site.reservoir_area + (self.levels[1] + self.levels[2]) * CHAMBER_AREA
    }

    /// One tick: the pumps add `pumping` to the reservoir's level, the sea goes to `tide`, and water runs downhill.
    pub fn run(&mut self, pumping: f64, tide: f64, gates: &[Leaves; 3], paddles: [f64; 3]) {
        let before = self.levels;
        let pumping = pumping.max((PUMP_INTAKE - self.depth(Gate::Top)).min(0.0));
        self.levels[0] += pumping;
        self.pumped += pumping * self.site.reservoir_area;
        self.levels[3] = tide;
        for gate in 0..3 {
            self.pour(gate, (gates[gate].swing == 0).then_some(paddles[gate]));
        }
        self.rising = std::array::from_fn(|basin| (self.levels[basin] - before[basin]) / DT);
    }

    /// Moves water past one gate: through its paddle, or freely if there is none because the gate is ajar.
    fn pour(&mut self, gate: usize, paddle: Option<f64>) {
        let areas = [self.site.reservoir_area, CHAMBER_AREA, CHAMBER_AREA, f64::INFINITY];
        let seaward = self.levels[gate] >= self.levels[gate + 1];
        let (from, to, sign) = if seaward { (gate, gate + 1, 1.0) } else { (gate + 1, gate, -1.0) };
        let head = self.levels[from] - self.levels[to];
        let over_sill = self.levels[from] - self.site.sills()[gate];
        let to_level = head / (1.0 / areas[from] + 1.0 / areas[to]);
        let most = to_level.min(over_sill.max(0.0) * areas[from]);
        let unit = PADDLE_RATE * CHAMBER_AREA * DT;
        let volume = paddle.map_or(most, |paddle| most.min(unit * paddle * head.sqrt()));
        self.levels[from] -= volume / areas[from];
        self.levels[to] += volume / areas[to];
        self.flows[gate] = if paddle.is_some() { sign * volume / unit } else { 0.0 };
        if gate == Gate::Bottom as usize {
            self.spent += sign * volume;
        }
    }
}
