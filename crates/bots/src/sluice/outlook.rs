//! What a keeper expects of the water, and what it tells its partner of it.

use engine::round;
use games::sluice::rules::*;
use games::sluice::{Gate, GateState, Order, View};

/// About how long a round takes, and so how often a lockful is drawn.
const ROUND_SECONDS: f64 = 31.0;
/// About how far a filling raises the upper chamber.
const USUAL_HEAD: f64 = 2.5;
/// With no word from its partner, a keeper expects the far sill to drift to this depth.
const USUAL_DEPTH: f64 = 2.1;
/// Give or take this.
const USUAL_SWING: f64 = 0.5;
/// It takes about this many seconds to.
const DRIFT_SECONDS: f64 = 40.0;
/// A call that is out by less than this is not worth correcting.
const NEAR_ENOUGH: f64 = 0.15;
/// How many seconds out a keeper's timing of a passage may be.
pub const TIMING_DOUBT: f64 = 4.0;
/// The water that a keeper likes to leave under its partner's barge.
const UNDER_KEEL: f64 = 0.05;

/// The depth over one sill from now on.
pub struct Outlook {
    /// `(clock, depth)`, earliest first.
    points: Vec<(f64, f64)>,
    /// Beyond this clock it is a guess.
    known_until: f64,
}

impl Outlook {
    /// At the keeper's own gate, less the water that it expects to draw.
    pub fn own(view: &View) -> Self {
        let (own, middle) = (&view.gates[&view.role.gate()], &view.gates[&Gate::Middle]);
        // Barges pass the top sill just after a filling, so the line runs through the depths at those moments.
        let next_filled = match own.state {
            GateState::Shut if own.paddle > 0.0 => {
                2.0 * own.head.sqrt() / PADDLE_RATE + ROUND_SECONDS * (1.0 - own.head / USUAL_HEAD)
            }
            GateState::Shut if middle.head > LEVEL => 0.6 * ROUND_SECONDS,
            GateState::Shut => 0.3 * ROUND_SECONDS,
            _ => 0.85 * ROUND_SECONDS,
        };
        let drawn = |at: f64| view.lockful.unwrap_or(0.0) * (1.0 + (at - view.clock - next_filled) / ROUND_SECONDS);
        let undrawn =
            [(view.clock, own.depth)].into_iter().chain(view.forecast.iter().map(|&(at, depth)| (at.into(), depth)));
        Self { points: undrawn.map(|(at, depth)| (at, depth - drawn(at))).collect(), known_until: f64::INFINITY }
    }

    /// At the partner's gate: what it has called, and a guess beyond that.
    pub fn far(view: &View) -> Self {
        let mut points = vec![(view.clock, view.gates[&view.role.partner().gate()].depth)];
        points
            .extend(view.heard.depths.iter().map(|&(at, depth)| (at.into(), depth)).filter(|&(at, _)| at > view.clock));
        let known_until = points[points.len() - 1].0;
        points.push((known_until + DRIFT_SECONDS, USUAL_DEPTH));
        Self { points, known_until }
    }

    /// How far out the depth at `clock` may be, for want of a forecast.
    pub fn doubt(&self, clock: f64) -> f64 {
        USUAL_SWING * ((clock - self.known_until) / DRIFT_SECONDS).clamp(0.0, 1.0)
    }

    pub fn at(&self, clock: f64) -> f64 {
        let next = self.points.partition_point(|&(at, _)| at <= clock).max(1);
        let (from, depth) = self.points[next - 1];
        self.points
            .get(next)
            .map_or(depth, |&(to, then)| depth + (then - depth) * (clock - from) / (to - from).max(0.1))
    }

    /// The least depth under a barge that sets out at `clock`, until it is too far over the sill to stick.
    pub fn passing(&self, clock: f64) -> f64 {
        self.at(clock + 1.0).min(self.at(clock + PASSAGE_SECONDS / 2.0))
    }

    /// The clock before which a gate that would open at about `opens` must stay shut for a barge to pass. `None` if
    /// there is no need, or if the water will not come in time.
    pub fn hold_for(&self, draught: f64, opens: f64) -> Option<f64> {
        let first_from = |start: f64, depth: f64| {
            let mut clocks =
                (0..).map(|wait| start + f64::from(wait)).take_while(|&clock| clock <= opens + HOUSE_PATIENCE);
            clocks.find(|&clock| self.passing(clock) >= depth)
        };
        let early = opens - TIMING_DOUBT;
        let (safe, depth) =
            [draught + UNDER_KEEL, draught].into_iter().find_map(|depth| Some((first_from(opens, depth)?, depth)))?;
        // On rising water a gate that will do at `opens` may not a little sooner.
        if safe > opens { Some(safe) } else { first_from(early, depth).filter(|&clock| clock > early) }
    }
}

/// Calls for the depths that the partner has not heard, or has heard wrong.
pub fn depth_calls(view: &View) -> Vec<Order> {
    let own = Outlook::own(view);
    let is_said =
        |at, depth: f64| view.said.depths.iter().any(|said| said.0 == at && (said.1 - depth).abs() < NEAR_ENOUGH);
    // A call about the next few seconds would be late by the time it was made.
    let useful = view.forecast.iter().map(|&(at, _)| at).filter(|&at| f64::from(at) > view.clock + 12.0);
    let news = useful.map(|at| (at, own.at(at.into()).clamp(0.0, 9.0))).filter(|&(at, depth)| !is_said(at, depth));
    news.map(|(at, depth)| Order::Depth { at: at.into(), metres: round(depth, 2) }).collect()
}
