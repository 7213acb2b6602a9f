//! What a seat may ask, and why it may be refused.

use super::Heft;
use super::gantry::Lift;
use super::side::Place;
use engine::{Audience, Dice, Events, Field, FieldKind, OrderSpec, Seat, Stale, round};
use serde::{Deserialize, Serialize};

pub(super) const SPECS: &[OrderSpec] = &[
    OrderSpec {
        name: "lift",
        about: "Queues a lift of a piece from your yard onto your pan.",
        fields: &[
            Field::required("piece", FieldKind::Label, "which piece"),
            Field::required("x", FieldKind::Number { min: -2.0, max: 2.0 }, "where its middle goes"),
            Field::optional("turn", FieldKind::Number { min: -180.0, max: 180.0 }, "its angle to the deck, default 0"),
            Field::optional("drop", FieldKind::Number { min: 0.0, max: 4.0 }, "how far it falls, default 0"),
        ],
        example: r#"{"do":"lift","piece":"p7","x":-0.8}"#,
    },
    OrderSpec {
        name: "bid",
        about: "Sets your sealed bid for a prize, in place of any earlier one.",
        fields: &[
            Field::required("piece", FieldKind::Label, "which prize"),
            Field::required("kj", FieldKind::Number { min: 0.0, max: 200.0 }, "your bid, to a tenth; 0 withdraws it"),
        ],
        example: r#"{"do":"bid","piece":"p17","kj":8.5}"#,
    },
    OrderSpec {
        name: "clear",
        about: "Empties your queue. A lift that has started goes on.",
        fields: &[],
        example: r#"{"do":"clear"}"#,
    },
    OrderSpec {
        name: "done",
        about: "Play ends once both sides are done and their queues have run, even with prizes unsold. \
                A later lift or bid takes it back.",
        fields: &[],
        example: r#"{"do":"done"}"#,
    },
];

/// An order in HEFT.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    /// Queues a lift from the yard onto the pan.
    Lift {
        /// The piece's id.
        piece: String,
        /// Where its middle goes along the deck.
        x: f64,
        /// Its angle to the deck, in degrees anticlockwise.
        #[serde(skip_serializing_if = "Option::is_none")]
        turn: Option<f64>,
        /// How far above its landing it is let go.
        #[serde(skip_serializing_if = "Option::is_none")]
        drop: Option<f64>,
    },
    /// Sets the sealed bid for a prize.
    Bid {
        /// The prize's id.
        piece: String,
        /// The bid; 0 withdraws it.
        kj: f64,
    },
    /// Empties the queue.
    Clear,
    /// Offers to end play.
    Done,
}

impl Heft {
    pub(super) fn take_order(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        if !self.is_playing() {
            return Err("play is over; wait for the weighing".into());
        }
        match order {
            Order::Lift { piece, x, turn, drop } => {
                let (turn, drop) = (turn.unwrap_or(0.0).to_radians() as f32, drop.unwrap_or(0.0) as f32);
                self.queue_lift(seat, Lift { piece: self.find(&piece)?, x: x as f32, turn, drop })?;
            }
            Order::Bid { piece, kj } => self.bid(seat, self.find(&piece)?, round(kj, 1))?,
            Order::Clear => self.sides[seat].queue.clear(),
            Order::Done if self.sides[seat].done => {}
            Order::Done => {
                self.sides[seat].done = true;
                events.tell(Audience::Everyone, format!("{} is done.", self.sides[seat].name()));
            }
        }
        Ok(())
    }

    fn find(&self, id: &str) -> Result<usize, Stale> {
        let found = self.stock.iter().position(|stock| stock.piece.id == id);
        found.ok_or_else(|| format!("there is no piece {id}; use an id from yard or prizes").into())
    }

    fn queue_lift(&mut self, seat: Seat, lift: Lift) -> Result<(), Stale> {
        let (side, stock) = (&mut self.sides[seat], &self.stock[lift.piece]);
        let fault = match side.places[lift.piece] {
            Place::Unowned => "is a prize that you have not won; lift a piece from your yard",
            Place::Yard if !side.can_queue(lift.piece) => "is already queued; send clear first to change its lift",
            Place::Yard if stock.fetch > side.battery => "costs more to fetch than your battery holds; pick another",
            Place::Yard => {
                side.queue.push_back(lift);
                side.done = false;
                return Ok(());
            }
            _ => "has already been lifted; pick a piece from your yard",
        };
        Err(format!("{} {fault}", stock.piece.id).into())
    }

    fn bid(&mut self, seat: Seat, piece: usize, kj: f64) -> Result<(), Stale> {
        let side = &mut self.sides[seat];
        let Some(sale) = self.sales.iter_mut().find(|sale| sale.piece == piece && sale.at > self.tick) else {
            return Err(format!("{} is not for sale; bid for a piece in prizes", self.stock[piece].piece.id).into());
        };
        if kj > side.battery {
            return Err(format!("your battery holds {} kJ; bid no more than that", side.battery).into());
        }
        sale.bids[seat] = kj;
        side.done = false;
        Ok(())
    }

    pub(super) fn random_order(&self, seat: Seat, dice: &mut Dice) -> Order {
        let side = &self.sides[seat];
        let id = |piece: usize| self.stock[piece].piece.id.clone();
        let can_lift = |&piece: &usize| side.can_queue(piece) && self.stock[piece].fetch <= side.battery;
        let liftable: Vec<usize> = (0..self.stock.len()).filter(can_lift).collect();
        let for_sale: Vec<usize> = self.open_sales().map(|sale| sale.piece).collect();
        match (dice.pick(&liftable), dice.pick(&for_sale)) {
            (lift, Some(&prize)) if lift.is_none() || dice.chance(0.15) => {
                Order::Bid { piece: id(prize), kj: round(dice.between(0.0, side.battery / 4.0), 1) }
            }
            (Some(&piece), _) => {
                Order::Lift { piece: id(piece), x: round(dice.between(-1.1, 1.1), 1), turn: None, drop: None }
            }
            (None, _) => Order::Clear,
        }
    }
}
