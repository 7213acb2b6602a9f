//! `play`: from a coding agent to a rating.

mod agent;
mod flags;
mod presets;
mod results;
mod seating;
mod sitting;

pub use flags::PlayFlags;

use agent::{Agent, Launcher};
use anyhow::{Context, Result, anyhow, ensure};
use client::Client;
use futures_util::future::join_all;
use protocol::HeldSeats;
use results::Tally;
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// An arena pauses its matches through an outage, and waits this long for their seats afterwards.
const LONGEST_OUTAGE: Duration = Duration::from_mins(5);

struct Session<'a> {
    flags: &'a PlayFlags,
    /// Presents the key, and is given paths of `--server` alone.
    arena: Client,
    /// For everything else, URLs that the arena hands out included.
    public: Client,
    launcher: Launcher<'a>,
    /// The URL of the seat that is held now.
    held: Option<String>,
    agents: Vec<Agent>,
}

/// Plays the matches, or the check-up. Fails if any could not be played.
pub async fn play(flags: &PlayFlags) -> Result<()> {
    ensure!(!flags.key.trim().is_empty(), "--key is empty; it takes a harness key");
    let public = Client::new(flags.server.trim())?;
    let (arena, launcher) = (public.with_key(&flags.key), Launcher::new(flags)?);
    let mut session = Session { flags, arena, public, launcher, held: None, agents: Vec::new() };
    let played = tokio::select! {
        played = session.run() => played,
        () = crate::interrupted()? => Err(anyhow!("interrupted")),
    };
    session.leave().await;
    played
}

impl Session<'_> {
    async fn run(&mut self) -> Result<()> {
        let (flags, claim) = (self.flags, self.flags.claim()?);
        // A wrong address or key is told at once. Later failures are taken for outages.
        let _: HeldSeats = self.arena.get("/api/seats").await.with_context(|| format!("at {}", flags.server))?;
        if flags.checkup {
            return self.check_up().await;
        }
        let (mut tally, mut cancelled) = (Tally::default(), 0);
        for number in 1..=flags.matches {
            let claimed = self.take_seat(&claim).await?;
            let stakes =
                claimed.stakes.unrated_reason.map_or("rated".into(), |why| format!("unrated ({})", why.name()));
            let game = claim.game.trim().to_uppercase();
            flags.say(format_args!(
                "Match {number} of {}: {game}, {stakes}. Watch: {}",
                flags.matches, claimed.watch_url
            ));
            let ended = self.sit(&claimed).await?;
            cancelled += u32::from(!self.tell_result(&claimed, &ended, &mut tally).await?);
        }
        if flags.matches > 1 {
            flags.say(&tally);
        }
        ensure!(cancelled == 0, "{cancelled} of {} matches were cancelled", flags.matches);
        Ok(())
    }

    /// Leaves nothing behind: no agent, and no seat if that can be helped.
    async fn leave(&mut self) {
        join_all(self.agents.drain(..).map(Agent::interrupt)).await;
        if self.give_back().await {
            return;
        }
        let is_lockstep =
            self.flags.clock.as_deref().is_some_and(|clock| clock.trim().eq_ignore_ascii_case("lockstep"));
        if !(is_lockstep && self.resign(self.held.as_deref().unwrap_or_default()).await) {
            self.flags.say("The match goes on without the agent, and its result counts.");
        }
    }

    /// Makes a request until the arena answers it. Each is safe to repeat.
    async fn persist<T, F: Future<Output = client::Result<T>>>(&self, request: impl Fn() -> F) -> client::Result<T> {
        let (began, mut told) = (Instant::now(), false);
        loop {
            match request().await {
                Err(error) if error.is_passing() && (self.flags.standby || began.elapsed() < LONGEST_OUTAGE) => {
                    if !std::mem::replace(&mut told, true) {
                        self.flags.say(format_args!("  Trying again: {error}"));
                    }
                    sleep(Duration::from_secs(1)).await;
                }
                answer => return answer,
            }
        }
    }
}
