//! What the conformance suite needs to know of RELAY.

use super::cart::{Job, Stance};
use super::freight::Crate;
use super::lane::{Lane, Role};
use super::rules::*;
use super::{Order, Relay, draw};
use engine::conformance::{Cap, Conform};
use engine::{Dice, Seat, Tick, Viewer, round, ticks};

impl Conform for Relay {
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool {
        self.crates = draw::crates(dice);
        self.crates.retain(|load| load.arrives() > self.tick);
        self.tickets = draw::tickets(dice);
        self.tickets.retain(|ticket| ticket.opens > self.tick);
        let reads_wind = (0..2).any(|side| viewer.sees(Role::Catcher.seat(side)));
        let known_until = if reads_wind { self.tick + WIND_NOTICE } else { self.tick };
        for (from, wind) in self.winds.iter_mut().filter(|(from, _)| *from > known_until) {
            (*from, *wind) = (*from + 1, any_wind(dice));
        }
        if !reads_wind {
            self.wind = any_wind(dice);
        }
        self.lanes.iter_mut().for_each(|lane| scramble_lane(lane, viewer, dice));
        true
    }

    /// A wind call never shows. How a crate is aimed stays secret for as long as the net cannot be set for it.
    fn secret_choice(&self, seat: Seat) -> Option<([Order; 2], Tick)> {
        if Role::of(seat) == Role::Catcher {
            return Some(([-3.0, 3.0].map(|speed| Order::Wind { speed }), ticks(5.0).min(PLAY - self.tick - 1)));
        }
        let lane = &self.lanes[seat / 2];
        let load = lane.dock.iter().find(|load| lane.throws.iter().all(|throw| throw.load != load.id))?;
        let is_safe = lane.throws.len() < MAX_THROWS && lane.cart.stance == Stance::Idle;
        let orders = [50.0, 70.0].map(|angle| Order::Throw { load: load.id.to_string(), angle, power: 15.0 });
        is_safe.then(|| (orders, (HANDLING - 1).min(PLAY - self.tick - 1)))
    }

    fn caps(&self) -> Vec<Cap> {
        vec![
            Cap::fullest("throws", self.lanes.iter().map(|lane| lane.throws.len()), MAX_THROWS),
            Cap::fullest("jobs", self.lanes.iter().map(|lane| lane.cart.jobs.len()), MAX_JOBS),
        ]
    }

    /// Every crate is thrown anyhow, called, and caught near the rim; every ticket is called and queued.
    fn crowd(&self, seat: Seat, dice: &mut Dice) -> Vec<Order> {
        let lane = &self.lanes[seat / 2];
        if Role::of(seat) == Role::Thrower {
            let promises = lane.board.iter().map(|ticket| Some(ticket.id.to_string())).cycle();
            let throw = |(load, ticket): (&Crate, _)| {
                let (angle, power) = (dice.between(ANGLE.0, ANGLE.1), dice.between(POWER.0, POWER.1));
                let load = load.id.to_string();
                [Order::Throw { load: load.clone(), angle, power }, Order::Coming { load, x: 22.2, wind: -1.1, ticket }]
            };
            return lane.dock.iter().rev().zip(promises).flat_map(throw).collect();
        }
        let catches = lane.throws.iter().map(|throw| Order::Catch {
            load: Some(throw.load.to_string()),
            x: (throw.shot.lands(self.wind) + dice.between(-HOOP, HOOP) / 2.0).clamp(RAIL.0, RAIL.1),
            kg: dice.between(NET_KG.0, NET_KG.1),
        });
        let tickets = lane.board.iter().map(|ticket| ticket.id.to_string());
        let errands =
            tickets.flat_map(|ticket| [Order::Want { ticket: ticket.clone(), x: None }, Order::Deliver { ticket }]);
        catches.chain(errands).collect()
    }

    fn check_sanity(&self) -> Result<(), String> {
        for lane in &self.lanes {
            if !(RAIL.0..=RAIL.1).contains(&lane.cart.x) || lane.cart.bin.len() > BIN {
                return Err(format!("the cart is off its rail at {}, or overfull", lane.cart.x));
            }
            if lane.flight.is_some() != matches!(lane.cart.stance, Stance::Braced { .. }) {
                return Err("the cart is braced for nothing, or moving under a crate".into());
            }
            if lane.queued().count() != lane.throws.len() {
                return Err("a throw is queued for a crate that has gone".into());
            }
            if let Some(at) = lane.flight.as_ref().map(|flight| flight.position()) {
                let is_in_wall = (WALL.0..WALL.1).contains(&at.x.into()) && f64::from(at.y) < DECK + self.yard.wall;
                if !at.is_finite() || at.y < 0.0 || is_in_wall {
                    return Err(format!("a crate is at {at}, in the wall or the ground"));
                }
            }
        }
        Ok(())
    }
}

fn any_wind(dice: &mut Dice) -> f64 {
    round(dice.between(-MAX_WIND, MAX_WIND), 1)
}

fn relabel(load: &mut Crate, dice: &mut Dice) {
    load.goods = Goods::ALL[dice.below(Goods::ALL.len())];
    load.kg = draw::by_ratio(CRATE_KG, dice);
    load.max_g = MAX_G[dice.below(MAX_G.len())];
}

fn scramble_lane(lane: &mut Lane, viewer: Viewer, dice: &mut Dice) {
    let [as_thrower, as_catcher] = [Role::Thrower, Role::Catcher].map(|role| viewer.sees(role.seat(lane.side)));
    if !as_thrower {
        let throws = &mut lane.throws;
        let is_told = |id| as_catcher && throws.iter().any(|throw| throw.load == id && throw.call.is_some());
        lane.dock.iter_mut().filter(|load| !is_told(load.id)).for_each(|load| relabel(load, dice));
        lane.flight.iter_mut().for_each(|flight| relabel(&mut flight.load, dice));
        for throw in throws.iter_mut().filter(|throw| !as_catcher || throw.call.is_none()) {
            throw.shot.angle = dice.between(ANGLE.0, ANGLE.1);
            throw.shot.power = dice.between(POWER.0, POWER.1);
        }
    }
    if !as_catcher {
        lane.board.retain(|ticket| as_thrower && ticket.wanted_at.is_some());
        lane.cart.jobs = [Job::Catch { load: None, x: RAIL.0, kg: dice.between(NET_KG.0, NET_KG.1) }].into();
    }
    if !as_thrower && !as_catcher {
        lane.radio.wind = Some((any_wind(dice), 0));
        lane.throws.iter_mut().for_each(|throw| throw.call = None);
    }
}
