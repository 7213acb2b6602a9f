//! One lab, open.

use anyhow::Result;
use engine::Ref;
use lab_match::{Archive, MatchManager, People, Underway};
use lab_runs::{Account, Budget, Interface, Models};
use lab_store::Store;
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// Calls to models mostly wait, so more are made at once than there are cores; but few enough for a new key's rate limit.
pub(crate) const CALLS_AT_ONCE: usize = 4;

/// One data folder, and every operation on it. Clones share it.
#[derive(Clone)]
pub struct Workbench {
    /// Its matches.
    pub archive: Arc<Archive>,
    /// Where people's turns go, while pages are served.
    pub people: Option<Arc<People>>,
    /// What the log says that runs were started from.
    pub interface: Interface,
    /// Its runs and errands in this process.
    pub underway: Arc<Underway>,
    models: OnceLock<Arc<Models>>,
}

impl Workbench {
    /// Opens the lab in `folder`, making it on first use.
    pub fn open(folder: &Path) -> Result<Self> {
        Ok(Self {
            archive: Arc::new(Archive::new(Arc::new(Store::open(folder)?))),
            people: None,
            interface: Interface::Cli,
            underway: Arc::default(),
            models: OnceLock::new(),
        })
    }

    /// Its records.
    pub fn store(&self) -> &Store {
        &self.archive.store
    }

    /// The models, with the owner's `models.toml` as it was when this bench first needed it.
    pub fn models(&self) -> Result<Arc<Models>> {
        if let Some(models) = self.models.get() {
            return Ok(models.clone());
        }
        let loaded = Models::load(self.archive.store.clone())?;
        Ok(self.models.get_or_init(|| Arc::new(loaded)).clone())
    }

    pub(crate) fn manager(&self, run: Option<Ref>, budget: Budget, parallel: usize) -> Result<MatchManager> {
        let account = Account::open(self.archive.store.clone(), self.models()?, run, budget)?;
        let (archive, people) = (self.archive.clone(), self.people.clone());
        Ok(MatchManager { archive, account, adviser: lab_analysis::advise, people, parallel })
    }

    /// For an operation that is no run. `usd` is the most that it may spend.
    pub(crate) fn errand(&self, usd: Option<f64>) -> Result<Arc<MatchManager>> {
        let budget = Budget::default();
        let lab = self.manager(None, Budget { usd: usd.unwrap_or(budget.usd), ..budget }, judge::cores())?;
        self.underway.admit(MatchManager { account: lab.account.at_once(CALLS_AT_ONCE), ..lab })
    }
}
