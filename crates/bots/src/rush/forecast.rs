//! A rough model of the depot, for guessing when a cart gets where and what it earns.

use games::rush::rules::{BONUS, CAPACITY, DOCK_RADIUS, LOADING, REACH, UNLOADING, top_speed};
use games::rush::{CartView, Floor, Label, Order, Point, View};

/// Seconds lost to getting up to speed, on each leg.
const RUN_UP: f64 = 0.5;

/// A job, by its index among the view's parcels or docks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stop {
    Parcel(usize),
    Dock(usize),
}

/// A view, with the driving distance between every two places in it.
pub struct Depot<'a> {
    pub view: &'a View,
    time_left: f64,
    /// Places are numbered: the parcels, the docks, the own cart, the rival.
    metres: Vec<Vec<f64>>,
}

/// A cart at some moment to come.
#[derive(Clone, Copy)]
pub struct Forecast<'a> {
    depot: &'a Depot<'a>,
    place: usize,
    cargo: [Option<&'a Label>; CAPACITY],
    /// One bit for each of the view's parcels that it has fetched.
    fetched: u32,
    /// Seconds from the view.
    pub time: f64,
    /// Points since the view.
    pub earned: f64,
}

impl<'a> Depot<'a> {
    pub fn new(view: &'a View, time_left: f64) -> Self {
        let floor = Floor::from_bounds(&view.shelves);
        let parcels = view.parcels.iter().map(|parcel| (parcel.x, parcel.y));
        let docks = view.docks.iter().map(|dock| (dock.x.into(), dock.y.into()));
        let carts = [&view.you, &view.rival].map(|cart| (cart.x, cart.y));
        let places: Vec<Point> =
            parcels.chain(docks).chain(carts).map(|(x, y)| Point::new(x as f32, y as f32)).collect();
        let from = |(index, &a): (usize, &Point)| {
            places[..=index].iter().map(|&b| f64::from(floor.route(a, b).metres)).collect()
        };
        Self { view, time_left, metres: places.iter().enumerate().map(from).collect() }
    }

    pub fn parcels(&self) -> impl Iterator<Item = Stop> + use<> {
        (0..self.view.parcels.len()).map(Stop::Parcel)
    }

    pub fn docks(&self) -> impl Iterator<Item = Stop> + use<> {
        (0..self.view.docks.len()).map(Stop::Dock)
    }

    /// The fetches and deliveries in a cart's queue.
    pub fn queue(&self, cart: &CartView) -> Vec<Stop> {
        let stop = |job: &String| match job.split_once(' ')? {
            ("fetch", id) => self.view.parcels.iter().position(|parcel| parcel.label.id == id).map(Stop::Parcel),
            ("deliver", id) => self.view.docks.iter().position(|dock| dock.id == id).map(Stop::Dock),
            _ => None,
        };
        cart.queue.iter().filter_map(stop).collect()
    }

    pub fn order(&self, stop: Stop) -> Order {
        match stop {
            Stop::Parcel(index) => Order::Fetch { parcel: self.view.parcels[index].label.id.clone() },
            Stop::Dock(index) => Order::Deliver { dock: self.view.docks[index].id.clone() },
        }
    }

    /// The own cart as it is now.
    pub fn you(&self) -> Forecast<'_> {
        self.cart(&self.view.you, self.metres.len() - 2)
    }

    /// The rival's cart as it is now.
    pub fn rival(&self) -> Forecast<'_> {
        self.cart(&self.view.rival, self.metres.len() - 1)
    }

    fn cart<'b>(&'b self, cart: &'b CartView, place: usize) -> Forecast<'b> {
        let cargo = std::array::from_fn(|slot| cart.cargo.get(slot));
        Forecast { depot: self, place, cargo, fetched: 0, time: 0.0, earned: 0.0 }
    }

    fn place(&self, stop: Stop) -> usize {
        match stop {
            Stop::Parcel(index) => index,
            Stop::Dock(index) => self.view.parcels.len() + index,
        }
    }
}

impl Forecast<'_> {
    /// How many parcels it carries.
    pub fn load(&self) -> usize {
        self.cargo.iter().flatten().count()
    }

    /// The same cart, idle until `time` if it would be free sooner.
    pub fn not_before(self, time: f64) -> Self {
        Self { time: self.time.max(time), ..self }
    }

    /// When it would get to `stop`.
    pub fn arrival(&self, stop: Stop) -> f64 {
        let view = self.depot.view;
        let (range, ready) = match stop {
            Stop::Parcel(index) => (REACH, view.parcels[index].lands_in),
            Stop::Dock(index) => (DOCK_RADIUS / 2.0, view.docks[index].opens_in),
        };
        let to = self.depot.place(stop);
        let metres = (self.depot.metres[to.max(self.place)][to.min(self.place)] - f64::from(range)).max(0.0);
        let kg: u32 = self.cargo.iter().flatten().map(|parcel| parcel.kg).sum();
        (self.time + RUN_UP + metres / f64::from(top_speed(kg as f32))).max(ready.unwrap_or(0.0))
    }

    /// The cart after one more job, unless that job would be dropped or come too late.
    pub fn then(&self, stop: Stop) -> Option<Self> {
        let view = self.depot.view;
        let mut next = Self { place: self.depot.place(stop), time: self.arrival(stop), ..*self };
        let arrival = next.time;
        let value = |parcel: &Label| (f64::from(parcel.value) - parcel.fade * arrival).max(0.0);
        match stop {
            Stop::Parcel(index) => {
                let parcel = &view.parcels[index].label;
                if self.fetched & (1 << index) != 0 || value(parcel) == 0.0 {
                    return None;
                }
                *next.cargo.get_mut(self.load())? = Some(parcel);
                next.fetched |= 1 << index;
                next.time += engine::seconds(LOADING);
            }
            Stop::Dock(index) => {
                let dock = &view.docks[index];
                if self.load() == 0 || arrival > dock.closes_in.unwrap_or(self.depot.time_left) {
                    return None;
                }
                let pay = |parcel: &&Label| value(parcel) * if parcel.kind == dock.wants { BONUS } else { 1.0 };
                next.earned += self.cargo.iter().flatten().map(pay).sum::<f64>();
                next.cargo = [None; CAPACITY];
                next.time += engine::seconds(UNLOADING);
            }
        }
        Some(next)
    }

    /// The cart after those of `stops` that it can do.
    pub fn after(self, stops: &[Stop]) -> Self {
        stops.iter().fold(self, |cart, &stop| cart.then(stop).unwrap_or(cart))
    }
}
