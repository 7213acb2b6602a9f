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
/// How long a set net waits for a throw.
pub const PATIENCE: Tick = ticks(15.0);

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
        "Each side has a thrower and a catcher in its own copy of one yard; role in your view says which you are. The \
thrower lobs crates over a wall. The catcher nets them and takes them to bays to fill tickets. The side with more \
points after {play} s wins; totals within {DRAW_MARGIN} draw.

Only the thrower reads the crates' labels, and only the catcher the tickets and the wind. Radio calls carry them across. \
One crate's way: the catcher calls wind and want; the thrower sends throw and calls coming; the catcher sends catch and \
deliver. A throw waits until the net is set for it, so several can be queued and the catcher picks their order. A house \
partner answers a call after about ten seconds.

## Flight
In metres and seconds, with gravity {GRAVITY}. The launcher is at x = 0, level with the net. The wall runs from x = {near} \
to {far}. A crate is a square of side {CRATE_SIZE} and weighs {light}-{heavy} kg. The wind pushes it with {WIND_PUSH} N for \
each m/s, away from the launcher if positive, and there is no drag. So:
T = 2 * power * sin(angle) / {GRAVITY}
drift = {half_push} * T^2 / kg
it comes down at x = power * cos(angle) * T + wind * drift

## The net
A hoop {HOOP} m wide with a hard rim, on a cart that drives at {CART_SPEED} m/s and stands still during a flight. For a \
crate that enters at speed v (its power, in calm air), about:
stretch = v / {omega} * sqrt(crate kg / net kg)
jolt in g = v^2 / stretch / {GRAVITY}
It is caught if the stretch is {GRIP} to {TEAR} m: with less it bounces out, with more it tears through. Any jolt above \
its max_g breaks it. Setting the net, stowing a catch and unloading take {handling} s each. The bin holds {BIN} crates; \
one more tips out the oldest.

## The view
Both roles: side (your number in events), wall (its height above the launcher), bays (each one's x), net_x, flying \
(the crate in the air).
Thrower:
- dock: crates and their labels. One arrives every {crate_gap} s. It goes after leaves_in seconds, queued or not.
- queue: up to {MAX_THROWS} waiting throws. calm_x is where one would come down without wind; radio is uncalled, called \
or passed; ticket is what it is promised for.
- wants: called tickets, with the x asked for. promised names a crate that is queued, flying or caught for one.
- wind: the last wind call.
Catcher:
- tickets: each pays once, for any crate of its goods brought to its bay within closes_in seconds. One opens every \
{ticket_gap} s. called marks those that you have called.
- wind; next_wind, which shows a change {notice} s ahead; wind_called, your last call.
- coming: the called throws. x is the thrower's word, and holds for that call's wind. uncalled counts other throws.
- bin: the goods on the cart.
- queue: up to {MAX_JOBS} jobs, done in order. A job is dropped if its throw or ticket is gone, the bin lacks its goods \
at its turn, or the set net waits {patience} s.",
        play = seconds(PLAY),
        near = WALL.0,
        far = WALL.1,
        light = CRATE_KG.0,
        heavy = CRATE_KG.1,
        half_push = WIND_PUSH / 2.0,
        omega = STIFFNESS.sqrt(),
        handling = seconds(HANDLING),
        crate_gap = seconds(CRATE_GAP),
        ticket_gap = seconds(TICKET_GAP),
        notice = seconds(WIND_NOTICE),
        patience = seconds(PATIENCE),
    )
}
