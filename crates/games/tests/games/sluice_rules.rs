//! SLUICE's water, barges, consent and radio.

use crate::table::Table;
use engine::{Seat, Seed, Viewer, ticks};
use games::sluice::rules::*;
use games::sluice::{BargeState, Gate, GateState, Place, Role, Sluice, View, WaitingView};
use serde_json::{Value, json};

const UPPER: Seat = 0;
const LOWER: Seat = 1;

type Match = Table<Sluice>;

impl Match {
    /// The first match in which a barge that `fits` waits at `seat`'s gate, and that barge.
    fn with_barge(seat: Seat, fits: impl Fn(&WaitingView, &View) -> bool) -> (Self, WaitingView) {
        let found = (0..200).map(Self::new).find_map(|game| {
            let view = game.view(seat);
            let barge = game.view(seat).waiting.into_iter().find(|barge| fits(barge, &view))?;
            Some((game, barge))
        });
        found.expect("some seed has such a barge")
    }

    /// Plays until the upper keeper's view satisfies `is_so`, and returns how many seconds that took.
    fn until(&mut self, is_so: impl Fn(&View) -> bool) -> f64 {
        let start = self.view(UPPER).clock;
        while !is_so(&self.view(UPPER)) {
            assert!(self.runner.outcome().is_none(), "it never happened");
            self.pass(0.1);
        }
        self.view(UPPER).clock - start
    }

    /// Takes each keeper's barge in and shuts the outer gates.
    fn lock_in(&mut self, barges: [Option<&str>; 2]) {
        for (seat, barge) in barges.into_iter().enumerate() {
            let admit = barge.map(|id| json!({"do": "admit", "barge": id}));
            self.order(seat, &admit.into_iter().chain([shut(Role::of(seat).gate())]).collect::<Vec<_>>());
        }
        self.until(|view| view.queue.is_empty() && view.partner_job == "idle");
    }

    fn swap(&mut self, to: f64) {
        for seat in [UPPER, LOWER] {
            self.order(seat, &[paddle(Gate::Middle, to), open(Gate::Middle), shut(Gate::Middle)]);
        }
        self.until(|view| view.queue.is_empty() && view.partner_job == "idle");
    }

    fn scene(&self) -> Value {
        self.runner.frame(Viewer::All).scene
    }
}

fn paddle(gate: Gate, to: f64) -> Value {
    json!({"do": "paddle", "gate": gate, "to": to})
}

fn open(gate: Gate) -> Value {
    json!({"do": "open", "gate": gate})
}

