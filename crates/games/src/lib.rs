//! The arena's games.
//!
//! Invariant: nothing here does I/O or reads a clock, and trigonometry comes from `libm`, never from `std`.

pub mod heft;
mod physics;
pub mod rally;
pub mod relay;
pub mod rush;
pub mod sluice;
pub mod span;

use engine::{GameKind, Registry};
use std::sync::LazyLock;

/// Every game that this build can play.
pub static GAMES: LazyLock<Registry<GameKind>> = LazyLock::new(|| {
    Registry::from_iter([
        GameKind::entry::<heft::Heft>(),
        GameKind::entry::<span::Span>(),
        GameKind::entry::<rush::Rush>(),
        GameKind::entry::<rally::Rally>(),
        GameKind::entry::<relay::Relay>(),
        GameKind::entry::<sluice::Sluice>(),
    ])
});
