//! What sets the three keepers apart.

/// A keeper's habits.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Seconds from a look to its orders.
    pub reaction: f64,
    /// It plans a round when the last has about this many seconds to run.
    pub lead: f64,
    /// The surge that it allows, as a share of what the lines hold. A brief excess dies before a barge reaches a gate.
    pub daring: f64,
    /// In how many steps it winds a paddle up as the head falls.
    pub steps: usize,
    /// How far out it takes its own reckoning of a depth to be, in metres.
    pub doubt: f64,
    /// Barges whose worth is within this share are as good to it, so that two keepers do not choose in step.
    pub taste: f64,
    /// Whether it works out when a barge will reach each sill, or goes by a rule of thumb.
    pub times_passage: bool,
    /// The tonnes that it takes a second of the flight's time to be worth.
    pub second_is_worth: f64,
}

/// `naive`, `good` and `great`.
pub const STYLES: [Style; 3] = [
    Style {
        reaction: 10.0,
        lead: 20.0,
        daring: 0.9,
        steps: 1,
        doubt: 0.1,
        taste: 0.3,
        times_passage: false,
        second_is_worth: 0.0,
    },
    Style {
        reaction: 7.0,
        lead: 25.0,
        daring: 1.05,
        steps: 1,
        doubt: 0.1,
        taste: 0.42,
        times_passage: true,
        second_is_worth: 5.0,
    },
    Style {
        reaction: 5.0,
        lead: 14.0,
        daring: 1.13,
        steps: 3,
        doubt: 0.1,
        taste: 0.1,
        times_passage: true,
        second_is_worth: 2.5,
    },
];
