//! The search for a small input on which a solver fails.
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

use self::helpers::Role;
use self::inventing::Inventor;
use self::other::{Calling, Other};
use self::referee::{Referee, helper_limits};
use crate::function::Signature;
use crate::judges::Language;
use crate::runner::{Build, Judging, Limits};
use crate::submission::{Solver, SolverOptions};
use crate::workspace::{Problem, Workspace};

/// What the user has asked of a run.
pub struct Options<'a> {
    pub against: Option<&'a str>,
    pub largest: bool,
    pub lang: Language,
    pub cases: usize,
    pub seed: u64,
    pub max_size: u32,
}

/// What every part of a run works with.
#[derive(Clone, Copy)]
struct Session<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    judging: &'a Judging,
    seed: u64,
    cases: usize,
    max_size: u32,
}

pub fn run(workspace: &Workspace, problem: &Problem, args: &Options) -> Result<()> {
    let judging = &Judging::of(workspace, problem, &problem.facts)?;
    let limits = Limits::of(&problem.facts);
    let Options { seed, cases, max_size, .. } = *args;
    let session = Session { workspace, problem, judging, seed, cases, max_size };

    let generator = if args.largest { None } else { generator(&session)? };
    let built =
        &if generator.is_some() { problem.clone() } else { inventing_problem(&session, args)? };
    let other = other(&session, args, &limits)?;
    // With no answer to go by, a panic is all that can show an overflow.
    let is_checked = other.is_none() && judging.needs_answer() && args.lang == Language::Rust;
    let is_checked = is_checked && !args.largest;
    let options = SolverOptions { language: args.lang, is_checked, runs_often: !args.largest };
    let solver = &Solver::build(workspace, problem, options, &limits)?;
    // Runs that overlap must all ask for one stack. Node keeps to its own anyway.
    let limits = Limits { stack: solver.limits().stack.or(limits.stack), ..limits };
    let build = Build::solver(workspace, built);
    let build = if is_checked || args.largest { build.checked() } else { build };
    let referee = Referee {
        judging,
        solver,
        limits: Limits { stack: limits.stack, ..*solver.limits() },
        other: other.as_ref(),
        other_limits: helper_limits(&limits),
        is_checked,
    };
    if let Some(generator) = generator {
        return generating::run(&session, generator, referee);
    }
    let inventor = Inventor::build(build, built, limits)?;
    if args.largest {
        return inventing::largest::run(&session, &inventor, &referee);
    }
    inventing::search::run(&session, &inventor, referee)
}

/// The problem's generator, unless it was never filled in.
fn generator<'a>(session: &Session<'a>) -> Result<Option<&'a Target>> {
    let Some(example) = helpers::find(session.problem, Role::Generator)? else { return Ok(None) };
    // The inputs that `new`'s generator prints may be just what a brute force was written for.
    let is_meant = || {
        anyhow::Ok(inventing::with_scanner(session.problem).is_none() && brute(session)?.is_some())
    };
    Ok((!helpers::is_untouched(example, Role::Generator) || is_meant()?).then_some(example))
}

fn brute<'a>(session: &Session<'a>) -> Result<Option<&'a Target>> {
    let example = helpers::find(session.problem, Role::Brute)?;
    Ok(example.filter(|example| !helpers::is_untouched(example, Role::Brute)))
}

fn inventing_problem(session: &Session, args: &Options) -> Result<Problem> {
    let name = &session.problem.name;
    let obstacle = match inventing::with_scanner(session.problem) {
        _ if session.judging.is_interactive() => "is interactive",
        Some(problem) => return Ok(problem),
        None => "does not use grid-utils",
    };
    ensure!(!args.largest, "--largest takes its inputs from `parse`, but `{name}` {obstacle}");
    let remedy = helpers::how_to_add(session.workspace, session.problem, Role::Generator);
    bail!("`{name}` has no generator, and {obstacle}, so no `parse` can stand in; {remedy}")
}

fn other(session: &Session, args: &Options, limits: &Limits) -> Result<Option<Other>> {
    let Session { workspace, problem, .. } = *session;
    if session.judging.is_interactive() || args.largest {
        ensure!(args.against.is_none(), "an interactive problem has no answers to compare");
        return Ok(None);
    }
    if let Some(given) = &args.against {
        let is_function = Signature::if_readable(workspace, problem)?.is_some();
        let calling = if is_function { Calling::Function } else { Calling::StandardInput };
        return Other::given(given, calling).map(Some);
    }
    let Some(target) = brute(session)? else { return Ok(None) };
    let build = Build { target, ..Build::solver(workspace, problem) };
    Ok(Some(Other::brute(&target.name, &build.program_for_many_runs(&helper_limits(limits))?)))
}
