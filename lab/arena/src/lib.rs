//! Players, pools, experiments, and every operation of the lab.
//!
//! An operation is one method of [`Workbench`], and takes one struct that is both a command's flags and a route's body.
//! So the command line, the pages and Python differ only in how they show a result.

mod agent_file;
mod analyze;
mod beginning;
mod command_files;
mod compare;
mod entry;
mod experiment;
mod export;
mod fixture;
mod learn;
mod listing;
mod log;
mod mine;
mod mutate;
mod names;
mod player;
mod pool;
mod probe;
mod seated;
mod show;
mod single;
mod standings;
mod typed;
mod work;
mod workbench;

pub use analyze::{AnalyzeFlags, AnalyzerFlags};
pub use beginning::{ResumeFlags, RunFlags};
pub use compare::{CompareFlags, Comparison};
pub use experiment::{Experiment, Format, Results};
pub use export::{ExportFlags, ExportFormat};
pub use fixture::TableFlags;
pub use learn::Learnt;
pub use listing::{Listed, Listing};
pub use log::NoteFlags;
pub use mine::MineFlags;
pub use mutate::MutateFlags;
pub use player::Player;
pub use pool::{Pool, Ratings, RatingsFlags};
pub use probe::{Graded, Probe, ProbeFlags};
pub use seated::Seated;
pub use single::{ForkFlags, MatchFlags};
pub use standings::Standing;
pub use typed::reference;
pub use work::Work;
pub use workbench::Workbench;
