//! The routes that programs call by name.

use crate::{Client, Result};
use protocol::{ActCall, AdminAction, AdminDone, Claim, Claimed, HarnessKey, HouseDuty, HouseReport, Match};
use protocol::{NewHarness, NewOwner, OwnerKey, State};

impl Client {
    /// Signs an owner up.
    pub async fn sign_up(&self, owner: &NewOwner) -> Result<OwnerKey> {
        self.post("/api/owners", owner).await
    }

    /// Registers a harness. Needs an owner key.
    pub async fn add_harness(&self, harness: &NewHarness) -> Result<HarnessKey> {
        self.post("/api/harnesses", harness).await
    }

    /// Claims a seat. Needs a harness key.
    pub async fn claim(&self, claim: &Claim) -> Result<Claimed> {
        self.post("/api/seats", claim).await
    }

    /// A seat's state. `query` is empty, or such as `wait=2&until=300`.
    pub async fn state(&self, player_url: &str, query: &str) -> Result<State> {
        self.get(&format!("{player_url}/state?{query}")).await
    }

    /// Gives orders, and returns the state just after they took effect.
    pub async fn act(&self, player_url: &str, call: &ActCall) -> Result<State> {
        self.post(&format!("{player_url}/act?wait=0"), call).await
    }

    /// One match.
    pub async fn find_match(&self, id: &str) -> Result<Match> {
        self.get(&format!("/api/matches/{id}")).await
    }

    /// Carries out an admin's act. Needs the admin key.
    pub async fn admin(&self, action: &AdminAction) -> Result<AdminDone> {
        self.post("/api/admin/actions", action).await
    }

    /// Reports a house-bot process for duty. Needs the house key.
    pub async fn house_duty(&self, report: &HouseReport) -> Result<HouseDuty> {
        self.post("/house/duty", report).await
    }
}
