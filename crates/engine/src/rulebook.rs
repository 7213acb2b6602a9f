//! The rules as a player reads them.

use crate::GameInfo;
use std::fmt;

/// A game's rules and orders, as plain text through `Display`.
pub struct RuleBook {
    pub(crate) info: &'static GameInfo,
    pub(crate) rules: String,
}

impl fmt::Display for RuleBook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "# {} (version {})\n\n{}\n\n## Orders",
            self.info.id.to_uppercase(),
            self.info.version,
            self.rules.trim()
        )?;
        for order in self.info.all_orders() {
            writeln!(f, "{}\n  {}", order.example, order.about)?;
            order.fields.iter().try_for_each(|field| writeln!(f, "  - {}", field.describe()))?;
        }
        Ok(())
    }
}
