//! One side: its design, its test runs and its trial.

use super::crossing::{Crossing, Progress};
use super::design::Design;
use super::draw::Site;
use super::rules::{MAX_SAG, TESTS, WRECK};
use super::{Member, Span};
use engine::{Audience, Events, Game, Seat, Stale, Tick, round};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Side {
    pub seat: Seat,
    pub design: Design,
    pub done: bool,
    /// The finished tests, oldest first.
    pub reports: Vec<Report>,
    /// The design as it was when the latest test started.
    pub tested: Design,
    /// Each member's peak load in the latest finished test, in percent.
    pub loads: Vec<(Member, i32)>,
    /// The test that is running or, once building is over, the trial.
    pub crossing: Option<Crossing>,
    /// How many of the trial's trucks are across.
    pub across: usize,
    /// Ticks since the trial's last truck was lost.
    pub wrecked: Option<Tick>,
}

/// What a test run found.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Report {
    /// The truck's mass.
    pub tonnes: f64,
    /// Whether the bridge would have carried it.
    pub result: Verdict,
    /// The greatest load on any member, in percent of its limit.
    pub worst_load: i32,
    /// The furthest that the road sank under a wheel, in metres.
    pub sag: f64,
}

/// How a test run ended.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// The truck crossed, and no member passed its limit.
    Held,
    /// The truck crossed, but in the trial a member would have snapped.
    Overloaded,
    /// The road sank too far, and the run stopped there.
    Sagged,
}

/// Rounded away from 0, so that a load shown as 100 has held. Capped, so that a view stays short.
fn percent(load: f64) -> i32 {
    ((load.abs() * 100.0 - 1e-9).ceil().min(999.0) * load.signum()) as i32
}

fn describe(member: &Member) -> String {
    let [[x1, y1], [x2, y2]] = member.ends;
    format!("{} ({x1},{y1})-({x2},{y2})", member.material.name())
}

impl Side {
    pub fn new(seat: Seat) -> Self {
        Self {
            seat,
            design: Design::default(),
            done: false,
            reports: Vec::new(),
            tested: Design::default(),
            loads: Vec::new(),
            crossing: None,
            across: 0,
            wrecked: None,
        }
    }

    pub fn name(&self) -> &'static str {
        Span::INFO.seats[self.seat].role
    }

    pub fn may_test(&self, site: &Site) -> Result<(), Stale> {
        if self.crossing.is_some() {
            return Err("a test is running; wait a few seconds for its report".into());
        }
        if self.reports.len() == TESTS {
            return Err(format!("you have used all {TESTS} tests; make your last changes and send done").into());
        }
        match self.design.gap(&site.gorge) {
            Some([from, to]) => Err(format!("the road has no deck from x = {from} to {to}; add it, then test").into()),
            None => Ok(()),
        }
    }

    pub fn start_test(&mut self, tonnes: f64, site: &Site) -> Result<(), Stale> {
        self.may_test(site)?;
        self.tested = self.design.clone();
        self.crossing = Some(Crossing::new(&site.gorge, &self.design, tonnes));
        Ok(())
    }

    pub fn abandon_test(&mut self) {
        self.crossing = None;
    }

    /// Plays a tick of the test, if one is running. Nothing snaps, so one run shows every weak member.
    pub fn run_test(&mut self, events: &mut Events) {
        let progress = self.crossing.as_mut().map_or(Progress::Driving, Crossing::step);
        let Some(run) = self.crossing.take_if(|_| progress != Progress::Driving) else { return };
        self.loads = run.bridge.bars.iter().map(|bar| (bar.member, percent(bar.peak))).collect();
        let &(worst, load) = self.loads.iter().max_by_key(|(_, load)| load.abs()).expect("a tested bridge has a deck");
        let (result, told) = match progress {
            Progress::Across if load.abs() <= 100 => (Verdict::Held, "held"),
            Progress::Across => (Verdict::Overloaded, "was overloaded"),
            _ => (Verdict::Sagged, "sagged"),
        };
        let tonnes = run.truck.tonnes;
        self.reports.push(Report { tonnes, result, worst_load: load.abs(), sag: round(run.sag, 2) });
        events.tell(Audience::Everyone, format!("{}'s bridge {told} in a test with {tonnes} t.", self.name()));
        let finding = if result == Verdict::Sagged {
            let x = run.truck_body().translation().x;
            format!("The road sank over {MAX_SAG} m with the truck at x = {x:.0}; loads are those up to there.")
        } else {
            format!("The worst load was {load}%, on {}.", describe(&worst))
        };
        events.alert(Audience::Seat(self.seat), finding);
    }

    pub fn open_bridge(&mut self, site: &Site) {
        self.crossing = Some(Crossing::new(&site.gorge, &self.design, site.trucks[0].into()));
    }

    pub fn trial_is_over(&self, trucks: &[u32]) -> bool {
        self.across == trucks.len() || self.wrecked == Some(WRECK)
    }

    /// Plays a tick of the trial.
    pub fn run_trial(&mut self, trucks: &[u32], events: &mut Events) {
        let (name, is_over) = (self.name(), self.trial_is_over(trucks));
        let Some(trial) = self.crossing.as_mut().filter(|_| !is_over) else { return };
        let progress = trial.step();
        let snapped = trial.bridge.snap_worst();
        if let Some(ticks) = &mut self.wrecked {
            *ticks += 1;
            return;
        }
        // A collapse snaps many members; the first is the news.
        if let Some((member, load)) = snapped
            && trial.bridge.bars.iter().filter(|bar| bar.has_snapped()).count() == 1
        {
            let fate = if load > 0.0 { "snaps" } else { "buckles" };
            events.tell(Audience::Everyone, format!("{name}'s {} {fate}.", describe(&member)));
        }
        let tonnes = trial.truck.tonnes;
        match progress {
            Progress::Driving => {}
            Progress::Across => {
                self.across += 1;
                events.tell(Audience::Everyone, format!("{name}'s bridge carries {tonnes} t."));
                if let Some(&next) = trucks.get(self.across) {
                    trial.send(next.into());
                }
            }
            Progress::Sank | Progress::Fell => {
                self.wrecked = Some(0);
                trial.wreck();
                let how = if progress == Progress::Sank {
                    "the road sinks"
                } else {
                    "the deck is missing or has fallen away under it"
                };
                events.tell(Audience::Everyone, format!("{name} loses the {tonnes} t truck: {how}."));
            }
        }
    }

    pub fn fingerprint(&self) -> impl Serialize + use<'_> {
        let bodies = self.crossing.as_ref().map(|crossing| crate::physics::fingerprint(&crossing.bridge.world));
        (&self.design, self.done, &self.reports, &self.loads, self.across, self.wrecked, bodies)
    }
}
