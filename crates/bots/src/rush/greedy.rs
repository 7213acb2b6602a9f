//! `naive` and `good`: they add one job at a time to the queue, and never take one back.

use super::forecast::{Depot, Forecast, Stop};

/// Seconds of work that `naive` keeps queued. Orders land one reaction after a look and must last for another.
const NAIVE_HORIZON: f64 = 24.0;
/// The same for `good`.
const GOOD_HORIZON: f64 = 19.5;
/// The seconds that `good` expects a parcel to fade on the cart.
const HAUL: f64 = 8.0;
/// The seconds that any job costs beyond its drive, so that the nearest does not always win.
const OVERHEAD: f64 = 4.0;
/// How much more `good` likes goods that some dock wants. Less than the bonus: it may deliver them elsewhere.
const WANTED: f64 = 1.5;

/// The nearest parcels until the cart is full, then the nearest dock.
pub fn nearest_first(depot: &Depot) -> Vec<Stop> {
    extend_queue(depot, NAIVE_HORIZON, |cart, stop| -cart.arrival(stop))
}

/// The parcels that are worth most for the time they take, then the dock that pays most for the time it takes.
pub fn best_rate_first(depot: &Depot) -> Vec<Stop> {
    let is_wanted = |kind| depot.view.docks.iter().any(|dock| dock.wants == kind && dock.closes_in.is_none());
    extend_queue(depot, GOOD_HORIZON, |cart, stop| {
        let arrival = cart.arrival(stop);
        let gain = match stop {
            Stop::Parcel(index) => {
                let parcel = &depot.view.parcels[index].label;
                let value = f64::from(parcel.value) - parcel.fade * (arrival + HAUL);
                value * if is_wanted(parcel.kind) { WANTED } else { 1.0 }
            }
            Stop::Dock(_) => cart.after(&[stop]).earned - cart.earned,
        };
        gain / (arrival - cart.time + OVERHEAD)
    })
}

/// Adds the most appealing parcel, or failing that dock, until the cart has work for `horizon` seconds.
fn extend_queue(depot: &Depot, horizon: f64, appeal: impl Fn(&Forecast, Stop) -> f64) -> Vec<Stop> {
    let mut cart = depot.you().after(&depot.queue(&depot.view.you));
    let mut stops = Vec::new();
    while cart.time < horizon {
        let by_appeal = |a: &Stop, b: &Stop| appeal(&cart, *a).total_cmp(&appeal(&cart, *b));
        let can_deliver = |loaded: Forecast| depot.docks().any(|dock| loaded.then(dock).is_some());
        let parcel = depot.parcels().filter(|&parcel| cart.then(parcel).is_some_and(can_deliver)).max_by(by_appeal);
        let dock = || depot.docks().filter(|&dock| cart.then(dock).is_some()).max_by(by_appeal);
        let Some(stop) = parcel.or_else(dock) else { break };
        cart = cart.after(&[stop]);
        stops.push(stop);
    }
    stops
}
