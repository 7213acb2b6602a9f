//! Boards, ledgers and the results behind them.

use ratings::{LedgerRow, Level, RatedResult};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// One harness on one board.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct BoardRow {
    /// Its number, if it is listed.
    pub rank: Option<usize>,
    /// The harness.
    pub harness: String,
    /// Its owner.
    pub owner: String,
    /// The loop around the model.
    pub kind: String,
    /// The model inside it.
    pub model: String,
    /// Its level, if it is a house bot.
    pub house: Option<Level>,
    /// Its rating. Null on an axis where it has no numbered game.
    pub rating: Option<f64>,
    /// On a game's board: its deviation as of its last rated match.
    pub rd: Option<f64>,
    /// Its rated matches in the board's games.
    pub matches: u32,
    /// Whether it has a number, and if not, why not.
    pub status: ratings::Status,
    /// What it still needs for a number.
    pub needs: Option<String>,
    /// On the overall board: such as `2 of 3 axes`.
    pub axes: Option<String>,
}

/// A page of a board, best first.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Board {
    /// A game, an axis or `overall`.
    pub board: String,
    /// The rows.
    pub rows: Vec<BoardRow>,
    /// The rows on all pages.
    pub total: usize,
    /// The URL of the next page.
    pub next: Option<String>,
}

/// A ledger row that explains itself.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ExplainedRow {
    /// The numbers.
    #[serde(flatten)]
    pub row: LedgerRow,
    /// Why this weight, and why this cap.
    pub why: String,
}

impl From<LedgerRow> for ExplainedRow {
    fn from(row: LedgerRow) -> Self {
        Self { why: row.explain(), row }
    }
}

/// A page of a harness's ledger, oldest first.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct LedgerPage {
    /// The rows.
    pub rows: Vec<ExplainedRow>,
    /// The URL of the next page.
    pub next: Option<String>,
}

/// A page of the rated results, in ledger order.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ResultPage {
    /// The results.
    pub results: Vec<RatedResult>,
    /// Changes whenever earlier results or boards are revised. Pages of different generations do not fit together.
    pub generation: i64,
    /// The URL of the next page.
    pub next: Option<String>,
}
