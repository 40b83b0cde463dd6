//! `cargo xtask stress`: the search for a small input on which a solver fails.

use anyhow::Result;
use clap::value_parser;

use super::choice;
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::judges::Language;
use crate::stress::{self, StressOptions};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its source file [default: the one in whose folder you are]
    problem: Option<String>,

    /// Compare with this command, or with a .py, .js, .c, .cpp, .java or .rs file [default: the
    /// example that ends in `brute`, if there is one]
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,

    /// Take inputs from this command or source file, which gets the arguments SEED SIZE [default:
    /// the problem's own generator, if it has one]
    #[arg(long, value_name = "COMMAND")]
    generator: Option<String>,

    /// Show time and memory on a few inputs with every size at its limit
    #[arg(long, conflicts_with_all = ["against", "cases"])]
    largest: bool,

    /// `js` runs the script that `bundle --lang js` makes, under Node
    #[arg(long, value_enum, default_value = "rust", ignore_case = true)]
    lang: Language,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    cases: u32,

    /// Repeat the run that printed this seed [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The largest size to invent, or to ask the generator for [default: 30]
    #[arg(long, value_name = "SIZE", value_parser = value_parser!(u32).range(1..))]
    max_size: Option<u32>,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let chosen = choice::problem(workspace, args.problem.as_deref())?;
    let mut problem = args.features.applied_to(chosen)?;
    problem.facts = args.options.applied_to(&problem.facts);
    let options = StressOptions {
        against: args.against.as_deref(),
        generator: args.generator.as_deref(),
        largest: args.largest,
        lang: args.lang,
        cases: args.cases as usize,
        seed: args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000)),
        max_size: args.max_size,
    };
    stress::run(workspace, &problem, &options)
}
