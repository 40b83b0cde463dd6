//! `cargo xtask stress`: the search for a small input on which a solver fails.
//!
//! Inputs come from the problem's generator (`generating`), or else from its `parse`
//! (`inventing`). Either way the `referee` holds the solver to an `other` program, if there is one.

mod generating;
mod helpers;
mod inventing;
mod other;
mod parallel;
mod referee;
mod report;
mod tally;

use anyhow::{Result, bail, ensure};
use cargo_metadata::Target;
use clap::value_parser;

use self::helpers::Role;
use self::inventing::Inventor;
use self::other::{Calling, Other};
use self::referee::{Launch, Referee, helper_limits};
use super::choice;
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::function::Signature;
use crate::judges::Language;
use crate::runner::{Build, Judging, Limits};
use crate::submission::Program;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its source file [default: the one in whose folder you are]
    problem: Option<String>,

    /// Compare with this command, or with a .py, .js, .cpp, .java or .rs file [default: the
    /// example that ends in `brute`, if there is one]
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,

    /// Show time and memory on a few inputs with every size at its limit
    #[arg(long, conflicts_with_all = ["against", "cases", "max_size"])]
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

    /// The largest size to invent, or to ask the generator for
    #[arg(long, value_name = "SIZE", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    max_size: u32,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

/// What every part of a run works with.
#[derive(Clone, Copy)]
struct Plan<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    judging: &'a Judging,
    seed: u64,
    cases: usize,
    max_size: u32,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problem =
        &args.features.applied_to(choice::problem(workspace, args.problem.as_deref())?)?;
    let facts = args.options.applied_to(&problem.facts);
    let (judging, limits) = (&Judging::of(workspace, problem, &facts)?, Limits::of(&facts));
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let (cases, max_size) = (args.cases as usize, args.max_size);
    let plan = Plan { workspace, problem, judging, seed, cases, max_size };

    let generator = if args.largest { None } else { generator(&plan)? };
    let problem =
        &if generator.is_some() { problem.clone() } else { inventing_problem(&plan, args)? };
    let other = other(&plan, args, &limits)?;
    let script = (args.lang != Language::Rust)
        .then(|| Program::build(workspace, plan.problem, args.lang, &limits))
        .transpose()?;
    // With no answer to go by, a panic is all that can show an overflow.
    let is_checked = other.is_none() && judging.needs_answer() && script.is_none();
    let build = Build::solver(workspace, problem);
    let build = if is_checked || args.largest { build.checked() } else { build };
    let referee = |solver| Referee {
        judging,
        solver: script.as_ref().map_or_else(|| Launch::new(solver), |it| Launch::of(&it.command())),
        // Runs that overlap must all ask for one stack. Node keeps to its own anyway.
        limits: script.as_ref().map_or(limits, |it| Limits { stack: limits.stack, ..*it.limits() }),
        script: script.as_ref(),
        other: other.as_ref(),
        other_limits: helper_limits(&limits),
        is_checked,
    };
    if let Some(generator) = generator {
        return generating::run(&plan, generator, referee(build.program_for_many_runs(&limits)?));
    }
    let inventor = Inventor::build(build, problem, limits)?;
    if args.largest {
        let solver = Build::solver(workspace, plan.problem).program(&limits)?;
        return inventing::largest::run(&plan, &inventor, &referee(solver));
    }
    inventing::search::run(&plan, &inventor, referee(inventor.program().clone()))
}

/// The problem's generator, unless it was never filled in.
fn generator<'a>(plan: &Plan<'a>) -> Result<Option<&'a Target>> {
    let Some(example) = helpers::find(plan.problem, Role::Generator)? else { return Ok(None) };
    // The inputs that `new`'s generator prints may be just what a brute force was written for.
    let is_meant =
        || anyhow::Ok(inventing::with_scanner(plan.problem).is_none() && brute(plan)?.is_some());
    Ok((!helpers::is_untouched(example, Role::Generator) || is_meant()?).then_some(example))
}

fn brute<'a>(plan: &Plan<'a>) -> Result<Option<&'a Target>> {
    let example = helpers::find(plan.problem, Role::Brute)?;
    Ok(example.filter(|example| !helpers::is_untouched(example, Role::Brute)))
}

fn inventing_problem(plan: &Plan, args: &Args) -> Result<Problem> {
    let name = &plan.problem.name;
    let obstacle = match inventing::with_scanner(plan.problem) {
        _ if plan.judging.is_interactive() => "is interactive",
        Some(problem) => return Ok(problem),
        None => "does not use grid-utils",
    };
    ensure!(!args.largest, "--largest takes its inputs from `parse`, but `{name}` {obstacle}");
    let remedy = helpers::how_to_add(plan.workspace, plan.problem, Role::Generator);
    bail!("`{name}` has no generator, and {obstacle}, so no `parse` can stand in; {remedy}")
}

fn other(plan: &Plan, args: &Args, limits: &Limits) -> Result<Option<Other>> {
    let Plan { workspace, problem, .. } = *plan;
    if plan.judging.is_interactive() || args.largest {
        ensure!(args.against.is_none(), "an interactive problem has no answers to compare");
        return Ok(None);
    }
    if let Some(given) = &args.against {
        let is_function = Signature::if_readable(workspace, problem)?.is_some();
        let calling = if is_function { Calling::Function } else { Calling::StandardInput };
        return Other::given(given, calling).map(Some);
    }
    let Some(target) = brute(plan)? else { return Ok(None) };
    let build = Build { target, ..Build::solver(workspace, problem) };
    Ok(Some(Other::brute(&target.name, &build.program_for_many_runs(&helper_limits(limits))?)))
}
