//! A turn-based card game for two pairs. Hands are secret, partners may signal, and the highest card takes each trick.
//! `FLAW` breaks it on purpose, to show that the conformance suite notices.

use engine::conformance::Conform;
use engine::*;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::atomic::{AtomicU32, Ordering};

pub const SOUND: u8 = 0;
pub const UNSTABLE: u8 = 1;
pub const LEAKY: u8 = 2;
pub const TELLTALE: u8 = 3;
pub const RESCORED: u8 = 4;

const TRICKS: u8 = 5;
const LAST_TICK: Tick = 3000;

#[derive(Serialize, Deserialize)]
pub struct Trumps<const FLAW: u8 = SOUND> {
    hands: [Vec<u8>; 4],
    trick: Vec<u8>,
    turn: Seat,
    taken: [u8; 2],
    signals: [Option<bool>; 2],
    tick: Tick,
    noise: u32,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Order {
    Play { card: f64 },
    Signal { hand: String },
}

#[derive(Serialize, Deserialize)]
pub struct View {
    hand: Vec<u8>,
    trick: Vec<u8>,
    turn: Seat,
    strong: Option<bool>,
}

const fn seat(side: usize, role: &'static str) -> SeatInfo {
    SeatInfo { side, role }
}

impl<const FLAW: u8> Game for Trumps<FLAW> {
    const INFO: &'static GameInfo = &GameInfo {
        id: "trumps",
        version: "1.0.0",
        summary: "The highest card takes the trick.",
        unit: "tricks",
        seats: &[seat(0, "north"), seat(1, "east"), seat(0, "south"), seat(1, "west")],
        axes: &[],
        play_ticks: LAST_TICK,
        max_ticks: LAST_TICK,
        orders: &[
            OrderSpec {
                name: "play",
                about: "Plays a card.",
                fields: &[Field::required("card", FieldKind::Number { min: 1.0, max: 20.0 }, "which")],
                example: r#"{"do":"play","card":7}"#,
            },
            OrderSpec {
                name: "signal",
                about: "Tells your partner.",
                fields: &[Field::required("hand", FieldKind::Choice(&["strong", "weak"]), "what you hold")],
                example: r#"{"do":"signal","hand":"weak"}"#,
            },
        ],
    };
    type Order = Order;
    type View = View;

    fn setup(seed: &Seed) -> Self {
        static DEALS: AtomicU32 = AtomicU32::new(0);
        let mut deck: Vec<u8> = (1..=4 * TRICKS).collect();
        seed.dice("deal").shuffle(&mut deck);
        let hands = std::array::from_fn(|seat| {
            let mut hand = deck[seat * TRICKS as usize..][..TRICKS as usize].to_vec();
            hand.sort();
            hand
        });
        let noise = if FLAW == UNSTABLE { DEALS.fetch_add(1, Ordering::Relaxed) } else { 0 };
        Self { hands, trick: vec![], turn: 0, taken: [0; 2], signals: [None; 2], tick: 0, noise }
    }

    fn rules() -> String {
        format!("Take more of the {TRICKS} tricks.")
    }

    fn requests(&self, seat: Seat) -> bool {
        seat == self.turn
    }

    fn apply(&mut self, seat: Seat, order: Order, events: &mut Events) -> Result<(), Stale> {
        match order {
            Order::Signal { hand } => {
                self.signals[seat % 2] = Some(hand == "strong");
                events.tell(if FLAW == TELLTALE { Audience::Everyone } else { Audience::Side(seat % 2) }, hand);
            }
            Order::Play { .. } if seat != self.turn => return Err("it is not your turn".into()),
            Order::Play { card } => {
                let held =
                    self.hands[seat].iter().position(|&held| f64::from(held) == card).ok_or("not in your hand")?;
                self.trick.push(self.hands[seat].remove(held));
                self.turn = (seat + 1) % 4;
                if self.turn == 0 {
                    let winner = (0..4).max_by_key(|&seat| self.trick[seat]).unwrap();
                    self.taken[winner % 2] += if FLAW == RESCORED { 2 } else { 1 };
                    self.trick.clear();
                }
                events.alert(Audience::Seat(self.turn), "Your turn.");
            }
        }
        Ok(())
    }

    fn step(&mut self, _: &mut Events) {
        self.tick += 1;
    }

    fn view(&self, seat: Seat) -> View {
        View {
            hand: self.hands[seat].clone(),
            trick: self.trick.clone(),
            turn: self.turn,
            strong: self.signals[seat % 2],
        }
    }

    fn scene(&self, viewer: Viewer) -> impl Serialize {
        let shown = |seat: Seat| if viewer.sees(seat) || FLAW == LEAKY { self.hands[seat].clone() } else { vec![] };
        json!({"trick": self.trick, "hands": ([0, 1, 2, 3].map(shown))})
    }

    fn totals(&self, _: Viewer) -> Vec<f64> {
        self.taken.map(f64::from).into()
    }

    fn example(&self, seat: Seat, dice: &mut Dice) -> Option<Order> {
        let card = dice.pick(&self.hands[seat]).filter(|_| seat == self.turn);
        Some(card.map_or_else(|| Order::Signal { hand: "weak".into() }, |&card| Order::Play { card: card.into() }))
    }

    fn is_public(order: &Order) -> bool {
        Self::is_play(order)
    }

    fn is_play(order: &Order) -> bool {
        matches!(order, Order::Play { .. })
    }

    fn fingerprint(&self) -> impl Serialize {
        self
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.hands[3].is_empty() || self.tick >= LAST_TICK)
            .then(|| Outcome::highest(Self::INFO, self.totals(Viewer::All), 0.0, "tricks taken"))
    }
}

impl<const FLAW: u8> Conform for Trumps<FLAW> {
    fn scramble_secrets(&mut self, viewer: Viewer, dice: &mut Dice) -> bool {
        for seat in (0..4).filter(|&seat| !viewer.sees(seat)) {
            self.hands[seat].iter_mut().for_each(|card| *card = 1 + dice.below(20) as u8);
            if !viewer.sees((seat + 2) % 4) {
                self.signals[seat % 2] = Some(dice.chance(0.5));
            }
        }
        true
    }

    fn secret_choice(&self, _: Seat) -> Option<([Order; 2], Tick)> {
        Some((["strong", "weak"].map(|hand| Order::Signal { hand: hand.into() }), 30))
    }

    fn check_sanity(&self) -> Result<(), String> {
        if self.trick.len() == self.turn { Ok(()) } else { Err("a card was played out of turn".into()) }
    }
}
