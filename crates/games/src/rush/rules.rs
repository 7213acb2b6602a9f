//! The constants, and the rulebook made from them.

use engine::{Tick, seconds, ticks};
use serde::{Deserialize, Serialize};

/// The length of a match.
pub const PLAY: Tick = ticks(180.0);
/// Totals this close are a draw.
pub const DRAW_MARGIN: f64 = 5.0;
/// The seats' names.
pub const ROLES: [&str; 2] = ["west", "east"];

/// Metres from the middle of the depot to its east and west walls.
pub const HALF_WIDTH: f32 = 12.0;
/// Metres from the middle of the depot to its north and south walls.
pub const HALF_DEPTH: f32 = 8.0;

/// A cart's radius in metres.
pub const CART_RADIUS: f32 = 0.5;
/// An empty cart's mass.
pub const CART_KG: f32 = 100.0;
/// The most force that a cart's motor gives, in newtons.
pub const MOTOR: f32 = 540.0;
/// The share of its speed that the floor takes from a body each second.
pub const DRAG: f32 = 2.0;
/// How many parcels a cart holds.
pub const CAPACITY: usize = 3;
/// How many jobs a cart remembers, the present one included.
pub const MAX_QUEUE: usize = 12;
/// A cart takes a parcel from this far, centre to centre: enough to reach over another that is wedged between them.
pub const REACH: f32 = 1.4;
/// How long a cart stands after taking a parcel.
pub const LOADING: Tick = ticks(1.0);
/// How long a cart stands after a delivery.
pub const UNLOADING: Tick = ticks(1.5);
/// A job that takes longer is given up.
pub const PATIENCE: Tick = ticks(40.0);
/// A bump that changes a cart's velocity by this many m/s spills a parcel.
pub const SPILL_JOLT: f32 = 1.5;

/// Half the side of a parcel, in metres.
pub const PARCEL_HALF: f32 = 0.25;
/// The most parcels in the depot, those on the belt and the carts included.
pub const MAX_PARCELS: usize = 14;
/// The least and most seconds between two parcels.
pub const PARCEL_GAP: (f64, f64) = (2.0, 4.0);
/// How long a parcel rides the belt.
pub const RIDE: Tick = ticks(2.0);
/// The belt runs this many metres each way from the lift.
pub const BELT_REACH: f32 = 10.0;

/// Each dock's name and its place on the wall.
pub const DOCKS: [(&str, f32, f32); 6] = [
    ("a", -6.0, HALF_DEPTH),
    ("b", 6.0, HALF_DEPTH),
    ("c", HALF_WIDTH, 0.0),
    ("d", 6.0, -HALF_DEPTH),
    ("e", -6.0, -HALF_DEPTH),
    ("f", -HALF_WIDTH, 0.0),
];
/// How many docks are open at any time.
pub const OPEN_DOCKS: usize = 2;
/// A cart delivers from this far.
pub const DOCK_RADIUS: f32 = 1.8;
/// The least and most seconds that a dock stays open.
pub const SHIFT: (f64, f64) = (25.0, 55.0);
/// How long before a dock opens or closes the seats learn of it.
pub const DOCK_NOTICE: Tick = ticks(5.0);
/// What a dock multiplies the value of its wanted goods by.
pub const BONUS: f64 = 2.0;

/// What a parcel holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goods {
    /// Light, cheap and slow to fade.
    Mail,
    /// Quick to fade.
    Fruit,
    /// Heavy.
    Tools,
    /// Rare and dear. No dock pays extra for them.
    Gems,
}

/// The ranges from which parcels of one kind are drawn.
pub(super) struct Grade {
    pub goods: Goods,
    /// Its share of all parcels.
    pub share: f64,
    pub kg: (f64, f64),
    pub price: (f64, f64),
    /// Roughly the seconds until it is worthless.
    pub life: f64,
}

