//! The constants, and the rulebook made from them.

use engine::{Tick, seconds, ticks};
use serde::{Deserialize, Serialize};

/// The length of a match.
pub const PLAY: Tick = ticks(300.0);
/// Totals this close are a draw.
pub const DRAW_MARGIN: f64 = 2.0;
/// In m/s².
pub const GRAVITY: f64 = 9.8;

/// The height in metres of both the launcher's muzzle, which is at x = 0, and the net's hoop.
pub const DECK: f64 = 3.0;
/// The x of the wall's near and far faces.
pub const WALL: (f64, f64) = (7.5, 8.5);
/// The least and most metres by which the wall rises above the muzzle.
pub const WALL_RISE: (f64, f64) = (3.0, 5.0);
/// The x of the ends of the net's rail.
pub const RAIL: (f64, f64) = (11.0, 35.0);
/// Each bay's name and the range from which its x is drawn.
pub const BAYS: [(&str, f64, f64); 3] = [("a", 13.0, 16.0), ("b", 21.0, 24.0), ("c", 29.0, 32.0)];

/// The side of a crate, in metres.
pub const CRATE_SIZE: f64 = 0.6;
/// The least and most that a crate weighs.
pub const CRATE_KG: (f64, f64) = (6.0, 80.0);
/// The jolts, in g, that crates are built to stand. Each entry is as likely as any other.
pub const MAX_G: [u32; 4] = [15, 20, 30, 30];
/// The time between two crates.
pub const CRATE_GAP: Tick = ticks(8.0);
/// How long a crate stays on the dock.
pub const CRATE_STAY: Tick = ticks(80.0);

/// The time between two tickets.
pub const TICKET_GAP: Tick = ticks(9.0);
/// The least and most seconds that a ticket stays open.
pub const TICKET_LIFE: (f64, f64) = (70.0, 99.0);
/// The least and most that a ticket pays.
pub const PAYS: (f64, f64) = (30.0, 300.0);

/// The strongest wind either way, in m/s.
pub const MAX_WIND: f64 = 6.0;
/// The most that the wind changes by at once.
pub const WIND_STEP: f64 = 5.0;
/// The least and most seconds for which the wind holds.
pub const WIND_SPELL: (f64, f64) = (35.0, 70.0);
/// How long before the wind changes a catcher learns of it.
pub const WIND_NOTICE: Tick = ticks(25.0);
/// Newtons on a flying crate for each m/s of wind.
pub const WIND_PUSH: f64 = 1.5;

/// The least and most degrees above level that the launcher points.
pub const ANGLE: (f64, f64) = (30.0, 85.0);
/// The least and most m/s at which a crate leaves it.
pub const POWER: (f64, f64) = (8.0, 24.0);
/// How many throws may wait.
pub const MAX_THROWS: usize = 5;

/// The width of the net's hoop, in metres.
pub const HOOP: f64 = 3.0;
/// The least and most kg that the net can be set for.
pub const NET_KG: (f64, f64) = (2.0, 200.0);
/// The net's stiffness, in N/m for each kg that it is set for.
pub const STIFFNESS: f64 = 100.0;
/// The net closes on a crate that stretches it this many metres.
pub const GRIP: f64 = 1.2;
/// The net tears when stretched further than this.
pub const TEAR: f64 = 1.9;
/// The speed of the cart that carries the net, in m/s.
pub const CART_SPEED: f64 = 1.2;
/// How many caught crates the cart holds.
pub const BIN: usize = 3;
/// How many jobs the cart remembers, the present one included.
pub const MAX_JOBS: usize = 10;
/// How long it takes to set the net, to stow a catch or to unload at a bay.
pub const HANDLING: Tick = ticks(1.5);

/// What a crate holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "the kinds differ in name only")]
pub enum Goods {
    Tea,
    Fruit,
    Books,
    Tools,
    Lamps,
}

impl Goods {
    /// Every kind.
    pub const ALL: [Self; 5] = [Self::Tea, Self::Fruit, Self::Books, Self::Tools, Self::Lamps];

    /// Its name in views and events.
    pub fn name(self) -> &'static str {
        ["tea", "fruit", "books", "tools", "lamps"][self as usize]
    }
}

pub(super) fn text() -> String {
    format!(
        "Each side has a thrower and a catcher (see role in your view) in its own copy of one yard. The thrower lobs \
crates over a wall; the catcher nets them and delivers them to fill tickets. More points after {play} s wins; within \
{DRAW_MARGIN} is a draw. Only the thrower reads labels, only the catcher the tickets and the wind: share them by radio \
calls.

## Flight
Metres and seconds; gravity {GRAVITY}. The launcher is at x = 0, level with the net. The wall spans x = {near} to {far} \
and rises `wall` above them. Crates are {CRATE_SIZE} wide. Wind pushes one with {WIND_PUSH} N per m/s, away from the \
launcher if positive; there is no drag. So it flies for T = 2 * power * sin(angle) / {GRAVITY} and comes down at x = \
power * cos(angle) * T + wind * drift, where drift = {half_push} * T^2 / kg.

## The net
A hoop {HOOP} wide with a hard rim, on a cart that does {CART_SPEED} m/s and stands still during a flight. A crate \
entering at speed v stretches it about v / {omega} * sqrt(crate kg / net kg). Under {GRIP} it bounces out; over {TEAR} \
the net tears. A crate breaks if jolted beyond its max_g; the net jolts it about v^2 / stretch / {GRAVITY}. Setting the \
net, stowing a catch and unloading take {handling} s each. The bin holds {BIN} crates; one more tips out the oldest.

## Thrower's view
- dock: crates and their labels. One arrives every {crate_gap} s; each leaves, queued or not, in leaves_in.
- queue: up to {MAX_THROWS} waiting throws; calm_x is x without wind.
- wants: called tickets with no crate promised. wind: the last wind call.

## Catcher's view
- tickets: each pays once, for any crate of its goods brought to its bay. One opens every {ticket_gap} s.
- wind; next_wind shows a change {notice} s ahead.
- coming: called throws. uncalled: how many others wait.
- queue: up to {MAX_JOBS} jobs, done in order. One that has become impossible is dropped.

Both see bays (their x), net_x and flying (a crate in the air).",
        play = seconds(PLAY),
        near = WALL.0,
        far = WALL.1,
        half_push = WIND_PUSH / 2.0,
        omega = STIFFNESS.sqrt(),
        handling = seconds(HANDLING),
        crate_gap = seconds(CRATE_GAP),
        ticket_gap = seconds(TICKET_GAP),
        notice = seconds(WIND_NOTICE),
    )
}
