//! `naive` and `good`: they add one job at a time to the queue, and never take one back.

use super::forecast::{Depot, Forecast, Stop};
use games::rush::rules::CAPACITY;

/// The nearest parcels until the cart is full, then the nearest dock.
pub fn nearest_first(depot: &Depot) -> Vec<Stop> {
    extend_queue(depot, 20.0, |cart, stop| -cart.arrival(stop))
}

/// The parcel that is worth most for the time it takes to get, and the dock that pays most for its time.
pub fn best_rate_first(depot: &Depot) -> Vec<Stop> {
    extend_queue(depot, 20.0, |cart, stop| {
        let arrival = cart.arrival(stop);
        let gain = match stop {
            Stop::Parcel(index) => {
                let parcel = &depot.view.parcels[index].label;
                f64::from(parcel.value) - parcel.fade * (arrival + 8.0)
            }
            Stop::Dock(_) => cart.after(&[stop]).earned - cart.earned,
        };
        gain / (arrival - cart.time + 4.0)
    })
}

/// Adds the most appealing job that fits, until the cart has work for `horizon` seconds.
fn extend_queue(depot: &Depot, horizon: f64, appeal: impl Fn(&Forecast, Stop) -> f64) -> Vec<Stop> {
    let mut cart = depot.you().after(&depot.queue(&depot.view.you));
    let mut stops = Vec::new();
    while cart.time < horizon {
        let best = |choices: &mut dyn Iterator<Item = Stop>| {
            let possible = choices.filter(|&stop| cart.then(stop).is_some());
            possible.max_by(|&a, &b| appeal(&cart, a).total_cmp(&appeal(&cart, b)))
        };
        let parcel = if cart.load() < CAPACITY { best(&mut depot.parcels()) } else { None };
        let Some(stop) = parcel.or_else(|| best(&mut depot.docks())) else { break };
        cart = cart.after(&[stop]);
        stops.push(stop);
    }
    stops
}
