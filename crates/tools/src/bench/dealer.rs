//! Opening matches whose every seat is the benchmark's.

use anyhow::Result;
use client::Client;
use engine::GameInfo;
use protocol::{Claim, NewHarness, NewOwner};
use serde::Deserialize;
use std::net::SocketAddr;
use tokio::sync::Mutex;

/// Then two new owners take over, so that no cap keeps a match from being rated.
const MATCHES_A_PAIR: usize = 20;

pub struct Dealer {
    arena: Client,
    /// None for a peer. It is held for both claims of a match, so that they meet.
    rivals: Option<Mutex<Rivals>>,
}

#[derive(Default)]
struct Rivals {
    opened: usize,
    /// Each side's client, and its rival's name.
    sides: Vec<(Client, String)>,
}

#[derive(Clone, Default, Deserialize)]
pub struct Opened {
    #[serde(rename = "match")]
    pub id: String,
    pub player_urls: Vec<String>,
}

/// The games by turns.
pub fn games(count: usize) -> impl Iterator<Item = &'static GameInfo> {
    games::GAMES.iter().map(|kind| kind.info).collect::<Vec<_>>().into_iter().cycle().take(count)
}

impl Dealer {
    pub fn ours(address: SocketAddr) -> Result<Self> {
        Ok(Self { rivals: Some(Mutex::default()), ..Self::peer(address)? })
    }

    pub fn peer(address: SocketAddr) -> Result<Self> {
        Ok(Self { arena: Client::new(&address.to_string())?, rivals: None })
    }

    pub async fn open(&self, game: &GameInfo) -> Result<Opened> {
        let Some(rivals) = &self.rivals else {
            return Ok(self.arena.post("/api/matches", &serde_json::json!({"game": game.id})).await?);
        };
        let mut rivals = rivals.lock().await;
        if rivals.opened % MATCHES_A_PAIR == 0 {
            let [east, west] = ["east", "west"].map(|side| format!("{side}-{}", rivals.opened));
            rivals.sides = vec![(self.sign_up(&east).await?, west.clone()), (self.sign_up(&west).await?, east)];
        }
        rivals.opened += 1;
        let mut opened = Opened::default();
        for (side, rival) in &rivals.sides {
            let partner = game.has_teams().then(|| "self".into());
            let claim = Claim { game: game.id.into(), opponent: Some(rival.clone()), partner, ..Claim::default() };
            let claimed = side.claim(&claim).await?;
            opened.id = claimed.match_id;
            opened.player_urls.extend([claimed.player_url].into_iter().chain(claimed.partner_url));
        }
        Ok(opened)
    }

    async fn sign_up(&self, name: &str) -> Result<Client> {
        let owner = self.arena.sign_up(&NewOwner { name: name.into(), invite: None }).await?;
        let new =
            NewHarness { name: name.into(), kind: "bench".into(), model: String::new(), description: String::new() };
        Ok(self.arena.with_key(&self.arena.with_key(&owner.owner_key).add_harness(&new).await?.harness_key))
    }
}
