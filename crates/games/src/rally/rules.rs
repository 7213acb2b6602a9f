//! The constants, and the rulebook made from them.

use engine::{Tick, seconds, ticks};

/// The length of a match, the countdown included.
pub const PLAY: Tick = ticks(180.0);
/// How long the cars are held on the line, so that nobody wins by the first call alone.
pub const COUNTDOWN: Tick = ticks(5.0);
/// Distances this close are a draw.
pub const DRAW_MARGIN: f64 = 0.25;
/// The seats' names.
pub const ROLES: [&str; 2] = ["amber", "blue"];

/// Longer than any car can drive in a match, in metres.
pub const ROAD_LENGTH: f64 = 7000.0;
/// How far ahead of the leader the road is known.
pub const SIGHT: f64 = 450.0;
/// The most features in a view.
pub const MAX_LISTED: usize = 9;
/// The length of the curve at the foot of a jump's ramp.
pub const RAMP_CURVE: f64 = 10.0;
/// A car that climbs a ramp in fewer seconds than this is still rebounding from that curve at the lip.
pub const SETTLING: f64 = 0.6;
/// About how many degrees that adds to its take-off for each second fewer. Both follow from the springs.
pub const REBOUND: f64 = 13.0;
/// About how many metres short of a thrown stone a car lands, since its rear wheels hang behind and below its middle.
pub const WHEEL_SOONER: f64 = 1.0;

/// How far ahead of its own car a seat may give notes.
pub const REACH: f64 = 180.0;
/// How many stretches a car remembers.
pub const MAX_NOTES: usize = 24;
/// A seat is alerted when fewer metres than this are noted.
pub const LOW_NOTES: f64 = 110.0;

/// In m/s².
pub const GRAVITY: f64 = 9.8;
/// The speed without a note, which is safe everywhere.
pub const CRAWL: f64 = 4.0;
/// The fastest note.
pub const TOP_SPEED: f64 = 35.0;
/// The most that the engine gives, in m/s².
pub const ENGINE: f64 = 5.0;
/// The braking that the driver counts on, in m/s².
pub const BRAKING: f64 = 6.0;
/// The friction between a tyre and anything but ice.
pub const GRIP: f64 = 0.9;

/// Metres between the axles.
pub const WHEELBASE: f64 = 2.8;
/// A wheel's radius.
pub const WHEEL_RADIUS: f64 = 0.38;
/// How far a wheel moves from hanging free to the end of its spring.
pub const TRAVEL: f64 = 0.45;
/// How often the car bounces on its springs, in Hz.
pub const BOUNCE: f64 = 1.5;
/// Blows to the body that change its velocity by this many m/s in quick succession wreck the car.
pub const WRECKING_BLOW: f64 = 2.5;
/// About the fastest that a car can come down, square to the ground, without such a blow. It follows from the springs.
pub const SAFE_LANDING: f64 = 5.5;
/// How long a hard landing stops a car.
pub const REPAIR: Tick = ticks(8.0);
/// How long a flip stops a car.
pub const RIGHTING: Tick = ticks(11.0);

pub(super) fn text() -> String {
    format!(
        "You call the pace notes for a rally car. A rival has the same car on its own copy of the same road. Whoever is \
further along after {play} s wins; distances within {DRAW_MARGIN} m draw. The cars are held for the first {countdown} s. \
Units are metres, seconds and degrees, and a place is its metre along the road.

## Notes
A note gives the speed for a stretch of road. Your driver holds it, speeds up once a faster stretch has begun, and \
brakes early so as to enter a slower one at its speed. Where there is no note the speed is {CRAWL} m/s, a crawl that is \
safe everywhere, so the car slows down before its notes end.

A note reaches at most {REACH} m ahead of where your car is when the order arrives, or to the end of the feature at that \
place. A longer one is cut short, and an event says so. One wholly out of reach or behind the car is skipped. A new \
note overwrites older ones where they overlap. The car keeps up to {MAX_NOTES} stretches, and drives on while you think. \
One call may hold many notes.

## The car
Seen from the side, it is a rigid body on two sprung axles {WHEELBASE} m apart. Gravity is {GRAVITY} m/s2 and there is no \
air drag. The engine gives {ENGINE} m/s2, less what a climb takes. The driver counts on braking at {BRAKING} m/s2, even \
where ice or a flight will not allow it. In the air the driver can only nudge the car towards level.

The springs have {TRAVEL} m of travel and bounce at {BOUNCE} Hz. They absorb a landing of up to about {SAFE_LANDING} m/s, \
measured square to the ground: ground that falls away softens a landing, and rising ground hardens it. They absorb \
about half as much in a hollow or at the foot of a crest or slope, whose curve loads them already. Beyond that the body hits the road. \
A hard landing stops the car for {repair} s, and a flip for {righting} s. It then starts from rest \
at the end of the feature where it was wrecked, with its notes as they were.

## The road
It is level and grips well except on its features, each of which runs from metre `from` to metre `to`. They are shown \
to both seats once the leader is within {SIGHT} m.
- crest: a smooth hill of this height. Its top curves with this radius, so a car takes off above sqrt({GRAVITY} x radius) \
m/s.
- jump: a ramp rises at this angle until metre `lip`, where it is `height` above the level. Then comes a smooth \
hollow `gap` long and `depth` deep, whose far edge is as high as the lip. From there a straight slope `landing` long \
leads down to the level, which runs on until `to`. A slow car rolls through the hollow. Some jumps have no gap. The car \
flies as a stone thrown from the lip would, but a wheel touches down about {WHEEL_SOONER} m sooner. If it climbs the \
ramp, which is height / tan(angle) long, in under {SETTLING} s, its springs are still rebounding: add {REBOUND} x ({SETTLING} - those seconds) degrees.
- washboard: smooth ripples of this height, `spacing` apart. They start to throw the car when it meets them about as \
often as it bounces, and more so the steeper they are.
- mud: slows the car by drag x speed m/s2, against the engine.
- ice: the car can speed up or brake by only grip x {GRAVITY} m/s2.

## The view
- you, rival: car (its name in events), metre, speed, wrecks so far, and doing (waiting, driving, crawling, flying, damaged or flipped). A wrecked \
car has restarts_in (seconds).
- notes: yours, each as [from, to, speed]. The rival's are secret.
- notes_end: the first metre ahead without a note. You are alerted when it comes within {LOW_NOTES} m.
- reach: the furthest metre that a note could cover now. It moves on with your car.
- road: the next features, up to {MAX_LISTED}.
- seen_to: road lists every feature that starts before this metre.",
        play = seconds(PLAY),
        countdown = seconds(COUNTDOWN),
        repair = seconds(REPAIR),
        righting = seconds(RIGHTING),
    )
}
