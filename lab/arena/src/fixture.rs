//! From two players and a seed to a played match.

use crate::{Player, Seated, Workbench};
use anyhow::{Context, Result, anyhow, ensure};
use engine::{Clock, Ref, Seed};
use lab_agent::Limits;
use lab_games::LabGame;
use lab_match::{Match, MatchManager, MatchSpec, PERSON, SeatSpec};
use lab_store::Record;
use serde::{Deserialize, Serialize};

/// The game, and how it is played.
#[derive(Clone, Debug, clap::Args, Deserialize)]
pub struct TableFlags {
    /// Which game.
    #[arg(long, help = format!("One of {}", lab_games::GAMES.names()))]
    pub game: String,
    /// lockstep, or realtime to charge each seat its thinking as game time [default: lockstep]
    #[arg(long)]
    pub clock: Option<String>,
    /// In team games: who sits beside each player [default: the player itself]
    #[arg(long, value_name = "PLAYER")]
    pub partner: Option<Seated>,
    /// With a partner: the player's own role [default: the first]
    #[arg(long)]
    pub role: Option<String>,
    /// The most calls that one seat may make in one match [default: 600]
    #[arg(long, value_name = "N")]
    pub match_calls: Option<u32>,
    /// The most that one seat may spend in one match, in US dollars
    #[arg(long, value_name = "USD")]
    pub match_usd: Option<f64>,
}

/// All that the matches of one run have in common.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Venue {
    pub game: Ref,
    pub clock: Clock,
    pub limits: Limits,
    pub pool: Option<String>,
    pub partner: Option<SeatSpec>,
    pub role: Option<String>,
}

/// A finished match.
pub(crate) struct Fixture {
    pub record: Match,
    /// The first side's score.
    pub score: f64,
}

pub(crate) fn clock(typed: &str) -> Result<Clock> {
    serde_json::from_value(typed.trim().to_lowercase().into()).map_err(|_| anyhow!("the clock is lockstep or realtime"))
}

impl Venue {
    pub fn new(game: &str) -> Result<Self> {
        let game = lab_games::find(game)?.kind.info.reference();
        Ok(Self { game, clock: Clock::Lockstep, limits: Limits::default(), pool: None, partner: None, role: None })
    }

    pub fn code(&self) -> Result<LabGame> {
        Ok(lab_games::find(&self.game.to_string())?)
    }

    pub fn set_partner(&mut self, partner: SeatSpec) -> Result<()> {
        ensure!(self.code()?.kind.info.has_teams(), "{} has no teams, so no partners", self.game.name);
        self.partner = Some(partner);
        Ok(())
    }

    pub fn set_role(&mut self, role: &str) -> Result<()> {
        ensure!(self.partner.is_some(), "a role needs a partner, to take the other");
        let mut roles: Vec<&str> =
            self.code()?.kind.info.seats.iter().filter(|seat| seat.side == 0).map(|seat| seat.role).collect();
        let found = roles.iter().position(|known| known.eq_ignore_ascii_case(role.trim()));
        self.role =
            Some(roles.swap_remove(found.with_context(|| format!("the roles are {}", roles.join(" and ")))?).into());
        Ok(())
    }

    pub fn set_limits(&mut self, limits: Limits) -> Result<()> {
        ensure!(
            limits.calls > 0 && limits.usd.is_none_or(|usd| usd > 0.0 && usd.is_finite()),
            "a match's limits are numbers above 0"
        );
        self.limits = limits;
        Ok(())
    }

    /// Everyone who will sit, given the players.
    pub fn everyone<'a>(&'a self, players: &'a [SeatSpec]) -> impl Iterator<Item = &'a SeatSpec> {
        players.iter().chain(&self.partner)
    }

    /// The spec of a run's match number `number`, with one player for each side.
    pub fn spec(&self, run: Option<&Ref>, number: usize, sides: [&SeatSpec; 2], seed: Seed) -> Result<MatchSpec> {
        let info = self.code()?.kind.info;
        let role = self.role.as_deref().unwrap_or(info.seats[0].role);
        let seats = info
            .seats
            .iter()
            .map(|seat| self.partner.as_ref().filter(|_| seat.role != role).unwrap_or(sides[seat.side]));
        let spec = MatchSpec::new(&lab_runs::id_of(&(run, number)), self.game.clone(), seats.cloned().collect(), seed);
        ensure!(
            self.clock == Clock::Lockstep || spec.seats.iter().all(|seat| seat.plays.kind != PERSON),
            "a person plays in lockstep"
        );
        Ok(MatchSpec { clock: self.clock, limits: self.limits, pool: self.pool.clone(), run: run.cloned(), ..spec })
    }

    pub fn play(&self, lab: &MatchManager, number: usize, sides: [&SeatSpec; 2], seed: Seed) -> Result<Fixture> {
        let record = play(lab, self.spec(lab.account.run(), number, sides, seed)?)?;
        let score = record.outcome.as_ref().context("a finished match has an outcome")?.scores[0];
        Ok(Fixture { record, score })
    }
}

/// Plays a match. An online Player plays it as its newest Version, and learns from it.
pub(crate) fn play(lab: &MatchManager, mut spec: MatchSpec) -> Result<Match> {
    for seat in spec.seats.iter_mut().filter(|seat| is_online(seat)) {
        seat.plays = lab.store().get::<Player>(&seat.player)?.plays;
    }
    let record = lab.play(spec)?;
    learn_from(lab, &record).map(|()| record)
}

pub(crate) fn learn_from(lab: &MatchManager, record: &Match) -> Result<()> {
    for (number, seat) in record.spec.seats.iter().enumerate().filter(|(_, seat)| is_online(seat)) {
        let (store, lesson) = (lab.store(), record.spec.reference.part("seat", number));
        let _alone = store.queue("online-players")?;
        // A Player's lines are the seats that it has learnt from, so that a resumed run teaches none twice.
        let learnt: Vec<Ref> = store.lines(&seat.player).collect::<Result<_>>()?;
        if !learnt.contains(&lesson) {
            let player: Player = store.get(&seat.player)?;
            let plays = lab_learning::remember(lab, &player.plays, &record.spec.reference, number)?;
            store.put_with(&Player { plays, ..player }, learnt.len(), &[lesson])?;
        }
    }
    Ok(())
}

pub(crate) fn is_online(seat: &SeatSpec) -> bool {
    seat.player.kind == Player::KIND
}

impl Workbench {
    /// The venue that `flags` describe. Its matches are rated if the clock's own Pool admits everyone.
    pub(crate) fn venue(&self, flags: &TableFlags, players: &[SeatSpec]) -> Result<Venue> {
        let mut venue = Venue::new(&flags.game)?;
        venue.clock = flags.clock.as_deref().map_or(Ok(venue.clock), clock)?;
        flags.partner.as_ref().map(|partner| venue.set_partner(self.player(partner)?)).transpose()?;
        flags.role.as_deref().map(|role| venue.set_role(role)).transpose()?;
        venue.set_limits(Limits { calls: flags.match_calls.unwrap_or(venue.limits.calls), usd: flags.match_usd })?;
        venue.pool = self.usual_pool(&venue, players);
        Ok(venue)
    }
}
