//! `cargo xtask stress`: a solver against its brute force, on generated inputs.

mod helpers;
mod parallel;
mod shrink;
mod trial;

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Result, bail};
use clap::value_parser;

use self::trial::{Failure, Programs, Recipe};
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::runner::Case;
use crate::runner::text::first_lines;
use crate::ui::{self, counted, say, say_indented, style};
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, whose package has examples that end in `generator` and `brute`
    problem: String,

    /// How many inputs to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..))]
    cases: u32,

    /// Repeat the run that printed this seed [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// The largest SIZE that the generator is asked for
    #[arg(long, value_name = "SIZE", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    max_size: u32,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problem = args.features.applied_to(workspace.problem(&args.problem)?)?;
    let programs = Programs::build(workspace, &problem, &args.options.applied_to(&problem.facts))?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let (cases, name) = (args.cases as usize, style(&problem.name).bold());
    let all = counted(cases, "case");
    say(format_args!("{name}: {all} of sizes 1 to {}, with --seed {seed}", args.max_size));

    let (hasher, distinct) = (RandomState::new(), Mutex::new(HashSet::new()));
    let (started, bar) = (Instant::now(), ui::bar(args.cases.into()));
    let first_failure = parallel::find_first(cases, |index| {
        let recipe = Recipe::nth(seed, index, args.max_size);
        let failure = programs.generate(recipe).and_then(|sample| {
            distinct.lock().expect("no holder panics").insert(hasher.hash_one(&sample.input));
            programs.compare(&sample)
        });
        bar.inc(1);
        failure.transpose().map(|failure| (index, failure))
    });
    drop(bar);

    let Some((index, failure)) = first_failure else {
        let distinct = counted(distinct.lock().expect("no holder panics").len(), "distinct input");
        let rate = cases as f64 / started.elapsed().as_secs_f64();
        let passed = style(format!("{all} passed")).green();
        say(format_args!("{passed}: {distinct}, {rate:.0} cases a second"));
        return Ok(());
    };
    let failure = failure?;
    say(format_args!("case {} failed; searching for a smaller input", index + 1));
    let smallest = shrink::smallest(&programs, failure, seed);
    show(&programs, &smallest);
    let saved = save(workspace, &problem, &smallest)?;
    bail!("`{}` fails on this input; {saved}", problem.name)
}

fn show(programs: &Programs, failure: &Failure) {
    const LINES: usize = 30;
    let Failure { sample, answer, outcome } = failure;
    let section = |title: String, text: &[u8]| {
        say(style(title).bold());
        say_indented(2, first_lines(text, LINES).join("\n"));
    };
    say("");
    section(format!("input, from `{}`", programs.generator_call(sample.recipe)), &sample.input);
    section("the brute force's answer".into(), answer);
    say(outcome.verdict.coloured());
    say_indented(2, outcome);
    say("");
}

/// Keeps the failure as a case, and says where it is.
fn save(workspace: &Workspace, problem: &Problem, failure: &Failure) -> Result<String> {
    let (input, answer) = (&failure.sample.input, &failure.answer);
    if let Some(case) = Case::find_same(&problem.testdata, input, answer)? {
        return Ok(format!("it is already in {}", workspace.display(&case.input)));
    }
    let case = Case::next_free(&problem.testdata, "stress");
    case.create(input, answer)?;
    Ok(format!("saved it as {} and .out", workspace.display(&case.input)))
}
