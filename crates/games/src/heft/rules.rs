//! The constants, and the rulebook made from them.

use super::Material;
use engine::{Tick, seconds, ticks};

pub(super) const PLAY: Tick = ticks(300.0);
/// The weighing waits for the balance to come to rest, but no less and no longer than this.
pub(super) const SETTLE: [Tick; 2] = [ticks(3.0), ticks(10.0)];
pub(super) const DRAW_MARGIN_KG: f64 = 2.0;

pub(super) const GRAVITY: f32 = 9.81;
pub(super) const BEAM_LENGTH: f32 = 24.0;
pub(super) const PIVOT_HEIGHT: f32 = 9.0;
pub(super) const BEAM_STOP_DEGREES: f32 = 6.0;
/// The width of a pan's deck, in metres.
pub const PAN_WIDTH: f64 = 3.0;
pub(super) const PAN_THICKNESS: f32 = 0.3;
/// The mass of an empty pan.
pub const PAN_KG: f64 = 600.0;
/// Metres from a pan's deck up to the hinge that it hangs from.
pub const HANG: f64 = 4.5;
pub(super) const PAN_FRICTION: f32 = 0.8;
/// The most kilograms that may press down on a piece of glass.
pub const GLASS_BEARS_KG: f64 = 600.0;

pub(super) const YARD_PIECES: usize = 16;
/// When each prize is sold.
pub(super) const SALES: [Tick; 3] = [ticks(60.0), ticks(120.0), ticks(180.0)];
/// The kilojoules that raise one kilogram by one metre.
pub const RAISE_KJ: f64 = 0.01;
/// The greatest height above the deck at which the middle of a piece can be let go.
pub const REACH: f64 = 7.0;

pub(super) fn text() -> String {
    let frictions = Material::ALL.map(|material| format!("{} {}", material.name(), material.friction())).join(", ");
    let sales = SALES.map(|tick| seconds(tick).to_string()).join(", ");
    let (play, settle, prizes, raise) = (seconds(PLAY), seconds(SETTLE[1]), SALES.len(), RAISE_KJ * 100.0);
    let edge = PAN_WIDTH / 2.0;
    format!(
        "Load your pan of a giant balance. The score is the kg on it, and the heavier pan at the end wins; \
within {DRAW_MARGIN_KG} kg is a draw. Play lasts {play} s, or until both sides are done. Then the gantries stop, the balance settles for up to {settle} s, \
and whatever rests on each pan is weighed.

## The balance
A side view, with real physics. Units: m, kg, kJ, degrees. A pan hangs from each end of a {BEAM_LENGTH} m beam. Its \
deck is flat, has no rim and runs from x = -{edge} to {edge}; pieces may overhang. x (to the right) and y (up) are \
measured from the middle of your deck, and tilt with it. Angles are anticlockwise.
A pan weighs {PAN_KG} kg and swings from a hinge {HANG} m above its deck, so an off-centre load tilts it. Pieces slide, \
roll and topple, and what falls off is lost for good. A hard drop jolts both pans through the beam.

## Pieces
Both sides have the same yard of {YARD_PIECES} pieces. A crate or plank is a rectangle, w wide and h high. A drum is a \
disc, w across. A wedge is the bottom-left half of its w by h rectangle, with the slope falling to the right. The \
position of a piece is the middle of that rectangle.
Friction (the lower of two counts): {frictions}, deck {PAN_FRICTION}.
Glass shatters, and is lost, when more than {GLASS_BEARS_KG} kg presses down on it. A jolt presses harder for a moment.

## Lifts and the battery
Your gantry does queued lifts in order, about 7 s each. It lowers the piece straight down at x until it meets \
anything, even by a corner, and sets it down gently there, or lets it fall from `drop` metres higher.
Your battery never recharges, and cannot lift everything. A lift is paid for as it starts: the piece's `fetch`, plus \
{raise} kJ per 100 kg per metre of y at which its middle is let go. So 400 kg with fetch 5, let go at y = 1.5, costs {example} \
kJ. A lift that you cannot pay for, or above y = {REACH}, is skipped at no cost.

## Prizes
{prizes} gold pieces are sold by sealed bid, at {sales} s from the start. The higher bid wins and is paid from the \
battery; the loser pays nothing, and a coin settles a tie. A bid sets nothing aside: at the sale it is cut to what your \
battery then holds. A prize that you win joins your yard with fetch 0, and counts only once it is on your pan. Bids \
and queues are secret; both bids are told after the sale.

## The view
- side: left or right, your name in events.
- battery: kJ left. done: whether you have said so.
- lifting: the piece that your gantry is busy with, or null. queue: the pieces that wait their turn.
- yard: what you can still lift or queue, with each piece's fetch in kJ.
- pan: its tilt (above 0, the left end is lower), and its pieces with x, y and turn; glass shows the load on it in kg. \
skyline is the height of the pile at x = -{edge} to {edge}, every 0.25 m.
- prizes: those not yet sold, with sold_in (seconds) and your_bid.
- rival: its battery, done, its pan's tilt, top (the height of its pile) and glass_load (the most on any of its glass).",
        example = 5.0 + 400.0 * 1.5 * RAISE_KJ,
    )
}
