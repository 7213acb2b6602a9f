//! The constants, and the rulebook made from them. Lengths are in metres, masses in tonnes and forces in kilonewtons.

use engine::{Tick, seconds, ticks};

/// How long a match lasts.
pub const PLAY: Tick = ticks(300.0);
/// Totals are whole tonnes, so only equal ones draw.
pub const DRAW_MARGIN: f64 = 0.5;
/// Each side's flight.
pub const FLIGHTS: [&str; 2] = ["north", "south"];

/// From one gate to the next.
pub const CHAMBER_LENGTH: f32 = 14.0;
/// A chamber's surface, in square metres.
pub const CHAMBER_AREA: f64 = 240.0;
/// An open paddle moves a chamber's level by this many metres a second under a head of one metre.
pub const PADDLE_RATE: f64 = 0.5;
/// Two levels this close are level.
pub const LEVEL: f64 = 0.1;
/// How long a gate takes to open or shut.
pub const SWING: Tick = ticks(1.5);

/// Every hull's length.
pub const BARGE_LENGTH: f32 = 12.0;
/// From keel to deck.
pub const BARGE_HEIGHT: f32 = 3.3;
/// An empty barge's mass.
pub const HULL: f64 = 30.0;
/// A barge's top speed, in metres a second.
pub const BARGE_SPEED: f32 = 3.5;
/// About how many seconds a barge takes from one berth to the next.
pub const PASSAGE_SECONDS: f64 = 5.5;
/// The most surge that a barge's lines hold: paddle × √head × its whole mass.
pub const LINES_HOLD: f64 = 180.0;
/// The share of its cargo that a barge loses by hitting a gate.
pub const KNOCK_LOSS: f64 = 0.25;
/// How long a barge lies aground before it dumps cargo.
pub const AGROUND: Tick = ticks(5.0);
/// The share of its cargo that it then dumps.
pub const GROUNDING_LOSS: f64 = 0.75;

/// The tide and the pumps change pace only this often.
pub const FORECAST_STEP: Tick = ticks(20.0);
/// How many of those moments a keeper sees ahead.
pub const FORECAST_POINTS: usize = 5;

/// The most jobs in a keeper's queue.
pub const MAX_QUEUE: usize = 16;
/// The most `admit` jobs among them.
pub const MAX_BOOKED: usize = 2;
/// The most barges waiting at one end.
pub const MAX_WAITING: usize = 7;
/// How many of a keeper's `depth` calls the radio keeps.
pub const DEPTHS_KEPT: usize = 8;
/// How many of a keeper's `barge` calls it keeps.
pub const BARGES_KEPT: usize = 3;

/// The most seconds that a house keeper holds its gate for the water that its partner's barge needs.
pub const HOUSE_PATIENCE: f64 = 20.0;

pub(super) fn text() -> String {
    let (play, swing, aground, step) = (seconds(PLAY), seconds(SWING), seconds(AGROUND), seconds(FORECAST_STEP));
    let (knock, dump) = (KNOCK_LOSS * 100.0, GROUNDING_LOSS * 100.0);
    format!(
        "Two keepers work a flight of locks; the rival pair has a copy. More tonnes of cargo through in {play} s wins. \
Units: metres, tonnes, seconds.

reservoir |top| upper chamber |middle| lower chamber |bottom| sea

The upper keeper works the top gate and admits downbound barges (d1...). The lower keeper works the bottom gate and \
admits upbound ones (u1...). The middle needs both. A chamber holds one barge each way. Once admitted, a barge goes on \
by itself through each open gate ({PASSAGE_SECONDS} s), and scores as it clears the last.

Your jobs queue (at most {MAX_QUEUE}) and run in order, each waiting until it can be done. One round for the upper \
keeper: paddle top, open top, admit, shut top, paddle middle, open middle, shut middle. The lower's is the same with \
bottom. A round takes about half a minute; opening your gate lets out the barge your partner admitted the round \
before. Both outer gates start open. Before you paddle or open at one of your two gates, the other is shut for you \
if need be; only the top paddle may run at any time.

## Water
A gate's head is the difference in level across it. Its paddle lets water through, moving each chamber's level by \
{PADDLE_RATE} x paddle x sqrt(head) a second. A gate opens only at a head under {LEVEL}, so it needs its paddle \
first, and swings in {swing} s. Filling the upper chamber lowers the reservoir. Pumps also raise and lower it, and \
the tide moves the sea. In a round the middle's head starts at the whole fall, the three heads added up, and an outer \
gate's at about half of that.

## Losing cargo
- Surge: a barge in a chamber that is filling or emptying is safe while paddle x sqrt(head) x (tonnes + {HULL}) is at \
most {LINES_HOLD}. Beyond that it drags its lines; hitting a gate costs {knock}% of its cargo.
- Sills: admit checks no draught. A barge meets each sill's depth at the moment that it crosses: yours as it enters, \
then the middle, and your partner's about a round after yours. If too deep it sticks, holds the gate open and dumps \
{dump}% of its cargo every {aground} s until it floats. The middle will be as deep as the mean of the top's and the \
bottom's depths when those gates shut. Until both have been worked and shut, its depth in the view is only what the \
chambers would level to now.

## Secrets
Only the upper keeper has the reservoir's forecast and the downbound barges' tonnes and draught; only the lower has \
the tide's and the upbound ones'. The radio orders (depth, barge) act at once. A house partner sends both, picks \
barges to fit your depths, and paddles to suit yours. It holds its gate up to {HOUSE_PATIENCE} s for rising water, no more: \
pick barges that fit its depths.

## View
- flight: yours, north or south. Events name the flight, since both have barges with the same ids.
- clock: seconds since the start. Every time is on this clock.
- gates: each one's state, paddle, head, and depth over its sill once level.
- forecast: [clock, depth] at your own gate, {step} s apart, straight in between. The top's leaves out water yet to \
be drawn: each filling takes about lockful (in the upper keeper's view) off it.
- waiting: barges you may admit, each until it leaves. One named in your queue stays.
- in_flight: admitted barges, and the place each is in or making for.
- queue: your jobs; held_up says why the first is waiting. partner_job: your partner's first.
- heard, said: your partner's radio calls and yours."
    )
}
