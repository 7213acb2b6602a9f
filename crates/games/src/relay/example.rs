//! Random orders that are sure to be taken. They are made from the view, so they give nothing away.

use super::rules::*;
use super::view::{CatcherView, Standing, ThrowerView, View};
use super::{Order, draw};
use engine::{Dice, round};

pub fn random_order(view: &View, dice: &mut Dice) -> Order {
    match view {
        View::Thrower(view) => thrower(view, dice),
        View::Catcher(view) => catcher(view, dice),
    }
}

fn thrower(view: &ThrowerView, dice: &mut Dice) -> Order {
    let wind = view.wind.as_ref().map_or(0.0, |call| call.speed);
    let free: Vec<_> = view.dock.iter().filter(|load| view.queue.iter().all(|throw| throw.id != load.id)).collect();
    let uncalled = view.queue.iter().find(|throw| throw.radio == Standing::Uncalled);
    match (uncalled, dice.pick(&free)) {
        (None, Some(load)) if view.queue.len() < MAX_THROWS => {
            let (angle, power) = (dice.between(52.0, 66.0).round(), round(dice.between(13.0, 17.0), 1));
            Order::Throw { load: load.id.clone(), angle, power }
        }
        _ => match uncalled.or(dice.pick(&view.queue)) {
            Some(throw) => {
                let x = round((throw.calm_x + wind * throw.drift).clamp(RAIL.0, RAIL.1), 1);
                Order::Coming { load: throw.id.clone(), x, wind, ticket: None }
            }
            None => Order::Clear { load: None },
        },
    }
}

fn catcher(view: &CatcherView, dice: &mut Dice) -> Order {
    let is_queued =
        |id: &str| view.queue.iter().any(|job| matches!(job, Order::Catch { load: Some(load), .. } if load == id));
    let coming: Vec<_> = view.coming.iter().filter(|call| !is_queued(&call.label.id)).collect();
    let fillable: Vec<_> = view.tickets.iter().filter(|ticket| view.bin.contains(&ticket.goods)).collect();
    // A short queue keeps the jobs fresh.
    if dice.below(3) >= view.queue.len() {
        if let Some(ticket) = dice.pick(&fillable) {
            return Order::Deliver { ticket: ticket.id.clone() };
        }
        if let Some(call) = dice.pick(&coming) {
            let kg = f64::from(call.label.kg);
            let kg = draw::by_ratio((kg / 1.5, kg * 1.5), dice).into();
            return Order::Catch { load: Some(call.label.id.clone()), x: call.x, kg };
        }
        if view.uncalled > 0 && view.coming.is_empty() && dice.chance(0.1) {
            return Order::Catch { load: None, x: view.yard.net_x, kg: draw::by_ratio(CRATE_KG, dice).into() };
        }
    }
    match dice.pick(&view.tickets) {
        Some(ticket) if view.wind_called == Some(view.wind) => Order::Want { ticket: ticket.id.clone(), x: None },
        _ => Order::Wind { speed: view.wind },
    }
}
