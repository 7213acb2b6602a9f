//! The experiment log, and what its runs may spend.
//!
//! Invariant: every call to a model or a command goes through an [`Account`], which checks the budget before it and
//! records the reply after it. So any work can be resumed by doing it again: what was paid for is read back.

mod account;
mod books;
mod budget;
mod models;
mod narrative;
mod run;

pub use account::Account;
pub use budget::{Budget, Halt};
pub use models::Models;
pub use narrative::narrative;
pub use run::{Interface, Kind, Progress, Run, Status};

/// A name for a new record.
pub fn new_id() -> String {
    protocol::keys::new_id()[..12].into()
}

/// The name of the record that `content` settles.
pub fn id_of(content: &impl serde::Serialize) -> String {
    engine::hash_json(content)[..12].into()
}
