//! `calibrate`: the proof that each game measures its axis, played offline at full speed.

use anstream::println;
use anyhow::{Context, Result, anyhow, ensure};
use games::GAMES;

/// What to play.
#[derive(clap::Args)]
pub struct CalibrateFlags {
    /// Only this game
    #[arg(long)]
    game: Option<String>,
    /// Seeds for each check; each is played twice, sides swapped
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,
    /// The number of the first seed
    #[arg(long, value_name = "K", default_value_t = 0, value_parser = clap::value_parser!(u64).range(..1 << 62))]
    first_seed: u64,
    /// Print the rows as JSON
    #[arg(long)]
    json: bool,
}

/// Prints each check's score with its 99% interval. Fails if an interval misses its band.
pub fn calibrate(flags: &CalibrateFlags) -> Result<()> {
    let kinds = match &flags.game {
        Some(game) => vec![GAMES.find(game).map_err(|_| anyhow!("--game must be one of {}", GAMES.names()))?.1],
        None => GAMES.iter().collect(),
    };
    let threads = judge::cores();
    let seeds = flags.first_seed..flags.first_seed + u64::from(flags.seeds);

    let mut rows = Vec::new();
    for kind in kinds {
        let family = bots::family(kind.info.id).context("a game has no bots")?;
        for check in judge::checks(kind.info) {
            let row = check.measure(*kind, family, seeds.clone(), threads);
            if !flags.json {
                let judge::Measured { game, check, score, low, high, draws, band: [least, most], ok } = &row;
                let verdict = if *ok { "ok" } else { "MISSED" };
                println!(
                    "{game:7}{check:14} {score:.3} ({low:.3} to {high:.3})  draws {draws:.3}  band {least:.2} to {most:.2}  {verdict}"
                );
            }
            rows.push(row);
        }
    }
    if flags.json {
        println!("{}", serde_json::to_string_pretty(&rows)?);
    }
    ensure!(rows.iter().all(|row| row.ok), "a check missed its band");
    Ok(())
}
