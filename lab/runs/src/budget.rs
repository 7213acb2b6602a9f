//! What a run may spend, and why it may spend no more.

use anyhow::Result;
use serde::{Deserialize, Serialize};

/// The most that a run may spend, over all its sittings.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a budget such as { usd = 5 }")]
pub struct Budget {
    /// In US dollars.
    pub usd: f64,
    /// In calls, which also bounds a free model or a command.
    pub calls: Option<u32>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { usd: 5.0, calls: None }
    }
}

impl Budget {
    /// The budget, unless it is no sum of money.
    pub fn checked(self) -> Result<Self> {
        anyhow::ensure!(self.usd.is_finite() && self.usd >= 0.0, "a budget is a number of dollars, 0 or more");
        Ok(self)
    }
}

/// Why no more calls are made. Nothing is lost by it.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Halt {
    /// The next call might have cost more than is left.
    #[error("stopped at the budget of ${budget}: ${spent:.4} is spent, and the next call could cost ${next:.4}")]
    Dollars {
        /// The budget.
        budget: f64,
        /// What is spent.
        spent: f64,
        /// The most that the call could have cost.
        next: f64,
    },
    /// Every call that was allowed has been made.
    #[error("stopped at the budget of {0} calls")]
    Calls(u32),
    /// The run has its answer, or has failed elsewhere.
    #[error("the run has ended")]
    Closed,
}
