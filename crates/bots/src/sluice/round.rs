//! One round of a keeper's work: let the partner's barge out, take one in, and swap them at the middle.

use super::outlook::{self, Outlook, TIMING_DOUBT};
use super::style::Style;
use engine::{Dice, round, seconds};
use games::sluice::rules::*;
use games::sluice::{BargeCall, BargeState, BargeView, Gate, GateState, Order, Place, Role, View, WaitingView};

/// What a keeper takes a barge to carry when its partner has not said.
const USUAL_TONNES: f64 = 115.0;
/// The rule of thumb for how long after it is chosen a barge comes in.
const THUMB_IN: f64 = 25.0;
/// And for how long after that it goes out.
const THUMB_THROUGH: f64 = 36.0;
/// A barge that leaves sooner than this may be gone before the order arrives.
const NOTICE: f64 = 13.0;
/// What a second aground costs the flight, in tonnes.
const AGROUND_COSTS: f64 = 7.5;
/// The chance that a barge which seems too late for the end of the match gets through after all.
const SLIM_CHANCE: f64 = 0.05;
/// The errors that a keeper allows for, as shares of its doubt.
const ERRORS: [f64; 5] = [-1.0, -0.5, 0.0, 0.5, 1.0];

/// The radio calls that are due, and the next round once the present one is sure to end.
pub fn orders(style: &Style, view: &View, dice: &mut Dice) -> Vec<Order> {
    let mut orders = outlook::depth_calls(view);
    let round = Round { style, view, own: Outlook::own(view), far: Outlook::far(view) };
    if round.is_due() {
        orders.extend(round.plan(dice));
    } else if round.would_ground_guest() {
        orders.push(Order::Clear);
        orders.extend(round.swap(round.locked_in().find_map(|barge| barge.tonnes), view.gates[&Gate::Middle].head));
        orders.extend(round.plan(dice));
    }
    orders
}

struct Round<'a> {
    style: &'a Style,
    view: &'a View,
    own: Outlook,
    far: Outlook,
}

