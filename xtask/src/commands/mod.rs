//! One module for each subcommand: its `Args` and its `run`.

pub mod bench;
pub mod bundle;
pub mod case;
pub mod judges;
pub mod list;
pub mod new;
pub mod stress;
pub mod test;
pub mod trace;
