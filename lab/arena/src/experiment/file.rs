//! An experiment as its owner writes it.

use super::{Experiment, Format, swiss};
use crate::fixture::{Venue, clock, is_online};
use crate::typed::count;
use crate::{Pool, RunFlags, Seated, Work, Workbench};
use anyhow::{Result, ensure};
use lab_agent::Limits;
use lab_files::{Source, Spanned};
use lab_match::SeatSpec;
use lab_runs::Budget;
use serde::Deserialize;

const MATCHES: usize = 10;
const MOST_MATCHES: usize = 100_000;
const MOST_PLAYERS: usize = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Option<String>,
    intent: Option<String>,
    #[serde(alias = "format")]
    kind: Format,
    game: Spanned<String>,
    players: Spanned<Vec<Spanned<Seated>>>,
    matches: Option<Spanned<usize>>,
    rounds: Option<Spanned<usize>>,
    clock: Option<Spanned<String>>,
    partner: Option<Spanned<Seated>>,
    role: Option<Spanned<String>>,
    seed: Option<u64>,
    parallel: Option<Spanned<usize>>,
    budget: Option<Spanned<Budget>>,
    limits: Option<Spanned<Limits>>,
    pool: Option<Spanned<Pool>>,
}

impl Workbench {
    /// Begins the experiment that a file describes. Every mistake in it is found before anything is spent.
    pub fn experiment(&self, source: &Source, flags: &RunFlags) -> Result<Work> {
        let file: File = source.parse()?;
        let format = file.kind;
        let player = |named: &Seated| {
            let seat = self.player_in(source.folder(), named)?;
            ensure!(
                !(is_online(&seat) && format.repeats_seeds()),
                "this kind of experiment repeats its seeds, whose secrets {} could learn; name its present Version, {}",
                seat.name,
                seat.plays
            );
            Ok(seat)
        };
        let mut venue = source.check(&file.game, |game| Venue::new(game))?;
        venue.clock = source.check_given(&file.clock, |typed| clock(typed))?.unwrap_or(venue.clock);
        source.check_given(&file.partner, |named| venue.set_partner(player(named)?))?;
        source.check_given(&file.role, |role| venue.set_role(role))?;
        source.check_given(&file.limits, |&limits| venue.set_limits(limits))?;

        source.check(&file.players, |named| {
            let least = if format == Format::Benchmark { 1 } else { 2 };
            ensure!(
                (least..=MOST_PLAYERS).contains(&named.len()),
                "this kind of experiment has {least} to {MOST_PLAYERS} players"
            );
            Ok(())
        })?;
        let mut players: Vec<SeatSpec> = Vec::new();
        for named in file.players.get_ref() {
            players.push(source.check(named, |named| {
                let seat = player(named)?;
                let twin = players.iter().find(|other| other.player == seat.player);
                twin.map_or(Ok(seat), |twin| {
                    Err(anyhow::anyhow!("{} and {} are the same player", twin.name, named.as_str()))
                })
            })?);
        }
        let matches = source.check_given(&file.matches, |&matches| {
            ensure!(
                !format.repeats_seeds() || matches.is_multiple_of(2),
                "each seed is played from both sides, so matches is an even number"
            );
            count("matches", matches, MOST_MATCHES)
        })?;
        let rounds = source.check_given(&file.rounds, |&rounds| {
            ensure!(format == Format::Swiss, "only a swiss has rounds");
            count("rounds", rounds, swiss::most_rounds(players.len()))
        })?;
        let usual_rounds = if format == Format::Swiss { players.len().next_power_of_two().ilog2() as usize } else { 1 };

        let name = file.name.unwrap_or_else(|| source.stem());
        let mut plan = Experiment {
            name,
            format,
            venue,
            players,
            matches: matches.unwrap_or(MATCHES),
            rounds: rounds.unwrap_or(usual_rounds),
        };
        let flags = flags.or(source, file.intent, &file.budget, file.seed, &file.parallel)?;
        let pool = source.check_given(&file.pool, |pool| self.named_pool(pool, &plan.venue, &plan.field()))?;
        plan.venue.pool = pool.or_else(|| self.usual_pool(&plan.venue, &plan.players));
        self.begin(&plan, &flags)
    }
}
