//! The constants, and the rulebook made from them.

use super::Material;
use engine::{Tick, seconds, ticks};

pub(super) const BUILD: Tick = ticks(240.0);
/// How long before the end of building a seat is warned.
pub(super) const LAST_CALL: Tick = ticks(30.0);
/// The time-lapse between building and the trial.
pub(super) const REVEAL: Tick = ticks(4.0);
/// How long a bridge is watched after it has lost its truck.
pub(super) const WRECK: Tick = ticks(3.0);
pub(super) const LONGEST_TRIAL: Tick =
    TRUCKS.len() as Tick * ticks((WIDTHS[1] as f64 + 2.0 * RUN_UP) / SPEED + 1.0) + WRECK;

/// The narrowest and the widest gorge, in metres.
pub(super) const WIDTHS: [i32; 2] = [16, 28];
pub(super) const DEEPEST: i32 = 10;
/// The greatest height of a joint above the road.
pub(super) const TOP: i32 = 10;

/// In m/s², and so also the kilonewtons that a tonne weighs.
pub const GRAVITY: f64 = 9.81;
/// The most members in a bridge.
pub const MAX_MEMBERS: usize = 60;
/// The greatest size of a member.
pub const MAX_SIZE: u32 = 9;
pub(super) const SHORTEST: f64 = 2.0;
/// The share of its length by which a member has stretched when it snaps.
pub(super) const STRETCH: f64 = 0.003;

/// The test runs that each side has.
pub const TESTS: usize = 3;
pub(super) const HEAVIEST_TEST: f64 = 120.0;
/// The trial's trucks, in tonnes, before the draw varies each a little.
pub(super) const TRUCKS: [f64; 12] = [3.0, 8.0, 13.0, 18.0, 23.0, 29.0, 36.0, 44.0, 54.0, 66.0, 81.0, 100.0];
/// A truck's speed, in m/s.
pub(super) const SPEED: f64 = 8.0;
/// Metres between a truck's two axles.
pub const WHEELBASE: f64 = 3.0;
/// A truck starts this far before the gorge, and is across this far beyond it.
pub(super) const RUN_UP: f64 = 4.0;
/// A truck is lost if the road sinks further than this under a wheel, in metres.
pub const MAX_SAG: f64 = 0.5;

pub(super) fn text() -> String {
    let row = |material: Material| {
        let (name, pull, longest, kg) = (material.name(), material.strength(), material.longest(), material.kg());
        let push = match material {
            Material::Cable => "goes slack when pushed".into(),
            _ => format!("stout to {} m", material.stout()),
        };
        format!("- {name}: {pull} kN, {push}, at most {longest} m long, {kg} kg/m")
    };
    let materials = Material::ALL.map(row).join("\n");
    let (build, trucks, stretch) = (seconds(BUILD), TRUCKS.len(), STRETCH * 100.0);
    format!(
        "Bridge a gorge. Both sides have the same gorge, prices and budget, and build in secret for {build} s, or until \
both are done. Then {trucks} ever heavier trucks cross each bridge, one at a time, until it loses one. More tonnes \
across wins; if equal, the cheaper bridge. Equal cost too, or no truck across on either side, is a draw.

## The gorge
A side view, with real physics. Points are [x,y] in whole metres: x to the right, y up. The road runs along y = 0, from \
the cliff at x = 0 to the one at x = width. The rock holds a member only at an anchor. Any other end must be between \
the cliffs and above the floor. No member may pass through rock or enter the channel: from_x < x < to_x with y < below_y.

## Members
A member is straight, at least {SHORTEST} m long, and pinned at both ends: it carries pull or push, never bending. Members \
join only where their ends share a point, not where they cross or pass. Joints turn freely, so a shape that is not \
braced folds. A bridge has at most {MAX_MEMBERS} members.
Trucks drive only on deck, which lies along y = 0 and must run end to end over the whole width. Deck carries pull and \
push like any member.
Cost = price x length x size. Size also multiplies strength, stiffness and weight. At size 1:
{materials}
A member snaps when pulled beyond its strength, having stretched {stretch}%. It bears as much push up to its stout length; a \
longer one, deck too, buckles at strength x (stout / length)^2: a quarter longer, at 64% of its strength.

## Trucks and tests
A tonne weighs {GRAVITY} kN. A truck drives from the left at {SPEED} m/s on two equally loaded axles {WHEELBASE} m apart. An axle's \
load goes to the two ends of the deck member under it. The truck is lost if the road sinks over {MAX_SAG} m under an axle, \
or has no deck there. A snapped member stays snapped.
You have {TESTS} free tests, of about 4 s each. A truck of the mass you choose crosses a copy of your bridge in which nothing \
snaps, and you learn each member's peak load. Your rival sees your spending, your number of members, and each test's \
tonnes and result.

## The view
- side: your name in events. phase: building, then trial, which runs by itself and takes no orders. The score is \
tonnes across. done: whether you have said so.
- gorge: width, banks (the cliffs' heights above the road), floor (the rock's outline), anchors, channel.
- prices: per metre at size 1. budget, and spent of it. trucks: their tonnes, in order.
- members: by material, each [x1,y1,x2,y2,size,load]. load is its peak in your latest finished test, in % of its limit: above 0 \
pulled, below 0 pushed; beyond 100 either way it would snap. Of pull and push it is the one nearer its limit, and null if \
that member was not in the test. While testing is true, loads are still those of the test before.
- deck_gap: the first [from x, to x] without deck, or null.
- tests_left. testing: a test is running. tests: those finished, with result (held, overloaded or sagged), worst_load \
(%) and sag (m). changed_since_test: the bridge differs from the one last tested.
- rival: its spent, members, done and tests."
    )
}