pub(super) const GRADES: [Grade; 4] = [
    Grade { goods: Goods::Mail, share: 0.32, kg: (4.0, 8.0), price: (25.0, 60.0), life: 100.0 },
    Grade { goods: Goods::Fruit, share: 0.32, kg: (10.0, 20.0), price: (50.0, 110.0), life: 55.0 },
    Grade { goods: Goods::Tools, share: 0.28, kg: (25.0, 50.0), price: (50.0, 110.0), life: 90.0 },
    Grade { goods: Goods::Gems, share: 0.08, kg: (4.0, 6.0), price: (150.0, 250.0), life: 60.0 },
];

impl Goods {
    /// Its name in views and events.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mail => "mail",
            Self::Fruit => "fruit",
            Self::Tools => "tools",
            Self::Gems => "gems",
        }
    }
}

/// The speed in m/s at which the floor's drag matches the motor, for a cart with this load.
pub fn top_speed(load_kg: f32) -> f32 {
    MOTOR / (DRAG * (CART_KG + load_kg))
}

pub(super) fn text() -> String {
    let grade = |Grade { goods, share, kg, price, life }: &Grade| {
        format!(
            "- {}: {:.0}% of parcels, {}-{} kg, worth {}-{} when new and nothing after about {life} s\n",
            goods.name(),
            share * 100.0,
            kg.0,
            kg.1,
            price.0,
            price.1
        )
    };
    format!(
        "You and a rival each run one cart in the same depot. Fetch parcels and deliver them to open docks. \
Whoever has delivered more value after {play} s wins; totals within {DRAW_MARGIN} draw. Parcels still on a cart count \
for nothing.

## The depot
Seen from above, in metres: x from -{HALF_WIDTH} (west) to {HALF_WIDTH}, y from -{HALF_DEPTH} (south) to {HALF_DEPTH}. \
Shelves are solid.

Every {gap_min}-{gap_max} s a parcel appears on an overhead belt along y = 0, rides it for {ride} s and slides off \
across the floor. It belongs to the first cart that comes within {REACH} m with an order to fetch it. Its value falls \
steadily from the moment it appears, on a cart too. A worthless parcel is swept off the floor, as is the cheapest when \
the depot would hold more than {MAX_PARCELS}. An event announces a new parcel if it is gems or your queue is empty.
{grades}
Of {docks} docks in the walls, {OPEN_DOCKS} are open at a time, each for {shift_min}-{shift_max} s. Openings and \
closings are announced {notice} s ahead. A dock takes any parcel at its present value, and pays {BONUS} times that for \
the kind it wants.

## Your cart
It works through a queue of up to {MAX_QUEUE} jobs, finds its own way round shelves, and stands still when the queue \
is empty. Orders join the end of the queue, and may name only parcels and docks that are in the view now. A job is \
dropped, and the next begins, if its parcel is gone, its dock closes, it takes over {patience} s, or its turn comes \
with the cart full (fetch) or empty (deliver).

The cart weighs {CART_KG} kg and holds {CAPACITY} parcels. Its top speed is {pull} / ({CART_KG} + load in kg) m/s. It \
stands for {loading} s after taking a parcel and {unloading} s after a delivery. Carts push parcels and each other. A \
bump between carts that changes one's velocity by {SPILL_JOLT} m/s throws its newest parcel to the floor; the lighter \
cart is jolted more.

## The view
- you, rival: x, y, cargo (oldest first) and queue (the present job first). Of the rival's queue you see only the \
present job.
- parcels: those that can be fetched. value is what one is worth now, fade what it loses each second, and away the \
metres that your cart must drive to it. One still on the belt has lands_in (seconds), and x, y is where it will stop.
- docks: those open or about to open, with wants and away. opens_in and closes_in (seconds) appear once announced.
- shelves: each as [west, south, east, north].",
        play = seconds(PLAY),
        gap_min = PARCEL_GAP.0,
        gap_max = PARCEL_GAP.1,
        ride = seconds(RIDE),
        grades = GRADES.iter().map(grade).collect::<String>(),
        docks = DOCKS.len(),
        shift_min = SHIFT.0,
        shift_max = SHIFT.1,
        notice = seconds(DOCK_NOTICE),
        patience = seconds(PATIENCE),
        pull = MOTOR / DRAG,
        loading = seconds(LOADING),
        unloading = seconds(UNLOADING),
    )
}
