//! Which crates to throw, and how.

use super::{SILENT_BAY, SILENT_KG, lag, leaning, net};
use engine::{Dice, round};
use games::relay::rules::*;
use games::relay::view::{CrateView, Standing, ThrowView, ThrowerView, WantView};
use games::relay::{Order, Shot};
use ratings::Level;

/// Flatter arcs than the first meet the hoop too slantwise to be sure of missing its rim.
const ANGLES: [f64; 10] = [50.0, 53.0, 56.0, 59.0, 62.0, 65.0, 68.0, 71.0, 74.0, 77.0];
/// Metres from the top of the wall to the centre of a crate that is passing over it.
const HEADROOM: f64 = 0.9;

pub fn orders(level: Level, view: &ThrowerView, dice: &mut Dice) -> Vec<Order> {
    let wind = view.wind.as_ref().map_or(0.0, |call| call.speed);
    let mut plan =
        Plan { level, view, wind, free: Vec::new(), room: MAX_THROWS - view.queue.len(), orders: Vec::new() };
    // The catcher has yet to hear of a crate, think and get to it.
    let soonest = (1.5 + leaning(dice)) * lag(level) + 4.0;
    let is_free = |load: &&CrateView| view.queue.iter().all(|throw| throw.id != load.id);
    plan.free = view.dock.iter().filter(is_free).filter(|load| f64::from(load.leaves_in) > soonest).collect();
    dice.shuffle(&mut plan.free);

    let unserved = || view.wants.iter().filter(|want| want.promised.is_none());
    let mut wants: Vec<(f64, &WantView)> = unserved()
        .filter(|want| f64::from(want.closes_in) > soonest + 5.0)
        .map(|want| (appeal(level, want) * leaning(dice), want))
        .collect();
    wants.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (passed, kept): (Vec<_>, Vec<_>) = view.queue.iter().partition(|throw| throw.radio == Standing::Passed);
    passed.into_iter().for_each(|throw| plan.clear(throw));
    let mut spare: Vec<&ThrowView> = kept.into_iter().filter(|throw| throw.ticket.is_none()).collect();
    for (_, want) in wants {
        plan.serve(want, &mut spare);
    }
    if unserved().next().is_none() && view.queue.iter().all(|throw| throw.ticket.is_none()) {
        plan.throw_unasked();
    }
    plan.orders
}

fn appeal(level: Level, want: &WantView) -> f64 {
    match level {
        Level::Naive => 1.0 / f64::from(want.closes_in),
        Level::Good | Level::Great => want.pays.into(),
    }
}

struct Plan<'a> {
    level: Level,
    view: &'a ThrowerView,
    wind: f64,
    /// The crates that are not spoken for, in no order.
    free: Vec<&'a CrateView>,
    /// How many more throws the queue takes.
    room: usize,
    orders: Vec<Order>,
}

impl<'a> Plan<'a> {
    /// `spare` holds the queued throws that are promised for nothing: they are used if they fit, and make room if not.
    fn serve(&mut self, want: &WantView, spare: &mut Vec<&ThrowView>) {
        let fits =
            |throw: &&ThrowView| self.view.dock.iter().any(|load| load.id == throw.id && load.goods == want.goods);
        if let Some(place) = spare.iter().position(fits) {
            let throw = spare.remove(place);
            return self.call(&throw.id, throw.calm_x + self.wind * throw.drift, Some(want));
        }
        let aimed = self.free.iter().filter(|load| load.goods == want.goods);
        let aimed = aimed.filter_map(|&load| Some((load, self.aim(load, want.x)?)));
        let detour = |shot: Shot| (shot.lands(self.wind) - want.x).abs().round();
        let Some((load, shot)) = aimed.min_by(|a, b| detour(a.1).total_cmp(&detour(b.1))) else { return };
        if self.room == 0 {
            let Some(unwanted) = spare.pop() else { return };
            self.clear(unwanted);
        }
        self.throw(load, shot, Some(want));
    }

    /// With nothing asked for, it sends the crates that a catcher who hears nothing either has the best chance with.
    fn throw_unasked(&mut self) {
        let misfit = |load: &CrateView| libm::log(f64::from(load.kg) / SILENT_KG).abs();
        let mut loads = self.free.clone();
        loads.sort_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        for load in loads.into_iter().take(2usize.saturating_sub(self.view.queue.len())) {
            if let Some(shot) = self.aim(load, self.view.yard.bays[SILENT_BAY]) {
                self.throw(load, shot, None);
            }
        }
    }

    /// The gentlest shot that clears the wall, brought nearer than `x` if the crate could not stand the whole way.
    fn aim(&self, load: &CrateView, x: f64) -> Option<Shot> {
        let (kg, wind) = (f64::from(load.kg), self.wind);
        let clears = |shot: &Shot| {
            let is_over = |x, wind| shot.rise_at(x, wind).is_some_and(|rise| rise > self.view.yard.wall + HEADROOM);
            [wind - 2.0, wind + 2.0].iter().all(|&wind| is_over(WALL.0, wind) && is_over(WALL.1, wind))
        };
        let shot_to = |x: f64| {
            let shot = ANGLES.iter().filter_map(|&angle| Shot::to(x, angle, kg, wind)).find(clears)?;
            let survives = net::can_hold(net::arrival_squared(shot.power, kg, x, wind), load.max_g);
            ((POWER.0..POWER.1).contains(&shot.power) && (survives || self.level == Level::Naive)).then_some(shot)
        };
        let nearer = (0..12).map(|metres| x - f64::from(metres)).filter(|&x| x >= RAIL.0);
        nearer.chain([x + 1.0, x + 2.0, x + 3.0]).find_map(shot_to)
    }

    fn clear(&mut self, throw: &ThrowView) {
        self.orders.push(Order::Clear { load: Some(throw.id.clone()) });
        self.room += 1;
    }

    fn throw(&mut self, load: &CrateView, shot: Shot, want: Option<&WantView>) {
        self.free.retain(|other| other.id != load.id);
        self.room -= 1;
        self.orders.push(Order::Throw { load: load.id.clone(), angle: shot.angle, power: round(shot.power, 2) });
        self.call(&load.id, shot.lands(self.wind), want);
    }

    fn call(&mut self, id: &str, x: f64, want: Option<&WantView>) {
        let (x, ticket) = (round(x.clamp(RAIL.0, RAIL.1), 1), want.map(|want| want.ticket.clone()));
        self.orders.push(Order::Coming { load: id.into(), x, wind: self.wind, ticket });
    }
}
