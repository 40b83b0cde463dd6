//! Gives each case of a problem its verdict, and reports them as they come.

mod preview;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::judges::Language;
use crate::runner::{Build, Case, Explainer, Judging, Limits};
use crate::submission::{Solver, SolverOptions};
use crate::ui::{self, counted, printable, say, say_indented, style};
use crate::workspace::{Problem, Workspace};

/// What the user has asked of a run.
#[derive(Clone, Copy)]
pub struct TestOptions<'a> {
    /// The names or files of the cases to run. It is empty where all are meant.
    pub cases: &'a [&'a Path],
    pub language: Language,
    /// Whether an unoptimised build gives a first look while the judge's is not built yet.
    pub has_preview: bool,
}

/// Fails unless every case is accepted.
pub fn run(workspace: &Workspace, problem: &Problem, options: TestOptions) -> Result<()> {
    let name = &problem.name;
    let judging = &Judging::of(workspace, problem, &problem.facts)?;
    judging.ensure_interactor().with_context(|| format!("cannot test `{name}`"))?;
    let cases = chosen_cases(workspace, problem, judging, options.cases)?;
    let limits = &Limits::of(&problem.facts);

    if options.has_preview
        && options.language == Language::Rust
        && let Some(solver) = Solver::unoptimised(workspace, problem, limits)?
    {
        preview::show(&solver, judging, &cases);
    }
    let solver = Solver::build(workspace, problem, SolverOptions::plain(options.language), limits)?;
    let explainer = Explainer::new(Build::solver(workspace, problem), judging, limits);

    say(style(name).bold());
    let failures = judge_each(&solver, judging, &explainer, &cases)?;
    let all = counted(cases.len(), "case");
    ensure!(failures == 0, "`{name}` failed {failures} of {all}");
    say(style(format!("{all} passed")).green());
    Ok(())
}

fn chosen_cases(
    workspace: &Workspace,
    problem: &Problem,
    judging: &Judging,
    named: &[&Path],
) -> Result<Vec<Case>> {
    let find = |given: &&Path| {
        let case = Case::meant_by(workspace, &problem.testdata, given)?;
        judging.ensure_judgeable(&case).map(|()| case)
    };
    let cases = match named {
        [] => judging.cases(workspace, problem)?,
        _ => named.iter().map(find).collect::<Result<_>>()?,
    };
    if cases.is_empty() {
        let (name, folder) = (&problem.name, workspace.display(&problem.testdata.folder));
        bail!("`{name}` has no cases in {folder}; add one with `cargo xtask case {name}`");
    }
    Ok(cases)
}

/// Prints a line for each case, and returns how many have failed.
fn judge_each(
    solver: &Solver,
    judging: &Judging,
    explainer: &Explainer,
    cases: &[Case],
) -> Result<usize> {
    let width = cases.iter().map(|case| ui::width_of(&label_of(case))).max().unwrap_or(0);
    let mut failures = 0;
    for case in cases {
        let spinner = ui::spinner(label_of(case));
        let outcome = judging.check(case, solver.command(), solver.limits())?;
        drop(spinner);
        let label = ui::pad_right(&label_of(case), width).to_string();
        say(format_args!("  {:<3}  {label}  {}", outcome.verdict.coloured(), outcome.usage()));
        if !outcome.is_accepted() {
            failures += 1;
            say_indented(7, solver.with_source_lines(&outcome));
            for line in explainer.explain(case, &outcome) {
                say_indented(7, style(line).yellow());
            }
        }
    }
    Ok(failures)
}

fn label_of(case: &Case) -> String {
    printable(case.name.as_bytes(), 80)
}
