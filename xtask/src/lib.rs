//! Bundles a workspace's binary into one file for an online judge, and runs the practice loop.
//!
//! The command line is the interface, so [`run`] is all that is public.

mod archive;
mod bench;
mod bundler;
mod cli;
mod commands;
mod compile;
mod destination;
mod discovery;
mod files;
mod function;
mod import;
mod index;
mod inputs;
mod interrupt;
mod judges;
mod languages;
mod listen;
mod parallel;
mod programs;
mod runner;
mod rustc;
mod samples;
mod scaffold;
mod stress;
mod submission;
mod testing;
mod toolchain;
mod trace;
mod ui;
mod watch;
mod workspace;

pub use cli::run;
