//! One module for each subcommand: its `Args` and its `run`. The private modules are shared.

pub mod bench;
pub mod bundle;
pub mod case;
pub mod choice;
mod failures;
mod features;
pub mod judges;
pub mod list;
pub mod new;
mod options;
pub mod run;
pub mod stress;
pub mod test;
pub mod trace;
