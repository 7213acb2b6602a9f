//! Turns judged results into ledger rows.
