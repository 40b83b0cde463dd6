//! `cargo xtask bench`: whole processes, measured in turns, as tables for docs/performance.md.

use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use super::features::FeatureOptions;
use crate::bench::{self, Part, Scope};
use crate::ui::print;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// What to measure [default: everything]
    #[arg(value_enum)]
    parts: Vec<Part>,

    /// Measure only this problem's solver, or its sizes
    #[arg(long, value_name = "NAME")]
    problem: Option<String>,

    /// How long each comparison goes on after its first three rounds
    #[arg(long, value_name = "SECONDS", default_value_t = 3)]
    seconds: u16,

    #[command(flatten)]
    features: FeatureOptions,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let parts = match (&args.parts[..], &args.problem) {
        ([], None) => Part::value_variants(),
        ([], Some(_)) => &[Part::Solvers, Part::Scaling],
        (parts, _) => parts,
    };
    let mut problems = match &args.problem {
        Some(name) => vec![workspace.problem(name)?],
        None => workspace.problems()?,
    };
    args.features.apply_to_each(&mut problems)?;
    let scope = Scope { parts, problems: &problems, is_whole_workspace: args.problem.is_none() };
    let patience = Duration::from_secs(args.seconds.into());
    bench::measure(workspace, &scope, patience, print)
}
