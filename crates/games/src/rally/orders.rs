//! What a seat may ask, and why it may be refused.

use super::Rally;
use super::notes::Note;
use super::rules::*;
use engine::{Audience, Dice, Events, Field, FieldKind, OrderSpec, Seat, Stale, round};
use serde::{Deserialize, Serialize};

/// An order to a driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    /// Set the speed for a stretch.
    Pace {
        /// Its first metre; the car's, if left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        from: Option<f64>,
        /// Its last; the end of the seat's reach, if left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<f64>,
        /// In m/s.
        speed: f64,
    },
    /// Forget every note.
    Clear,
}

const METRE: FieldKind = FieldKind::Number { min: 0.0, max: ROAD_LENGTH };

pub(super) const SPECS: &[OrderSpec] = &[
    OrderSpec {
        name: "pace",
        about: "Notes a speed for a stretch, over any earlier notes there. Metres are rounded to whole ones.",
        fields: &[
            Field::required("speed", FieldKind::Number { min: CRAWL, max: TOP_SPEED }, "m/s"),
            Field::optional("from", METRE, "where it starts; by default at your car"),
            Field::optional("to", METRE, "where it ends; by default as far as you can reach when the order arrives"),
        ],
        example: r#"{"do":"pace","from":130,"to":175,"speed":14}"#,
    },
    OrderSpec {
        name: "clear",
        about: "Drops all your notes, so the car crawls.",
        fields: &[],
        example: r#"{"do":"clear"}"#,
    },
];

impl Rally {
    pub(super) fn take_order(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        let lane = &mut self.lanes[seat];
        let Order::Pace { from, to, speed } = order else {
            lane.notes = Default::default();
            return Ok(());
        };
        let (here, reach) = (lane.metre.floor(), lane.reach(&self.road));
        let (from, to) = (from.map(f64::round), to.map(f64::round));
        if from.zip(to).is_some_and(|(from, to)| to <= from) {
            return Err("to must be a later metre than from".into());
        }
        let out_of_reach = to.filter(|&to| to > reach);
        let (from, to) = (from.map_or(here, |from| from.max(here)), to.map_or(reach, |to| to.min(reach)));
        if to <= here {
            return Err(format!("your car is already at {here} m: note the road ahead of it").into());
        }
        if from >= reach {
            return Err(format!("your notes reach only to {reach} m for now: send this one again later").into());
        }
        let notes = lane.notes.with(Note { from, to, speed: round(speed, 1) });
        if notes.len() > MAX_NOTES {
            return Err(
                format!("your car keeps at most {MAX_NOTES} stretches: use longer ones, or send clear first").into()
            );
        }
        lane.notes = notes;
        if let Some(asked) = out_of_reach {
            let news = format!("Your note to {asked} m was cut short at {reach} m, your reach: send the rest later.");
            events.tell(Audience::Seat(seat), news);
        }
        Ok(())
    }

    /// One random speed for all the road within reach, which leaves a single note and so is always taken.
    pub(super) fn random_order(&self, seat: Seat, dice: &mut Dice) -> Order {
        let lane = &self.lanes[seat];
        let speed = dice.between(6.0, 22.0).round();
        Order::Pace { from: Some(lane.metre.floor()), to: Some(lane.reach(&self.road)), speed }
    }
}
