//! `cargo xtask test`: each case of a problem, with its verdict, time and memory.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::choice::{self, Chosen};
use super::failures::Failures;
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::judges::Language;
use crate::runner::{Build, Case, Explainer, Judging, Limits};
use crate::submission::{Solver, SolverOptions};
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
struct Selection<'a> {
    problems: Vec<Problem>,
    /// Empty where all cases are meant.
    cases: Vec<&'a Path>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let selection = args.selection(workspace)?;
    if args.watch {
        let choose = |workspace: &Workspace| Ok(args.selection(workspace)?.problems);
        let job = |workspace: &Workspace| test_each(workspace, &args.selection(workspace)?, args);
        watch::forever(workspace, &selection.problems, choose, job)
    }
    test_each(workspace, &selection, args)
}

impl Args {
    fn selection(&self, workspace: &Workspace) -> Result<Selection<'_>> {
        let mut selection = if self.all {
            Selection { problems: workspace.problems()?, cases: Vec::new() }
        } else {
            let cases = self.cases.iter().map(PathBuf::as_path);
            let Chosen { problem, inputs } =
                choice::problem_and_inputs(workspace, self.problem.as_deref(), cases)?;
            Selection { problems: vec![problem], cases: inputs }
        };
        ensure!(
            !selection.problems.is_empty(),
            "the workspace has no problem; `cargo xtask new` starts one"
        );
        self.features.apply_to_each(&mut selection.problems)?;
        Ok(selection)
    }
}

fn test_each(workspace: &Workspace, selection: &Selection, args: &Args) -> Result<()> {
    let Selection { problems, cases } = selection;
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
    let solver = Solver::build(workspace, problem, SolverOptions::plain(args.lang), &limits)?;
    let explainer = Explainer::new(Build::solver(workspace, problem), &judging, &limits);

    say(style(name).bold());
    let labels: Vec<_> = cases.iter().map(|case| printable(case.name.as_bytes(), 80)).collect();
    let width = labels.iter().map(|label| ui::width_of(label)).max().unwrap_or(0);
    let mut failures = 0;
    for (case, label) in cases.iter().zip(&labels) {
        let spinner = ui::spinner(label.clone());
        let outcome = judging.check(case, solver.command(), solver.limits())?;
        drop(spinner);
        let label = ui::pad_right(label, width);
        say(format_args!("  {:<3}  {label}  {}", outcome.verdict.coloured(), outcome.usage()));
        if !outcome.is_accepted() {
            failures += 1;
            say_indented(7, solver.with_source_lines(&outcome));
            for line in explainer.explain(case, &outcome) {
                say_indented(7, style(line).yellow());
            }
        }
    }
    let all = counted(cases.len(), "case");
    ensure!(failures == 0, "`{name}` failed {failures} of {all}");
    say(style(format!("{all} passed")).green());
    Ok(())
}
