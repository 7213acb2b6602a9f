//! What one side has: its battery, its gantry, and the whereabouts of each piece.

use super::balance::Balance;
use super::draw::Stock;
use super::gantry::{Gantry, Lift};
use super::rules::{GLASS_BEARS_KG, YARD_PIECES};
use super::{Heft, Material};
use engine::{Audience, Events, Game, Seat};
use rapier2d::prelude::RigidBodyHandle;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A piece whose middle is this far below the deck is past saving.
const OVERBOARD: f32 = 0.3;
/// Glass feels a running mean of its load, which evens out the solver's noise from tick to tick.
const LOAD_SMOOTHING: f32 = 0.25;

/// Where a side's copy of a piece is.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// A prize that this side has not won.
    Unowned,
    Yard,
    /// Paid for, and in the gantry's care.
    Gantry,
    Pan {
        body: RigidBodyHandle,
        /// The kilograms on it, if it is glass.
        load: f32,
    },
    /// Lost, but still to be seen on its way to the floor.
    Falling(RigidBodyHandle),
    Fallen,
    Shattered,
}

#[derive(Serialize, Deserialize)]
pub struct Side {
    pub seat: Seat,
    pub battery: f64,
    /// In the order of the stock.
    pub places: Vec<Place>,
    pub queue: VecDeque<Lift>,
    pub gantry: Gantry,
    pub done: bool,
}

impl Side {
    pub fn new(seat: Seat, battery: f64, pieces: usize) -> Self {
        let places = (0..pieces).map(|index| if index < YARD_PIECES { Place::Yard } else { Place::Unowned }).collect();
        Self { seat, battery, places, queue: VecDeque::new(), gantry: Gantry::parked(seat), done: false }
    }

    pub fn name(&self) -> &'static str {
        Heft::INFO.seats[self.seat].role
    }

    /// Takes from the battery, which is kept in the tenths that players are shown.
    pub fn pay(&mut self, kj: f64) {
        self.battery = engine::round(self.battery - kj, 1);
    }

    /// Whether a lift of this piece may be queued.
    pub fn can_queue(&self, piece: usize) -> bool {
        self.places[piece] == Place::Yard && self.queue.iter().all(|lift| lift.piece != piece)
    }

    pub fn is_busy(&self) -> bool {
        self.gantry.job.is_some() || !self.queue.is_empty()
    }

    /// Whether the battery holds more than it takes to fetch some piece of the yard.
    pub fn can_afford_a_lift(&self, stock: &[Stock]) -> bool {
        let mut yard = self.places.iter().zip(stock).filter(|(place, _)| **place == Place::Yard);
        yard.any(|(_, stock)| stock.fetch < self.battery)
    }

    pub fn has_finished(&self) -> bool {
        self.done && !self.is_busy()
    }

    /// The bodies on the pan.
    pub fn pile(&self) -> impl Iterator<Item = RigidBodyHandle> + Clone {
        self.places.iter().filter_map(|place| if let Place::Pan { body, .. } = place { Some(*body) } else { None })
    }

    pub fn kg(&self, stock: &[Stock]) -> u32 {
        let on_pan = self.places.iter().zip(stock).filter(|(place, _)| matches!(place, Place::Pan { .. }));
        on_pan.map(|(_, stock)| stock.piece.kg).sum()
    }

    /// Notes what has gone overboard or shattered in the last step.
    pub fn count_losses(&mut self, stock: &[Stock], balance: &mut Balance, events: &mut Events) {
        let name = self.name();
        for (place, Stock { piece, .. }) in self.places.iter_mut().zip(stock) {
            match *place {
                Place::Pan { body, .. } if balance.pose_on(self.seat, body).translation.y < -OVERBOARD => {
                    *place = Place::Falling(body);
                    events.tell(Audience::Everyone, format!("{name} lost {}: it fell off the pan.", piece.title()));
                }
                Place::Pan { body, load } if piece.kind.material == Material::Glass => {
                    let load = load + LOAD_SMOOTHING * (balance.load_on(body) - load);
                    *place = Place::Pan { body, load };
                    if f64::from(load) > GLASS_BEARS_KG {
                        balance.remove(body);
                        *place = Place::Shattered;
                        events.tell(Audience::Everyone, format!("{name} lost {}: it shattered.", piece.title()));
                    }
                }
                Place::Falling(body) if balance.pose(body).translation.y < 0.0 => {
                    balance.remove(body);
                    *place = Place::Fallen;
                }
                _ => {}
            }
        }
    }

    /// Strikes off whatever is in the air at the weighing.
    pub fn weigh(&mut self, balance: &Balance) {
        let borne = balance.borne_by(self.seat);
        for place in &mut self.places {
            match *place {
                Place::Pan { body, .. } if !borne.contains(&body) => *place = Place::Falling(body),
                _ => {}
            }
        }
    }
}
