//! `great`: it compares whole trips, leaves the rival what the rival will reach first, and changes its mind.

use super::forecast::{Depot, Forecast, Stop};
use games::rush::Order;

/// The seconds that it expects its orders to take to arrive.
pub const REACTION: f64 = 9.4;
/// It plans trips until the cart has work for this many seconds.
const HORIZON: f64 = 20.0;
/// The points that a second of the cart's time is worth: what it would earn on some other trip.
const WAGE: f64 = 6.0;

/// The orders that give the cart the best trips in sight.
pub fn orders(depot: &Depot) -> Vec<Order> {
    let queue = depot.queue(&depot.view.you);
    // The jobs that the cart will have begun when these orders arrive are settled.
    let begun = (0..queue.len()).take_while(|&count| depot.you().after(&queue[..count]).time < REACTION).count();
    // A delivery sent again after it is done would turn the cart back with its next parcel, so then it only adds.
    let has_delivery = queue[..begun].iter().any(|stop| matches!(stop, Stop::Dock(_)));
    let is_reloading = has_delivery && depot.you().after(&queue[..begun]).load() > 0;
    let mut plan = if is_reloading { queue.clone() } else { queue[..begun].to_vec() };

    let mut cart = depot.you().after(&plan).not_before(REACTION);
    while cart.time < HORIZON {
        let Some((_, trip)) = best_trip(depot, cart, cart) else { break };
        cart = cart.after(&trip);
        plan.extend(trip);
    }
    match plan.strip_prefix(queue.as_slice()) {
        Some(added) => added.iter().map(|&stop| depot.order(stop)).collect(),
        None => [Order::Clear].into_iter().chain(plan.iter().map(|&stop| depot.order(stop))).collect(),
    }
}

/// The best way to go on from `cart` and end at a dock, with what the trip since `start` earns over its wage.
fn best_trip(depot: &Depot, start: Forecast, cart: Forecast) -> Option<(f64, Vec<Stop>)> {
    let deliveries = depot.docks().filter_map(|dock| {
        let done = cart.then(dock)?;
        Some(((done.earned - start.earned) - WAGE * (done.time - start.time), vec![dock]))
    });
    let fetches = depot.parcels().filter(|&parcel| !is_lost(depot, &cart, parcel)).filter_map(|parcel| {
        let (worth, mut rest) = best_trip(depot, start, cart.then(parcel)?)?;
        rest.insert(0, parcel);
        Some((worth, rest))
    });
    deliveries.chain(fetches).max_by(|a, b| a.0.total_cmp(&b.0))
}

/// Whether the rival is on its way to this parcel and will be there first.
fn is_lost(depot: &Depot, cart: &Forecast, parcel: Stop) -> bool {
    depot.rival().arrival(parcel) < cart.arrival(parcel) && depot.queue(&depot.view.rival).contains(&parcel)
}
