//! What to call, and which jobs to give the cart.

use super::route::{Route, Stop};
use super::{SILENT_BAY, SILENT_KG, lag, leaning, net};
use engine::{Dice, round, seconds};
use games::relay::Order;
use games::relay::rules::*;
use games::relay::view::{CatcherView, ComingView};
use ratings::Level;

/// What `great` reckons a second of the cart's time to be worth, in points.
const SECOND: f64 = 5.0;
/// How many deliveries it looks ahead.
const DEPTH: usize = 3;
/// The drift of a crate of the silent mass on a usual arc.
const SILENT_DRIFT: f64 = 0.12;

pub fn orders(level: Level, view: &CatcherView, time_left: f64, dice: &mut Dice) -> Vec<Order> {
    let mut orders = calls(level, view);
    let mut route = Route::after_queue(view, time_left, lag(level));
    let mut room = MAX_JOBS - view.queue.len();
    // Jobs are given only until the next orders can take over, since those will know more.
    let horizon = (1.4 + leaning(dice)) * lag(level);
    while room >= 2 && route.time < horizon {
        let Some((catch, delivery, next)) = choose(level, &route, dice) else { break };
        for stop in catch.into_iter().chain([delivery]) {
            orders.push(match stop {
                Stop::Catch(call) => set_net(level, view, &view.coming[call], route.reaches(stop)),
                Stop::Deliver(ticket) => Order::Deliver { ticket: view.tickets[ticket].id.clone() },
            });
            room -= 1;
        }
        route = next;
    }
    let unnamed = view.queue.iter().filter(|job| matches!(job, Order::Catch { load: None, .. })).count();
    if room > 0 && view.uncalled > unnamed && route.time < horizon {
        let x = round(view.yard.bays[SILENT_BAY] + view.wind * SILENT_DRIFT, 1);
        orders.push(Order::Catch { load: None, x, kg: SILENT_KG });
    }
    orders
}

fn calls(level: Level, view: &CatcherView) -> Vec<Order> {
    let speed = if level == Level::Great { wind_at(view, f64::MAX) } else { view.wind };
    let wind = (view.wind_called != Some(speed)).then_some(Order::Wind { speed });
    let fresh = view.tickets.iter().filter(|ticket| !ticket.called);
    let wants = fresh.map(|ticket| Order::Want { ticket: ticket.id.clone(), x: None });
    let useless = view.coming.iter().filter(|call| view.tickets.iter().all(|ticket| ticket.goods != call.label.goods));
    let passes = useless.map(|call| Order::Pass { load: call.label.id.clone() });
    wind.into_iter().chain(wants).chain(passes).collect()
}

fn choose<'a>(level: Level, route: &Route<'a>, dice: &mut Dice) -> Option<(Option<Stop>, Stop, Route<'a>)> {
    let mut merit = |next: &Route| {
        let (earned, spent) = (next.earned - route.earned, next.time - route.time);
        match level {
            Level::Naive => earned * leaning(dice),
            Level::Good => earned / spent * leaning(dice),
            Level::Great => prospects(next, DEPTH - 1),
        }
    };
    let errands = route.errands().into_iter().map(|errand| (merit(&errand.2), errand));
    errands.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, errand)| errand)
}

/// The most that a route can come to with up to `depth` more deliveries, less the time that it takes.
fn prospects(route: &Route, depth: usize) -> f64 {
    let as_it_is = route.earned - SECOND * route.time;
    if depth == 0 {
        return as_it_is;
    }
    route.errands().iter().map(|errand| prospects(&errand.2, depth - 1)).fold(as_it_is, f64::max)
}

fn wind_at(view: &CatcherView, time: f64) -> f64 {
    view.next_wind.as_ref().filter(|next| f64::from(next.starts_in) < time).map_or(view.wind, |next| next.speed)
}

/// The catch of a called crate, for a cart that gets there `arrival` seconds from now.
fn set_net(level: Level, view: &CatcherView, call: &ComingView, arrival: f64) -> Order {
    let wind = match level {
        Level::Naive | Level::Good => view.wind,
        Level::Great => wind_at(view, arrival + seconds(HANDLING) + 0.5),
    };
    let x = (call.x + (wind - call.wind) * call.drift).clamp(RAIL.0, RAIL.1);
    let kg = f64::from(call.label.kg);
    // `naive` forgets that the wind also changes how fast a crate arrives.
    let speed_squared = net::arrival_squared(call.power, kg, x, if level == Level::Naive { 0.0 } else { wind });
    let kg = net::setting(speed_squared, kg, call.label.max_g);
    Order::Catch { load: Some(call.label.id.clone()), x: round(x, 1), kg: round(kg, 1) }
}
