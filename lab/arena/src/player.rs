//! Who can be seated, and how they are named.

use crate::names::Label;
use crate::seated::NoSuchPlayer;
use crate::typed::{plain_name, reference, tidied};
use crate::{Seated, Workbench, agent_file};
use anyhow::{Context, Result, bail, ensure};
use engine::Ref;
use jiff::Timestamp;
use lab_agent::{ACTOR, Agent, Bot, HARNESSES, Version};
use lab_files::{Source, slashed};
use lab_match::{ARENA, PERSON, SeatSpec};
use lab_runs::Models;
use lab_store::Record;
use serde::{Deserialize, Serialize};
use std::path::Path;

/// A Version with a name: one that learning published, or one that learns between matches.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Player {
    /// Its address.
    #[serde(rename = "ref")]
    pub reference: Ref,
    /// The Version that it plays as.
    pub plays: Ref,
    /// Whether it writes lessons after each match, and plays the next as the new Version.
    pub is_online: bool,
    /// The record that it came from.
    pub origin: Ref,
}

impl Record for Player {
    const KIND: &'static str = "player";

    fn reference(&self) -> Ref {
        self.reference.clone()
    }

    fn needs(&self) -> Vec<Ref> {
        vec![self.plays.clone(), self.origin.clone()]
    }
}

impl From<Player> for SeatSpec {
    fn from(Player { reference, plays, is_online, .. }: Player) -> Self {
        Self { name: reference.name.clone(), player: if is_online { reference } else { plays.clone() }, plays }
    }
}

impl Workbench {
    /// Finds a player, and fails unless it could play now. An agent file is read from the working folder.
    pub fn player(&self, named: &Seated) -> Result<SeatSpec> {
        self.player_in(Path::new(""), named)
    }

    /// The same, with an agent file read from `folder`.
    pub(crate) fn player_in(&self, folder: &Path, named: &Seated) -> Result<SeatSpec> {
        let models = self.models()?;
        let seat = self.seat_in(folder, named, &models)?;
        match &*seat.plays.kind {
            Version::KIND => self.store().get::<Version>(&seat.plays)?.agent.check(&models)?,
            PERSON if self.people.is_none() => {
                bail!("a person plays in the browser: start the match in `lab serve`, one match at a time")
            }
            ARENA => bail!("{} played in an arena, and cannot be asked here", seat.name),
            _ => {}
        }
        Ok(seat)
    }

    /// Finds a player who need not be able to play, as when only its past is wanted.
    pub(crate) fn identify(&self, named: &Seated) -> Result<SeatSpec> {
        self.seat_in(Path::new(""), named, &*self.models()?)
    }

    fn seat_in(&self, folder: &Path, named: &Seated, models: &Models) -> Result<SeatSpec> {
        let (name, actor) =
            named.as_str().split_once("+actor=").map_or((named.as_str(), None), |(name, actor)| (name, Some(actor)));
        let earlier =
            name.rsplit_once('~').and_then(|(name, back)| Some((name, back.parse::<usize>().ok()?.checked_sub(1)?)));
        let mut seat = self.find_player(folder, earlier.map_or(name, |(name, _)| name), models)?;
        if let Some((_, back)) = earlier {
            let others: Vec<Ref> =
                self.versions_named(&seat.name)?.into_iter().filter(|other| *other != seat.plays).collect();
            let version = others
                .get(back)
                .with_context(|| format!("this lab has seen {} other Versions of {}", others.len(), seat.name))?;
            seat = SeatSpec { name: format!("{}~{}", seat.name, back + 1), ..version.clone().into() };
        }
        if let Some(actor) = actor {
            ensure!(seat.player.kind == Version::KIND, "{name} is not a Version, so no other model can be bound to it");
            let mut agent = self.store().get::<Version>(&seat.plays)?.agent;
            agent.bind(ACTOR, actor, models)?;
            seat = self.seat_of(format!("{}+actor={actor}", seat.name), agent)?;
        }
        Ok(seat)
    }

    fn find_player(&self, folder: &Path, name: &str, models: &Models) -> Result<SeatSpec> {
        if name.to_lowercase().ends_with(".toml") {
            return self.filed_player(folder, Path::new(&slashed(name)), models);
        }
        let (kind, rest) = name.split_once(':').unwrap_or((Player::KIND, name));
        Ok(match &*kind.to_lowercase() {
            Bot::KIND | "house" => Bot::named(rest)?.reference().into(),
            Version::KIND => reference(self.completed(tidied(name))?.as_deref().unwrap_or(name))?.into(),
            PERSON => Ref::named(PERSON, &plain_name(rest)?).into(),
            "model" => {
                let mut agent = Agent::bare(HARNESSES.find("fast")?.0)?;
                agent.bind(ACTOR, rest, models)?;
                self.seat_of(name.into(), agent)?
            }
            ARENA => reference(name)?.into(),
            kind => {
                let published =
                    (kind == Player::KIND).then(|| self.store().find::<Player>(&Ref::named(kind, rest))).transpose()?;
                let filed = self
                    .versions_named(name)?
                    .into_iter()
                    .next()
                    .map(|version| SeatSpec { name: name.into(), ..version.into() });
                let found = published.flatten().map(SeatSpec::from).or(filed);
                found.with_context(|| NoSuchPlayer(name.into()))?
            }
        })
    }

    fn filed_player(&self, folder: &Path, path: &Path, models: &Models) -> Result<SeatSpec> {
        let source = Source::read(&folder.join(path))?;
        // Two copies of one file are often told apart by their folders alone.
        let within = path.parent().and_then(Path::file_name).map(|within| format!("{}/", within.display()));
        let file = agent_file::read(&source, models)?;
        let seat = self.seat_of(file.name.unwrap_or(within.unwrap_or_default() + &source.stem()), file.agent)?;
        self.store().add(&Label { name: seat.name.clone(), version: seat.plays.clone(), since: Timestamp::now() })?;
        if !file.is_online {
            return Ok(seat);
        }
        // The same file finds the same Player again, with all that it has learnt. A changed file starts anew.
        let name = format!(
            "{}-{}",
            plain_name(&seat.name.replace('/', "-")).unwrap_or("online".into()),
            &seat.plays.name[..6]
        );
        let player = Player {
            reference: Ref::named(Player::KIND, &name),
            plays: seat.plays.clone(),
            is_online: true,
            origin: seat.plays,
        };
        self.store().add(&player)?;
        Ok(self.store().get::<Player>(&player.reference)?.into())
    }

    fn seat_of(&self, name: String, agent: Agent) -> Result<SeatSpec> {
        let version = Version::from(agent);
        self.store().add(&version)?;
        Ok(SeatSpec { name, ..version.reference.into() })
    }

    /// Gives a Version a name, with a number after it if another has that name.
    pub(crate) fn publish(&self, name: &str, plays: &Ref, origin: &Ref) -> Result<Ref> {
        for name in [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}"))) {
            let (reference, plays, origin) = (Ref::named(Player::KIND, &name), plays.clone(), origin.clone());
            let player = Player { reference, plays, is_online: false, origin };
            self.store().add(&player)?;
            let holder: Player = self.store().get(&player.reference)?;
            if holder.plays == player.plays && !holder.is_online {
                return Ok(player.reference);
            }
        }
        unreachable!("the numbers do not run out")
    }
}
