//! What a seat reads.

use super::balance::degrees;
use super::rules::PAN_WIDTH;
use super::side::{Place, Side};
use super::{Heft, Material, Piece};
use engine::{Seat, round, seconds};
use serde::{Deserialize, Serialize};

const SKYLINE_STEP: f64 = 0.25;

/// One seat's knowledge of the match. Positions are measured from the middle of its own deck.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct View {
    /// Its name in events.
    pub side: String,
    /// Kilojoules left.
    pub battery: f64,
    /// Whether it has offered to end play.
    pub done: bool,
    /// The piece that its gantry is busy with.
    pub lifting: Option<String>,
    /// The pieces that wait their turn.
    pub queue: Vec<String>,
    /// The pieces that may be queued.
    pub yard: Vec<Shelved>,
    /// Its own pan.
    pub pan: Pan,
    /// The prizes not yet sold, soonest first.
    pub prizes: Vec<Prize>,
    /// The other side.
    pub rival: Rival,
}

/// A piece in the yard.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Shelved {
    /// The piece.
    #[serde(flatten)]
    pub piece: Piece,
    /// The kilojoules that bring it to the pan, before it is raised.
    pub fetch: f64,
}

/// A pan and its load.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pan {
    /// Degrees anticlockwise from level.
    pub tilt: f64,
    /// What is on it, lowest first.
    pub pieces: Vec<Placed>,
    /// The height of the pile at even steps from one end of the deck to the other.
    pub skyline: Vec<f64>,
}

/// A piece on the pan.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placed {
    /// The piece.
    #[serde(flatten)]
    pub piece: Piece,
    /// Its middle, along the deck.
    pub x: f64,
    /// Its middle, above the deck.
    pub y: f64,
    /// Degrees anticlockwise from the deck.
    pub turn: i32,
    /// The kilograms that press on it, if it is glass.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub load: Option<u32>,
}

/// A prize that is still for sale.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Prize {
    /// The piece.
    #[serde(flatten)]
    pub piece: Piece,
    /// Seconds until the sale.
    pub sold_in: f64,
    /// This seat's bid, 0 for none.
    pub your_bid: f64,
}

/// What is known of the other side.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Rival {
    /// Kilojoules left.
    pub battery: f64,
    /// Whether it has offered to end play.
    pub done: bool,
    /// Its pan's tilt, in degrees anticlockwise.
    pub tilt: f64,
    /// The height of its pile.
    pub top: f64,
    /// The most kilograms on any of its glass.
    pub glass_load: u32,
}

impl Heft {
    pub(super) fn seat_view(&self, seat: Seat) -> View {
        let (side, rival) = (&self.sides[seat], &self.sides[1 - seat]);
        let piece = |index: usize| self.stock[index].piece.clone();
        let shelved = |index| Shelved { piece: piece(index), fetch: self.stock[index].fetch };
        let prizes = self.open_sales().map(|sale| Prize {
            piece: piece(sale.piece),
            sold_in: seconds(sale.at - self.tick),
            your_bid: sale.bids[seat],
        });
        View {
            side: side.name().into(),
            battery: side.battery,
            done: side.done,
            lifting: side.gantry.job.map(|job| piece(job.lift.piece).id),
            queue: side.queue.iter().map(|lift| piece(lift.piece).id).collect(),
            yard: (0..self.stock.len()).filter(|&index| side.can_queue(index)).map(shelved).collect(),
            pan: self.pan_view(side),
            prizes: prizes.collect(),
            rival: Rival {
                battery: rival.battery,
                done: rival.done,
                tilt: round(degrees(self.balance.pan(rival.seat)), 1),
                top: round(self.balance.top(rival.seat, rival.pile()), 2),
                glass_load: self.placed(rival).filter_map(|placed| placed.load).max().unwrap_or(0),
            },
        }
    }

    fn pan_view(&self, side: &Side) -> Pan {
        let mut pieces: Vec<Placed> = self.placed(side).collect();
        pieces.sort_by(|a, b| a.y.total_cmp(&b.y));
        let height = |step| {
            let x = f64::from(step) * SKYLINE_STEP - PAN_WIDTH / 2.0;
            round(self.balance.height_at(side.seat, side.pile(), x as f32), 2)
        };
        let skyline = (0..=(PAN_WIDTH / SKYLINE_STEP) as u32).map(height).collect();
        Pan { tilt: round(degrees(self.balance.pan(side.seat)), 1), pieces, skyline }
    }

    fn placed(&self, side: &Side) -> impl Iterator<Item = Placed> {
        side.places.iter().zip(&self.stock).filter_map(|(place, stock)| {
            let Place::Pan { body, load } = *place else { return None };
            let pose = self.balance.pose_on(side.seat, body);
            Some(Placed {
                piece: stock.piece.clone(),
                x: round(pose.translation.x, 2),
                y: round(pose.translation.y, 2),
                turn: degrees(&pose).round() as i32,
                load: (stock.piece.kind.material == Material::Glass).then_some(load.round() as u32),
            })
        })
    }
}