impl Round<'_> {
    /// A barge is chosen for the water that it will meet, so no round is planned while the partner may yet dawdle.
    fn is_due(&self) -> bool {
        let is_swapping = |job: &String, role: Role| job.contains("middle") || *job == format!("shut {}", role.gate());
        let View { queue, partner_job, role, .. } = self.view;
        let is_sure = queue.iter().all(|job| is_swapping(job, *role)) && is_swapping(partner_job, role.partner());
        queue.is_empty() || (is_sure && self.seconds_to_swap() <= self.style.lead)
    }

    /// Whether the round in the queue opens too soon for the partner's barge, of which word came late or for which the
    /// water has changed, while there is time to give the swap again ahead of a new round.
    fn would_ground_guest(&self) -> bool {
        let View { queue, gates, role, .. } = self.view;
        let opening = format!("open {}", role.gate());
        let Some(planned) = queue.iter().find_map(|job| job.strip_prefix(&opening)) else { return false };
        let planned: f64 = planned.trim_start_matches(" at ").parse().unwrap_or(0.0);
        let has_time = queue[0].contains("middle")
            && gates[&Gate::Middle].state == GateState::Shut
            && self.seconds_to_swap() > self.style.reaction + TIMING_DOUBT;
        has_time && self.opening().1.is_some_and(|at| at > planned + 2.0)
    }

    fn chamber(&self) -> Place {
        if self.view.role == Role::Upper { Place::UpperChamber } else { Place::LowerChamber }
    }

    /// The partner's barge that comes to this chamber in the swap under way, if it is not here already.
    fn guest(&self) -> Option<&BargeView> {
        let is_swapping = !self.view.queue.is_empty();
        self.locked_in().find(|barge| barge.tonnes.is_none() && (barge.place == self.chamber() || is_swapping))
    }

    /// When the keeper's own gate will be open, and the clock to which its swing is held for the guest, if any.
    fn opening(&self) -> (f64, Option<f64>) {
        let guest = self.guest();
        let swapped = self.view.clock + self.seconds_to_swap().max(self.style.reaction);
        let opens =
            swapped + self.pouring(guest.map(|barge| self.tonnes(barge)), self.next_head(), 1.0) + seconds(SWING);
        let hold = guest.and_then(|barge| self.own.hold_for(self.call(barge)?.draught, opens));
        (opens.max(hold.unwrap_or(0.0)), hold.map(|hold| round(hold - seconds(SWING), 1).min(seconds(PLAY))))
    }

    /// The jobs that take a barge of the keeper's own, with these tonnes, through the middle.
    fn swap(&self, tonnes: Option<u32>, head: f64) -> impl Iterator<Item = Order> {
        let gate = Gate::Middle;
        self.paddling(gate, tonnes.map(f64::from), head).chain([Order::Open { gate, at: None }, Order::Shut { gate }])
    }

    /// What the partner has said of a barge.
    fn call(&self, barge: &BargeView) -> Option<&BargeCall> {
        self.view.heard.barges.iter().find(|call| call.id == barge.id)
    }

    fn tonnes(&self, barge: &BargeView) -> f64 {
        barge.tonnes.or(self.call(barge).map(|call| call.tonnes)).map_or(USUAL_TONNES, f64::from)
    }

    /// The barges that are in a chamber or making for one.
    fn locked_in(&self) -> impl Iterator<Item = &BargeView> {
        self.view.in_flight.iter().filter(|barge| matches!(barge.place, Place::UpperChamber | Place::LowerChamber))
    }

    fn plan(&self, dice: &mut Dice) -> Vec<Order> {
        let (view, gate) = (self.view, self.view.role.gate());
        let is_idle = view.queue.is_empty();
        let mut orders = Vec::new();
        if is_idle && view.gates[&Gate::Middle].state != GateState::Shut {
            orders.push(Order::Shut { gate: Gate::Middle });
        }
        let (opens, at) = self.opening();
        orders.extend(self.paddling(gate, self.guest().map(|barge| self.tonnes(barge)), self.next_head()));
        orders.push(Order::Open { gate, at });

        let left_behind =
            view.in_flight.iter().find(|barge| is_idle && barge.place == self.chamber() && barge.tonnes.is_some());
        let mut tonnes = left_behind.and_then(|barge| barge.tonnes);
        if let Some(barge) = self.choose(opens, dice).filter(|_| left_behind.is_none()) {
            tonnes = Some(barge.tonnes);
            orders.push(Order::Admit { barge: Some(barge.id.clone()) });
            orders.push(Order::Barge { barge: barge.id.clone(), tonnes: barge.tonnes.into(), draught: barge.draught });
        }
        orders.push(Order::Shut { gate });
        orders.extend(self.swap(tonnes, self.fall(opens + PASSAGE_SECONDS)));
        orders
    }

    /// The waiting barge that is worth most if it comes in at `opens`.
    fn choose(&self, opens: f64, dice: &mut Dice) -> Option<&WaitingView> {
        let staying = self.view.waiting.iter().filter(|barge| f64::from(barge.leaves) > self.view.clock + NOTICE);
        let valued = staying.map(|barge| (barge, self.worth(barge, opens) * (1.0 + self.style.taste * dice.unit())));
        valued.filter(|&(_, worth)| worth > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(barge, _)| barge)
    }

    /// The cargo that a barge would bring through, less the time that it would cost.
    fn worth(&self, barge: &WaitingView, opens: f64) -> f64 {
        let (style, tonnes) = (self.style, f64::from(barge.tonnes));
        let fall = self.fall(opens + PASSAGE_SECONDS);
        let pouring = |tonnes| self.pouring(Some(tonnes), fall, 2.0) + self.pouring(Some(tonnes), fall / 2.0, 1.0);
        // The partner's barge sets the pace when it is the heavier.
        let poured = pouring(tonnes.max(0.8 * USUAL_TONNES));
        let (enters, leaves) = if style.times_passage {
            (opens, opens + 2.0 * PASSAGE_SECONDS + 4.0 * seconds(SWING) + poured)
        } else {
            let enters = if self.view.queue.is_empty() { opens } else { self.view.clock + THUMB_IN };
            (enters, enters + THUMB_THROUGH)
        };
        let shuts = enters + PASSAGE_SECONDS;
        let cargo = ERRORS.map(|error| {
            let far = |depth: f64, clock| depth + error * self.far.doubt(clock);
            let middle = (self.own.at(shuts) + far(self.far.at(shuts), shuts)) / 2.0;
            let depth = self.own.passing(enters).min(middle).min(far(self.far.passing(leaves), leaves));
            let is_too_late = style.times_passage && leaves + PASSAGE_SECONDS + error * TIMING_DOUBT > seconds(PLAY);
            salvage(barge, depth + error * style.doubt) * if is_too_late { SLIM_CHANCE } else { 1.0 }
        });
        let delay = poured - pouring(0.8 * USUAL_TONNES);
        cargo.iter().sum::<f64>() / ERRORS.len() as f64 - style.second_is_worth * delay
    }

    /// From the reservoir's surface to the sea's at `clock`.
    fn fall(&self, clock: f64) -> f64 {
        let now: f64 = self.view.gates.values().map(|gate| gate.head).sum();
        let change = |outlook: &Outlook| outlook.at(clock) - outlook.at(self.view.clock);
        let sign = if self.view.role == Role::Upper { 1.0 } else { -1.0 };
        (now + sign * (change(&self.own) - change(&self.far))).max(1.0)
    }

    /// The head at the keeper's own gate once the chambers have levelled.
    fn next_head(&self) -> f64 {
        let (view, own) = (self.view, &self.view.gates[&self.view.role.gate()]);
        if view.queue.is_empty() {
            return own.head;
        }
        let rise = self.own.at(view.clock + self.seconds_to_swap()) - self.own.at(view.clock);
        (own.head + view.gates[&Gate::Middle].head / 2.0 + if view.role == Role::Upper { rise } else { -rise }).max(0.0)
    }

    /// How long the jobs in the queue will take.
    fn seconds_to_swap(&self) -> f64 {
        let (middle, swing) = (&self.view.gates[&Gate::Middle], seconds(SWING));
        let is_moving = self.view.in_flight.iter().any(|barge| barge.state != BargeState::Moored);
        match middle.state {
            _ if self.view.queue.is_empty() => 0.0,
            GateState::Shut => {
                let is_running = middle.paddle > 0.0;
                let to_start =
                    if is_running { 0.0 } else { swing + if is_moving { PASSAGE_SECONDS / 2.0 } else { 0.0 } };
                let heaviest = self.locked_in().map(|barge| self.tonnes(barge)).reduce(f64::max);
                let pouring = if is_running && !self.view.queue[0].starts_with("paddle") {
                    (middle.head.sqrt() - LEVEL.sqrt()).max(0.0) / (PADDLE_RATE * middle.paddle)
                } else {
                    self.pouring(heaviest, middle.head, 2.0)
                };
                to_start + pouring + PASSAGE_SECONDS + 2.0 * swing
            }
            GateState::Opening => PASSAGE_SECONDS + 1.5 * swing,
            GateState::Open if is_moving => PASSAGE_SECONDS / 2.0 + swing,
            GateState::Open | GateState::Shutting => swing / 2.0,
        }
    }

    /// The settings, each with the head at which it starts, that keep a barge of these tonnes on its lines.
    fn settings(&self, tonnes: Option<f64>, head: f64) -> Vec<(f64, f64)> {
        let Some(tonnes) = tonnes else { return vec![(1.0, head)] };
        let (flow, steps) = (self.style.daring * LINES_HOLD / (tonnes + HULL), self.style.steps);
        let mut settings: Vec<(f64, f64)> = Vec::new();
        for step in 0..steps {
            let root = head.sqrt() * (1.0 - step as f64 / (steps + 1) as f64);
            if settings.last().is_none_or(|&(paddle, _)| paddle < 1.0) {
                settings.push(((flow / root.max(0.1)).clamp(0.1, 1.0), root * root));
            }
        }
        settings
    }

    fn paddling(&self, gate: Gate, tonnes: Option<f64>, head: f64) -> impl Iterator<Item = Order> {
        self.settings(tonnes, head).into_iter().enumerate().map(move |(step, (to, head))| Order::Paddle {
            gate,
            to: round(to, 2),
            head: (step > 0).then(|| round(head.min(9.0), 2)),
        })
    }

    /// Seconds to level a gate that has this many chambers beside it.
    fn pouring(&self, tonnes: Option<f64>, head: f64, chambers: f64) -> f64 {
        let settings = self.settings(tonnes, head);
        let ends = settings.iter().skip(1).map(|&(_, head)| head).chain([LEVEL]);
        let stage = |(&(paddle, from), to): (&(f64, f64), f64)| (from.sqrt() - to.sqrt()).max(0.0) / paddle;
        settings.iter().zip(ends).map(stage).sum::<f64>() * 2.0 / (PADDLE_RATE * chambers)
    }
}

/// The cargo that a barge gets over a sill of this depth, less the time that it spends aground.
fn salvage(barge: &WaitingView, depth: f64) -> f64 {
    let (mut tonnes, mut cost) = (f64::from(barge.tonnes), 0.0);
    let afloat = (tonnes + HULL) * depth / barge.draught - HULL;
    while tonnes > afloat.max(0.0) {
        tonnes = (tonnes * (1.0 - GROUNDING_LOSS)).floor();
        cost += seconds(AGROUND) * AGROUND_COSTS;
    }
    tonnes - cost
}
