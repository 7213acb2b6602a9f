//! The controller that carries a lift out.

use super::balance::{Balance, degrees, outward};
use super::draw::Stock;
use super::rules::{BEAM_LENGTH, RAISE_KJ, REACH, YARD_PIECES};
use super::side::{Place, Side};
use crate::physics::DT;
use engine::{Audience, Events, Seat, Tick, round, ticks};
use rapier2d::prelude::*;
use serde::{Deserialize, Serialize};

const TRAVEL_SPEED: f32 = 6.0;
const LOWERING_SPEED: f32 = 2.0;
const TURNING_SPEED: f32 = 3.0;
/// How far above its landing the middle of a piece is carried.
const HEADROOM: f32 = 1.5;
/// A hook that has chased a swinging pan for this long lets go where it should be.
const PATIENCE: Tick = ticks(5.0);
/// Lets the last piece come to rest before the next lift is priced.
const PAUSE: Tick = ticks(2.5);

const SHELVES_IN_A_BAY: usize = 4;
pub const SHELF_WIDTH: f32 = 2.2;
const SHELF_HEIGHT: f32 = 1.3;

/// The middle of the shelf on which a piece starts. Prizes stand under the pivot.
pub fn shelf(seat: Seat, piece: usize) -> Vector {
    let bays_out = YARD_PIECES / SHELVES_IN_A_BAY - piece / SHELVES_IN_A_BAY;
    let level = SHELVES_IN_A_BAY - 1 - piece % SHELVES_IN_A_BAY;
    Vector::new(outward(seat) * bays_out as f32 * SHELF_WIDTH, level as f32 * SHELF_HEIGHT)
}

/// A queued order.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Lift {
    /// Its place in the stock.
    pub piece: usize,
    pub x: f32,
    /// In radians.
    pub turn: f32,
    pub drop: f32,
}

/// What a gantry is doing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Going empty to the shelf.
    Fetching,
    /// Raising the piece clear of the yard and the pile.
    Hoisting,
    /// Taking it over the pan.
    Carrying,
    /// Bringing it down to where it is let go.
    Lowering,
    /// Drawing the empty hook back up.
    Leaving,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Job {
    pub lift: Lift,
    pub stage: Stage,
    /// Ticks spent in this stage.
    ticks: Tick,
    /// The height above the deck at which the piece crosses.
    cruise: f32,
}

#[derive(Serialize, Deserialize)]
pub struct Gantry {
    /// Where the middle of a held piece is.
    pub hook: Vector,
    /// The turn of a held piece, in radians.
    pub turn: f32,
    pub job: Option<Job>,
}

impl Gantry {
    pub fn parked(seat: Seat) -> Self {
        Self { hook: Vector::new(outward(seat) * BEAM_LENGTH / 4.0, 7.0), turn: 0.0, job: None }
    }

    /// Moves the hook for one tick, and says whether it is there.
    fn approach(&mut self, target: Vector, speed: f32) -> bool {
        let (way, stride) = (target - self.hook, speed * DT);
        let arrives = way.length() <= stride;
        self.hook = if arrives { target } else { self.hook + way * (stride / way.length()) };
        arrives
    }
}

impl Side {
    /// Runs the gantry for one tick.
    pub fn work(&mut self, stock: &[Stock], balance: &mut Balance, events: &mut Events) {
        let was_busy = self.is_busy();
        if let Some(job) = self.gantry.job {
            self.gantry.job = self.carry_on(job, &stock[job.lift.piece], balance, events);
        }
        while self.gantry.job.is_none()
            && let Some(lift) = self.queue.pop_front()
        {
            self.gantry.job = self.start(lift, &stock[lift.piece], balance, events);
        }
        if was_busy && self.gantry.job.is_none() && !self.done {
            events.alert(Audience::Seat(self.seat), format!("Your gantry is idle, with {} kJ left.", self.battery));
        }
    }

    fn release_height(&self, lift: Lift, stock: &Stock, balance: &Balance) -> f32 {
        balance.landing(self.seat, self.pile(), &stock.piece.outline(), lift.x, lift.turn) + lift.drop
    }

    /// Prices a lift and pays for it, or skips it.
    fn start(&mut self, lift: Lift, stock: &Stock, balance: &Balance, events: &mut Events) -> Option<Job> {
        let height = self.release_height(lift, stock, balance);
        let y = round(height, 2);
        let cost = round(stock.fetch + RAISE_KJ * f64::from(stock.piece.kg) * y, 1);
        if y > REACH || cost > self.battery {
            let fault =
                if y > REACH { "is out of reach".into() } else { format!("costs {cost} kJ, more than you have") };
            events.tell(Audience::Seat(self.seat), format!("Skipped {}: a lift to y = {y} {fault}.", stock.piece.id));
            return None;
        }
        self.pay(cost);
        self.places[lift.piece] = Place::Gantry;
        self.gantry.turn = 0.0;
        let cruise = height.max(balance.top(self.seat, self.pile()) + HEADROOM);
        Some(Job { lift, stage: Stage::Fetching, ticks: 0, cruise })
    }

    /// The job after one more tick of it, unless that ends it.
    fn carry_on(&mut self, job: Job, stock: &Stock, balance: &mut Balance, events: &mut Events) -> Option<Job> {
        let Job { lift, stage, ticks, cruise } = job;
        let pan = *balance.pan(self.seat);
        let overhead = pan * Vector::new(lift.x, cruise);
        let on_shelf = shelf(self.seat, lift.piece) + Vector::new(0.0, stock.piece.h as f32 / 2.0);
        let next = match stage {
            Stage::Fetching => self.gantry.approach(on_shelf, TRAVEL_SPEED).then_some(Stage::Hoisting),
            Stage::Hoisting => {
                self.gantry.approach(Vector::new(on_shelf.x, overhead.y), TRAVEL_SPEED).then_some(Stage::Carrying)
            }
            Stage::Carrying => {
                let to_turn = lift.turn + degrees(&pan).to_radians() - self.gantry.turn;
                self.gantry.turn += to_turn.clamp(-TURNING_SPEED * DT, TURNING_SPEED * DT);
                let arrived = self.gantry.approach(overhead, TRAVEL_SPEED);
                (arrived && to_turn.abs() <= TURNING_SPEED * DT).then_some(Stage::Lowering)
            }
            Stage::Lowering => {
                let pose = pan * Pose::new(Vector::new(lift.x, self.release_height(lift, stock, balance)), lift.turn);
                (self.gantry.approach(pose.translation, LOWERING_SPEED) || ticks >= PATIENCE).then(|| {
                    let body = balance.release(self.seat, &stock.piece, pose);
                    if lift.drop == 0.0 {
                        balance.ease(body);
                    }
                    self.places[lift.piece] = Place::Pan { body, load: 0.0 };
                    let verb = if lift.drop > 0.0 { "dropped" } else { "set down" };
                    events.tell(Audience::Everyone, format!("{} {verb} {}.", self.name(), stock.piece.title()));
                    Stage::Leaving
                })
            }
            Stage::Leaving if ticks >= PAUSE => return None,
            Stage::Leaving => {
                self.gantry.approach(overhead, LOWERING_SPEED);
                None
            }
        };
        Some(next.map_or(Job { ticks: ticks + 1, ..job }, |stage| Job { stage, ticks: 0, ..job }))
    }
}
