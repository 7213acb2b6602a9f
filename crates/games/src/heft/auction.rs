//! The sealed-bid sales of the prizes.

use super::Heft;
use super::rules::{SALES, YARD_PIECES};
use super::side::Place;
use engine::{Audience, Events, Seat, Seed, Tick, seconds, ticks};
use serde::{Deserialize, Serialize};

const NOTICE: Tick = ticks(20.0);

#[derive(Serialize, Deserialize)]
pub struct Sale {
    /// The prize's place in the stock.
    pub piece: usize,
    pub at: Tick,
    /// Each seat's bid in kJ, 0 for none. Secret until the sale.
    pub bids: [f64; 2],
    /// Who wins a tie.
    pub coin: Seat,
}

impl Sale {
    pub fn all(seed: &Seed) -> Vec<Self> {
        let mut coins = seed.dice("ties");
        let sale = |(index, at)| Self { piece: YARD_PIECES + index, at, bids: [0.0; 2], coin: coins.below(2) };
        SALES.into_iter().enumerate().map(sale).collect()
    }

    fn winner(&self) -> Option<Seat> {
        let seat = if self.bids[1 - self.coin] > self.bids[self.coin] { 1 - self.coin } else { self.coin };
        (self.bids[seat] > 0.0).then_some(seat)
    }
}

impl Heft {
    /// The sales still to come.
    pub(super) fn open_sales(&self) -> impl Iterator<Item = &Sale> {
        self.sales.iter().filter(|sale| sale.at > self.tick)
    }

    /// Announces a sale that is near, and settles one that is due.
    pub(super) fn hold_sales(&mut self, events: &mut Events) {
        for sale in &mut self.sales {
            let title = || self.stock[sale.piece].piece.title();
            if sale.at == self.tick + NOTICE {
                events.alert(Audience::Everyone, format!("{} is sold in {} s.", title(), seconds(NOTICE)));
            }
            if sale.at != self.tick {
                continue;
            }
            sale.bids = [0, 1].map(|seat| sale.bids[seat].min(self.sides[seat].battery));
            let Some(seat) = sale.winner() else {
                events.tell(Audience::Everyone, format!("Nobody bid for {}.", title()));
                continue;
            };
            let (side, price, beaten) = (&mut self.sides[seat], sale.bids[seat], sale.bids[1 - seat]);
            side.pay(price);
            side.places[sale.piece] = Place::Yard;
            events
                .alert(Audience::Everyone, format!("{} won {} for {price} kJ against {beaten}.", side.name(), title()));
        }
    }
}
