//! Runs a program on cases under limits, and gives each a verdict.
//!
//! - [`Build`] makes an optimised program of a problem's binary or example.
//! - [`Judging`] lists a problem's cases, runs a command on one of them and gives the verdict.
//! - [`execute`] runs a command on any input, unjudged.
//!
//! The command can be anything: a binary, or `node script.js`. Whatever it starts ends with it,
//! also when xtask is interrupted or killed.

mod build;
mod cases;
mod compare;
mod explanation;
mod judging;
mod launch;
mod limits;
mod panic;
mod platform;
mod process;
mod score;
pub mod text;
mod verdict;

pub use build::{Build, Built, Mode};
pub use cases::{Case, find_cases};
pub use compare::Comparison;
pub use explanation::Explainer;
pub use judging::{BrokenHelper, Expected, Judged, Judging, Text, Trial, stand_in};
pub use limits::Limits;
pub use panic::Panic;
pub use platform::Start;
pub use process::{Ending, Input, Run, converse, execute, execute_one_of_many};
pub use score::Score;
pub use verdict::{Outcome, Verdict};
