//! `cargo xtask test`: each case of a problem, with its verdict, time and memory.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::choice::{self, Chosen};
use super::failures::Failures;
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::judges::Language;
use crate::runner::{Build, Case, Judging, Limits, Panic, Text};
use crate::submission::Program;
use crate::ui::{self, counted, printable, say, say_indented, style};
use crate::watch;
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its source file [default: the one in whose folder you are]
    problem: Option<String>,

    /// The names or files of the cases to run [default: all]
    #[arg(value_name = "CASE")]
    cases: Vec<PathBuf>,

    /// Test every problem
    #[arg(long, conflicts_with = "problem")]
    all: bool,

    /// Run again when the solver, a library that it uses or its test data changes
    #[arg(long)]
    watch: bool,

    /// `js` runs the script that `bundle --lang js` makes, under Node
    #[arg(long, value_enum, default_value = "rust", ignore_case = true)]
    lang: Language,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

/// What the command line asks to test.
struct Plan<'a> {
    problems: Vec<Problem>,
    /// Empty where all cases are meant.
    cases: Vec<&'a Path>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let plan = args.plan(workspace)?;
    if args.watch {
        let choose = |workspace: &Workspace| Ok(args.plan(workspace)?.problems);
        let job = |workspace: &Workspace| test_each(workspace, &args.plan(workspace)?, args);
        watch::forever(workspace, &plan.problems, choose, job)
    }
    test_each(workspace, &plan, args)
}

impl Args {
    fn plan(&self, workspace: &Workspace) -> Result<Plan<'_>> {
        let mut plan = if self.all {
            Plan { problems: workspace.problems()?, cases: Vec::new() }
        } else {
            let cases = self.cases.iter().map(PathBuf::as_path);
            let Chosen { problem, inputs } =
                choice::problem_and_inputs(workspace, self.problem.as_deref(), cases)?;
            Plan { problems: vec![problem], cases: inputs }
        };
        ensure!(
            !plan.problems.is_empty(),
            "the workspace has no problem; `cargo xtask new` starts one"
        );
        self.features.apply_to_each(&mut plan.problems)?;
        Ok(plan)
    }
}

fn test_each(workspace: &Workspace, plan: &Plan, args: &Args) -> Result<()> {
    let Plan { problems, cases } = plan;
    if let [problem] = &problems[..] {
        return test(workspace, problem, cases, args);
    }
    let mut failures = Failures::default();
    for problem in problems {
        failures.record(problem, test(workspace, problem, cases, args));
        say("");
    }
    let all = counted(problems.len(), "problem");
    failures.ensure_none(&all)?;
    say(style(format!("{all} passed")).green().bold());
    Ok(())
}

fn test(workspace: &Workspace, problem: &Problem, named: &[&Path], args: &Args) -> Result<()> {
    let name = &problem.name;
    let facts = args.options.applied_to(&problem.facts);
    let judging = Judging::of(workspace, problem, &facts)?;
    judging.ensure_interactor().with_context(|| format!("cannot test `{name}`"))?;
    let cases = match named {
        [] => judging.cases(workspace, problem)?,
        _ => {
            let find = |given: &&Path| {
                let case = Case::meant_by(workspace, &problem.testdata, given)?;
                judging.ensure_judgeable(&case).map(|()| case)
            };
            named.iter().map(find).collect::<Result<_>>()?
        }
    };
    if cases.is_empty() {
        let folder = workspace.display(&problem.testdata.folder);
        bail!("`{name}` has no cases in {folder}; add one with `cargo xtask case {name}`");
    }
    let limits = Limits::of(&facts);
    let program = Program::build(workspace, problem, args.lang, &limits)?;

    say(style(name).bold());
    let labels: Vec<_> = cases.iter().map(|case| printable(case.name.as_bytes(), 80)).collect();
    let width = labels.iter().map(|label| ui::width_of(label)).max().unwrap_or(0);
    let mut failures = 0;
    // A second build takes time, so it waits for the first wrong answer.
    let checked =
        LazyCell::new(|| Build::solver(workspace, problem).checked().program_quietly(&limits));
    for (case, label) in cases.iter().zip(&labels) {
        let spinner = ui::spinner(label.clone());
        let outcome = judging.check(case, program.command(), program.limits())?;
        drop(spinner);
        let label = ui::pad_right(label, width);
        say(format_args!("  {:<3}  {label}  {}", outcome.verdict.coloured(), outcome.usage()));
        if !outcome.is_accepted() {
            failures += 1;
            say_indented(7, program.with_source_lines(&outcome));
        }
        // This is only a hint, so a build or a run that fails changes nothing.
        if outcome.objection().is_some()
            && !outcome.has_panicked()
            && let Ok(Some(program)) = &*checked
            && let Ok(Some(panic)) =
                Panic::locate(workspace, &judging, program, Text::File(&case.input), &limits)
        {
            say_indented(
                7,
                style(format!("with overflow checks and debug assertions, it {panic}")).yellow(),
            );
        }
    }
    let all = counted(cases.len(), "case");
    ensure!(failures == 0, "`{name}` failed {failures} of {all}");
    say(style(format!("{all} passed")).green());
    Ok(())
}
