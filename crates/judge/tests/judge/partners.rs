//! A house bot beside a partner that is slower and less orderly than itself.

use bots::Driver;
use engine::{Clock, GameKind, MatchRunner, Seed, Tick, ticks};
use games::sluice::rules::HOUSE_PATIENCE;
use games::sluice::{Gate, GateState, Sluice, View};
use ratings::Level;
use serde_json::{Value, json};

const UPPER: usize = 0;
const LOWER: usize = 1;

fn view(runner: &MatchRunner, seat: usize) -> View {
    serde_json::from_str(runner.view(seat).get()).unwrap()
}

/// A match's first barge, sent down to a house keeper.
struct Descent {
    draught: f64,
    /// The depth over the bottom sill each second, from when the gate opened for it.
    depths: Vec<f64>,
    grounded: bool,
}

/// The upper keeper admits d1 at once, dawdles, and radios `after` ticks in, as it turns to the middle.
fn send_down(seed: u64, level: Level, after: Tick, radios: bool) -> Descent {
    let mut runner = MatchRunner::new(GameKind::of::<Sluice>(), Clock::Realtime, &Seed::numbered(seed));
    let mut house = Driver::new(bots::family("sluice").unwrap(), level, LOWER, Seed::numbered(!seed).dice("house"));
    let barge = view(&runner, UPPER).waiting.remove(0);
    let job = |name: &str, gate: &str| json!({"do": name, "gate": gate});
    let call = json!({"do": "barge", "barge": barge.id, "tonnes": barge.tonnes, "draught": barge.draught});
    let swap = [json!({"do": "paddle", "gate": "middle", "to": 0.35}), job("open", "middle"), job("shut", "middle")];
    let mut descent = Descent { draught: barge.draught, depths: Vec::new(), grounded: false };
    for tick in (0..ticks(110.0)).step_by(ticks(1.0) as usize) {
        runner.advance_to(tick);
        let own: Vec<Value> = match tick {
            0 => vec![json!({"do": "admit", "barge": barge.id}), job("shut", "top")],
            _ if tick == after => radios.then(|| call.clone()).into_iter().chain(swap.clone()).collect(),
            _ => Vec::new(),
        };
        let is_due = house.due() <= tick;
        for (seat, orders) in [(UPPER, own), (LOWER, if is_due { house.take_orders() } else { Vec::new() })] {
            if !orders.is_empty() {
                runner.propose(seat, &tick.to_string(), &orders).unwrap();
            }
        }
        runner.commit();
        if is_due {
            house.look(tick, runner.view(LOWER).get()).unwrap();
        }
        let bottom = &view(&runner, LOWER).gates[&Gate::Bottom];
        if !descent.depths.is_empty() || (tick > after && bottom.state == GateState::Open) {
            descent.depths.push(bottom.depth);
        }
        descent.grounded |=
            runner.news(UPPER, 0).events.iter().any(|news| news.text.contains("d1 stuck on the bottom"));
    }
    descent
}

#[test]
fn a_house_keeper_holds_its_gate_for_a_barge_of_which_it_hears_late() {
    let mut saved = 0;
    for seed in 0..150 {
        let (level, after) = ([Level::Naive, Level::Good, Level::Great][seed as usize % 3], ticks(30.0));
        let unheard = send_down(seed, level, after, false);
        let soon = unheard.depths.iter().take(HOUSE_PATIENCE as usize - 3).collect::<Vec<_>>();
        let water_comes =
            soon.windows(4).any(|while_passing| while_passing.iter().all(|&&depth| depth > unheard.draught + 0.05));
        if unheard.grounded && water_comes {
            assert!(!send_down(seed, level, after, true).grounded, "on seed {seed}");
            saved += 1;
        }
    }
    assert!(saved >= 5, "only {saved} barges needed the gate held");
}
