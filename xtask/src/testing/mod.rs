//! Gives each case of a problem its verdict, and reports them as they come.

mod bests;
mod full;
mod jobs;
mod preview;
mod saved;
mod scoreboard;

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use self::full::FullReport;
pub use self::full::Unarchived;
use self::scoreboard::Scoreboard;
use crate::archive;
use crate::judges::Language;
use crate::runner::{Build, Case, Explainer, Judging, Limits, Outcome, find_cases};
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
    /// How many cases run at a time.
    pub jobs: usize,
    /// Whether all the cases of the problem's archive run too, if it has one.
    pub is_full: bool,
}

/// Fails unless every case is accepted.
pub fn run(workspace: &Workspace, problem: &Problem, options: TestOptions) -> Result<()> {
    let archived = problem.archived.as_ref().filter(|_| options.is_full);
    let full = archived.map(|it| archive::with_all_cases(workspace, problem, it)).transpose()?;
    let mut full_report = full.as_ref().map(FullReport::of);
    let problem = &full.map_or_else(|| with_samples(workspace, problem), |it| Ok(it.problem))?;
    let name = &problem.name;
    let judging = &Judging::of(workspace, problem, &problem.facts)?;
    judging.ensure_interactor().with_context(|| format!("cannot test `{name}`"))?;
    let cases = chosen_cases(workspace, problem, judging, options.cases)?;
    let limits = &Limits::of(&problem.facts);
    let mut scoreboard = Scoreboard::of(workspace, problem)?;

    // A score depends on how much the solver gets done in its time, so it has no preview.
    if options.has_preview
        && scoreboard.is_none()
        && options.language == Language::Rust
        && let Some(solver) = Solver::unoptimised(workspace, problem, limits)?
    {
        preview::show(&solver, judging, &cases);
    }
    let solver = Solver::build(workspace, problem, SolverOptions::plain(options.language), limits)?;
    let needs_checks =
        |case: &Case| options.language == Language::Rust && saved::needs_overflow_checks(case);
    let form = SolverOptions { is_checked: true, ..SolverOptions::plain(options.language) };
    let checked = cases
        .iter()
        .any(needs_checks)
        .then(|| Solver::build(workspace, problem, form, limits))
        .transpose()?;
    let solver_for =
        |case: &Case| checked.as_ref().filter(|_| needs_checks(case)).unwrap_or(&solver);
    let explainer = Explainer::new(Build::solver(workspace, problem), judging, limits);

    say(style(name).bold());
    if options.jobs > 1 {
        ui::note(format!("{} cases run at a time, so their times are less exact", options.jobs));
    }
    let width = cases.iter().map(|case| ui::width_of(&label_of(case))).max().unwrap_or(0);
    let judge = |case: &Case| {
        let _spinner = (options.jobs == 1).then(|| ui::spinner(label_of(case)));
        judging.check(case, solver_for(case).command(), solver.limits())
    };
    let (mut failures, mut set_aside) = (0, 0);
    let judged = jobs::in_order(&cases, options.jobs, judge, |case, outcome| {
        let label = ui::pad_right(&label_of(case), width).to_string();
        if !outcome.as_ref().is_ok_and(Outcome::is_accepted)
            && let Some(reason) = saved::excuse(workspace, problem, case)?
        {
            set_aside += 1;
            say(format_args!("  {:<3}  {label}  invented, and set aside: {reason}", "-"));
            return Ok(());
        }
        let outcome = outcome?;
        let score = scoreboard.as_mut().map(|board| board.add(case, outcome.score)).transpose()?;
        if let Some(doubt) = full_report.as_mut().and_then(|report| report.add(case, &outcome)) {
            set_aside += 1;
            say(format_args!("  {:<3}  {label}  {}  {doubt}", "-", outcome.usage()));
            return Ok(());
        }
        let (verdict, usage) = (outcome.verdict.coloured(), outcome.usage());
        say(format_args!("  {verdict:<3}  {label}  {usage}{}", score.unwrap_or_default()));
        if !outcome.is_accepted() {
            failures += 1;
            say_indented(7, solver_for(case).with_source_lines(&outcome));
            let hints = explainer.explain(case, &outcome).into_iter();
            hints
                .chain(saved::advice(workspace, case))
                .for_each(|it| say_indented(7, style(it).yellow()));
        }
        Ok(())
    });
    // The scores so far are worth keeping even if a checker has broken down.
    scoreboard.map(|board| board.finish(workspace, problem)).transpose()?;
    judged?;
    full_report.map(|report| report.finish(workspace, problem, cases.len())).transpose()?;
    ensure!(set_aside < cases.len(), "`{name}` has no case that its rules allow");
    let all = counted(cases.len() - set_aside, "case");
    ensure!(failures == 0, "`{name}` failed {failures} of {all}");
    say(style(format!("{all} passed")).green());
    Ok(())
}

/// A problem that has no case yet gets the samples that its archive can make.
fn with_samples(workspace: &Workspace, problem: &Problem) -> Result<Problem> {
    let mut problem = problem.clone();
    if let Some(archived) = &problem.archived
        && find_cases(&problem.testdata)?.is_empty()
        && !archived.lacks_checker()
    {
        problem.testdata.list(archive::samples(workspace, archived)?);
    }
    Ok(problem)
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
        let or_full =
            if problem.archived.is_some() { ", or run its archive's with --full" } else { "" };
        bail!("`{name}` has no cases in {folder}; add one with `cargo xtask case {name}`{or_full}");
    }
    Ok(cases)
}

fn label_of(case: &Case) -> String {
    printable(case.name.as_bytes(), 80)
}
