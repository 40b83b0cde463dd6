//! Runs a program on cases under limits, and gives each a verdict.
//!
//! - [`Build`] makes an optimised program of a problem's binary or example.
//! - [`find_cases`] lists a test data folder, and [`Case::check`] runs a command on one of them.
//! - [`execute`] runs a command on any input, and [`Outcome::of`] judges that run.
//!
//! The command can be anything: a binary, or `node script.js`. Whatever it starts ends with it,
//! also when xtask is interrupted or killed.

mod build;
mod cases;
mod compare;
mod limits;
mod platform;
mod process;
pub mod text;
mod verdict;

pub use build::Build;
pub use cases::{Case, find_cases, find_inputs};
pub use compare::first_difference;
pub use limits::{Limits, MB};
pub use platform::stack_link_args;
pub use process::{Ending, Input, Run, execute, execute_one_of_many};
pub use verdict::Outcome;