fn shut(gate: Gate) -> Value {
    json!({"do": "shut", "gate": gate})
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn water_is_conserved() {
    let mut game = Match::new(1);
    let mut dice = Seed::numbered(1).dice("orders");
    let account = |scene: &Value| {
        let (site, flight) = (&scene["site"], &scene["flights"]["0"]);
        let level = |basin: usize| number(&flight["levels"][basin]);
        let held = level(0) * number(&site["reservoir_area"]) + (level(1) + level(2)) * number(&site["chamber_area"]);
        held + number(&flight["spent"]) - number(&flight["pumped"])
    };
    let first = account(&game.scene());
    // The scene's levels are rounded to centimetres.
    let rounding = 0.01 * (number(&game.scene()["site"]["reservoir_area"]) + 2.0 * CHAMBER_AREA) + 1.0;
    while game.runner.outcome().is_none() {
        for seat in [UPPER, LOWER] {
            game.order(seat, &[game.runner.example(seat, &mut dice)]);
        }
        game.pass(2.0);
        assert!((account(&game.scene()) - first).abs() < rounding);
    }
    assert!(number(&game.scene()["flights"]["0"]["spent"]) > 50.0 * rounding);
    assert!(game.runner.score(UPPER).you > 0.0, "examples alone should score");
}

#[test]
fn a_barge_floats_at_its_draught() {
    for least in [1.1, 1.6, 2.0] {
        let (mut game, barge) = Match::with_barge(UPPER, |barge, _| (least..least + 0.1).contains(&barge.draught));
        game.lock_in([Some(&barge.id), None]);
        let off_its_waterline = |game: &Match| {
            let flight = &game.scene()["flights"]["0"];
            assert_eq!(flight["barges"][&barge.id]["draught"], barge.draught);
            (number(&flight["barges"][&barge.id]["y"]) - number(&flight["levels"][1])).abs()
        };
        game.pass(3.0);
        assert!(off_its_waterline(&game) < 0.011);

        [UPPER, LOWER].into_iter().for_each(|seat| game.order(seat, &[paddle(Gate::Middle, 0.3)]));
        game.pass(6.0);
        assert!(off_its_waterline(&game) < 0.04, "it should follow the water down");
    }
}

#[test]
fn chambers_level_in_the_time_that_torricelli_gives() {
    for to in [0.25, 0.5, 1.0] {
        let mut game = Match::new(2);
        game.lock_in([None, None]);
        let head = game.view(UPPER).gates[&Gate::Middle].head;
        [UPPER, LOWER].into_iter().for_each(|seat| game.order(seat, &[paddle(Gate::Middle, to), open(Gate::Middle)]));
        let took = game.until(|view| view.gates[&Gate::Middle].state != GateState::Shut);
        let theory = (head.sqrt() - LEVEL.sqrt()) / (PADDLE_RATE * to);
        assert!((took - theory).abs() < 0.25, "{took} s against {theory} s");
    }
}

#[test]
fn the_middle_needs_both_keepers_for_its_paddle_and_for_its_gate() {
    for (first, second) in [(UPPER, LOWER), (LOWER, UPPER)] {
        let mut game = Match::new(3);
        game.lock_in([None, None]);
        let head = game.view(first).gates[&Gate::Middle].head;
        game.order(first, &[paddle(Gate::Middle, 1.0), open(Gate::Middle), shut(Gate::Middle)]);
        game.pass(10.0);
        assert_eq!(game.view(first).gates[&Gate::Middle].head, head);
        assert!(game.was_told(second, "ready at the middle"));

        game.order(second, &[paddle(Gate::Middle, 0.6)]);
        game.pass(15.0);
        let view = game.view(first);
        assert_eq!((view.gates[&Gate::Middle].paddle, view.gates[&Gate::Middle].state), (0.6, GateState::Shut));
        assert_eq!(view.held_up.unwrap(), "your partner has yet to open the middle gate");

        game.order(second, &[open(Gate::Middle)]);
        game.until(|view| view.gates[&Gate::Middle].state == GateState::Open);
        game.pass(3.0);
        game.order(first, &[paddle(Gate::Middle, 1.0)]);
        game.pass(1.0);
        assert_eq!(game.view(first).gates[&Gate::Middle].paddle, 0.0, "consent lasts for one passage");
    }
}

#[test]
fn two_barges_pass_each_other_on_one_lockful() {
    let is_light = |barge: &WaitingView| barge.draught < 1.3;
    let has_both = |game: &Match| [UPPER, LOWER].iter().all(|&seat| game.view(seat).waiting.iter().any(is_light));
    let mut game = (0..200).map(Match::new).find(has_both).unwrap();
    let [down, up] = [UPPER, LOWER].map(|seat| game.view(seat).waiting.into_iter().find(is_light).unwrap());
    game.lock_in([Some(&down.id), Some(&up.id)]);
    let lockful = game.view(UPPER).gates[&Gate::Middle].head / 2.0 * CHAMBER_AREA;
    game.swap(0.5);
    let places: Vec<Place> = game.view(UPPER).in_flight.iter().map(|barge| barge.place).collect();
    assert_eq!(places, [Place::LowerChamber, Place::UpperChamber]);

    for (seat, gate) in [(UPPER, Gate::Top), (LOWER, Gate::Bottom)] {
        game.order(seat, &[paddle(gate, 0.7), open(gate)]);
    }
    game.until(|view| view.in_flight.is_empty());
    assert_eq!(game.runner.score(LOWER).you, f64::from(down.tonnes + up.tonnes));
    let flight = &game.scene()["flights"]["0"];
    let taken_by_the_tide = (2.1 - number(&flight["levels"][3])) * CHAMBER_AREA;
    assert!((number(&flight["spent"]) - taken_by_the_tide - lockful).abs() < 5.0);
}

#[test]
fn a_barge_too_deep_for_a_sill_holds_the_gate_open_and_dumps_cargo_until_it_floats() {
    let (mut game, barge) = Match::with_barge(LOWER, |barge, view| barge.draught > 2.4 && view.forecast[0].1 < 2.1);
    game.order(LOWER, &[json!({"do": "admit", "barge": barge.id}), shut(Gate::Bottom)]);
    game.pass(2.5);
    let view = game.view(LOWER);
    assert_eq!((view.in_flight[0].state, view.gates[&Gate::Bottom].state), (BargeState::Aground, GateState::Open));

    game.until(|view| view.gates[&Gate::Bottom].state == GateState::Shut);
    assert_eq!(game.view(LOWER).in_flight[0].tonnes, Some(barge.tonnes / 4));
    assert!(game.was_told(UPPER, "stuck on the bottom sill"));
}

#[test]
fn a_barge_with_a_few_centimetres_to_spare_passes() {
    let (mut game, barge) = Match::with_barge(LOWER, |barge, view| {
        (2.05..2.09).contains(&barge.draught) && (2.1..2.5).contains(&view.forecast[0].1)
    });
    game.order(LOWER, &[json!({"do": "admit", "barge": barge.id})]);
    game.pass(0.1);
    let took = game.until(|view| view.in_flight[0].state == BargeState::Moored);
    assert!((took - PASSAGE_SECONDS).abs() < 1.0, "it took {took} s");
    assert_eq!(game.view(LOWER).in_flight[0].tonnes, Some(barge.tonnes));
}

#[test]
fn lines_hold_up_to_their_limit_and_a_greater_surge_throws_a_barge_against_a_gate() {
    for (share, is_safe) in [(0.99, true), (1.7, false)] {
        let (mut game, barge) = Match::with_barge(UPPER, |barge, _| barge.tonnes > 130 && barge.draught < 2.0);
        game.lock_in([Some(&barge.id), None]);
        let head = game.view(UPPER).gates[&Gate::Middle].head;
        game.swap(share * LINES_HOLD / (head.sqrt() * (f64::from(barge.tonnes) + HULL)));
        let kept = if is_safe { 1.0 } else { 1.0 - KNOCK_LOSS };
        assert_eq!(game.view(UPPER).in_flight[0].tonnes, Some((f64::from(barge.tonnes) * kept) as u32));
    }
}

#[test]
fn a_keeper_shuts_one_gate_before_working_the_other() {
    let mut game = Match::new(4);
    [UPPER, LOWER].into_iter().for_each(|seat| game.order(seat, &[paddle(Gate::Middle, 1.0), open(Gate::Middle)]));
    game.until(|view| view.queue.is_empty());
    let states = |game: &Match| game.view(UPPER).gates.values().map(|gate| gate.state).collect::<Vec<_>>();
    assert_eq!(states(&game), [GateState::Shut, GateState::Open, GateState::Shut]);

    let depth = game.view(UPPER).gates[&Gate::Middle].depth;
    game.order(LOWER, &[paddle(Gate::Bottom, 1.0), open(Gate::Bottom)]);
    game.pass(12.0);
    assert_eq!(states(&game), [GateState::Shut, GateState::Shut, GateState::Open]);
    let upper_chamber = number(&game.scene()["flights"]["0"]["levels"][1]);
    assert!((upper_chamber - number(&game.scene()["site"]["sills"][1]) - depth).abs() < 0.02);
}

#[test]
fn the_top_paddle_deepens_the_open_middle() {
    let mut game = Match::new(4);
    [UPPER, LOWER].into_iter().for_each(|seat| game.order(seat, &[paddle(Gate::Middle, 1.0), open(Gate::Middle)]));
    game.until(|view| view.queue.is_empty());
    let depth = game.view(UPPER).gates[&Gate::Middle].depth;
    game.order(UPPER, &[paddle(Gate::Top, 0.5)]);
    game.pass(3.0);
    let middle = &game.view(UPPER).gates[&Gate::Middle];
    assert!(middle.state == GateState::Open && middle.depth > depth + 0.4);
}

#[test]
fn jobs_wait_for_their_head_and_their_clock() {
    let mut game = Match::new(4);
    game.lock_in([None, None]);
    game.order(LOWER, &[paddle(Gate::Middle, 1.0), open(Gate::Middle)]);
    let later = json!({"do": "paddle", "gate": "middle", "to": 0.9, "head": 2});
    game.order(UPPER, &[paddle(Gate::Middle, 0.3), later, json!({"do": "open", "gate": "middle", "at": 30})]);
    game.until(|view| view.gates[&Gate::Middle].paddle == 0.9);
    assert!((1.8..=2.0).contains(&game.view(UPPER).gates[&Gate::Middle].head));
    game.until(|view| view.gates[&Gate::Middle].state == GateState::Opening);
    assert!((30.0..30.2).contains(&game.view(UPPER).clock));
}

#[test]
fn a_barge_leaves_on_time_unless_it_is_in_the_queue() {
    let mut game = Match::new(5);
    game.lock_in([None, None]);
    game.order(UPPER, &[open(Gate::Middle), json!({"do": "admit", "barge": "d1"})]);
    game.pass(70.0);
    assert_eq!(game.view(UPPER).waiting[0].id, "d1");
    assert!(game.offer(UPPER, &[json!({"do": "admit", "barge": "d2"})])[0].contains("not waiting"));
    assert!(game.was_told(UPPER, "Your open middle is held up: your paddle is shut"));
}

#[test]
fn a_keeper_cannot_work_the_partners_gate_or_barges() {
    let mut game = Match::new(6);
    let call = json!({"do": "barge", "barge": "d1", "tonnes": 1, "draught": 1});
    let orders =
        [paddle(Gate::Top, 1.0), open(Gate::Top), shut(Gate::Top), json!({"do": "admit", "barge": "d1"}), call];
    assert_eq!(game.offer(LOWER, &orders).len(), orders.len());
}

#[test]
fn calls_reach_only_the_partner_and_are_not_play() {
    let mut game = Match::new(7);
    let barge = json!({"do": "barge", "barge": "u1", "tonnes": 99, "draught": 1.5});
    let depth = |metres: f64| json!({"do": "depth", "at": 40, "metres": metres});
    game.order(LOWER, &[depth(1.2), depth(1.7), barge]);
    let heard = game.view(UPPER).heard;
    assert_eq!((&heard.depths[..], heard.barges[0].tonnes), (&[(40, 1.7)][..], 99));
    assert!((2..4).all(|rival| game.view(rival).heard == Default::default() && !game.was_told(rival, "Radio")));
    assert!(!game.runner.has_played(LOWER));
    game.pass(41.0);
    assert_eq!(game.view(UPPER).heard.depths, []);
}

#[test]
fn the_tide_keeps_to_its_forecast() {
    let mut game = Match::new(8);
    for (at, depth) in game.view(LOWER).forecast {
        game.runner.advance_to(ticks(at.into()));
        assert_eq!(game.view(LOWER).gates[&Gate::Bottom].depth, depth);
    }
}

#[test]
fn the_same_orders_give_both_sides_the_same_match() {
    let mut game = Match::new(9);
    let mut dice = Seed::numbered(9).dice("orders");
    while game.runner.outcome().is_none() {
        for seat in [UPPER, LOWER] {
            let order = [game.runner.example(seat, &mut dice)];
            [seat, seat + 2].into_iter().for_each(|seat| game.order(seat, &order));
        }
        game.pass(3.0);
    }
    assert_eq!(game.runner.outcome().unwrap().scores, [0.5; 4]);
}

#[test]
fn the_fullest_view_fits() {
    let mut game = Match::new(10);
    game.pass(200.0);
    for seat in [UPPER, LOWER] {
        let gate = Role::of(seat).gate();
        game.order(seat, &[json!({"do": "admit"}), shut(gate)]);
        game.order(seat, &vec![json!({"do": "paddle", "gate": "middle", "to": 0.55, "head": 0.15}); MAX_QUEUE - 2]);
        for step in 0..DEPTHS_KEPT {
            game.order(seat, &[json!({"do": "depth", "at": 300 + step, "metres": 1.55})]);
        }
        for barge in game.view(seat).waiting {
            game.order(seat, &[json!({"do": "barge", "barge": barge.id, "tonnes": 155, "draught": 1.55})]);
        }
    }
    game.pass(20.0);
    let (view, bytes) = (game.view(UPPER), game.runner.view(UPPER).get().len());
    let room = 58 * (MAX_WAITING - view.waiting.len()) + 85 * (4 - view.in_flight.len()) + 2 * 32;
    assert!(bytes + room <= 2300, "{bytes} bytes, and room for {room} more");
}

#[test]
fn a_keeper_has_work_while_an_order_waits_or_is_under_way() {
    let mut game = Match::new(1);
    game.order(UPPER, &[open(Gate::Middle)]);
    game.pass(30.0);
    assert_eq!([UPPER, LOWER].map(|seat| game.runner.has_work(seat)), [Some(true), Some(false)]);
    game.order(UPPER, &[json!({"do": "clear"})]);
    assert_eq!(game.runner.has_work(UPPER), Some(false));
}

#[test]
fn the_call_about_an_admitted_barge_outlasts_calls_about_others() {
    let mut game = Match::new(7);
    game.pass(25.0);
    game.order(LOWER, &[json!({"do": "admit", "barge": "u1"})]);
    for id in ["u1", "u2", "u3", "u4", "u5"] {
        game.order(LOWER, &[json!({"do": "barge", "barge": id, "tonnes": 99, "draught": 1.5})]);
        game.pass(0.5);
    }
    let heard: Vec<String> = game.view(UPPER).heard.barges.into_iter().map(|call| call.id).collect();
    assert_eq!(heard, ["u1", "u4", "u5"]);
}

#[test]
fn the_middle_is_as_deep_as_the_mean_of_the_outer_sills_when_their_gates_shut() {
    for seed in 0..6 {
        let mut game = Match::new(seed);
        game.pass(30.0);
        game.lock_in([None, None]);
        let gates = game.view(UPPER).gates;
        let mean = (gates[&Gate::Top].depth + gates[&Gate::Bottom].depth) / 2.0;
        assert!((gates[&Gate::Middle].depth - mean).abs() < 0.02);
        game.swap(1.0);
        assert!((game.view(UPPER).gates[&Gate::Middle].depth - mean).abs() < 0.02);
    }
}
