//! `cargo xtask test`: each case of a problem, with its verdict, time and memory.

mod watch;

use std::cell::LazyCell;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::failures::Failures;
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::runner::{Build, Judging, Limits, MB, Outcome, Panic, Text};
use crate::ui::{self, counted, printable, say, say_indented, style};
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem to test
    #[arg(required_unless_present = "all")]
    problem: Option<String>,

    /// Test every problem
    #[arg(long, conflicts_with = "problem")]
    all: bool,

    /// Run again when the solver, a library that it uses or its test data changes
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let problems = args.problems(workspace)?;
    if args.watch {
        watch::forever(workspace, &problems, args)
    }
    test_each(workspace, &problems, &args.options)
}

impl Args {
    fn problems(&self, workspace: &Workspace) -> Result<Vec<Problem>> {
        let mut problems = match &self.problem {
            Some(name) => vec![workspace.problem(name)?],
            None => workspace.problems()?,
        };
        ensure!(!problems.is_empty(), "the workspace has no problem; `cargo xtask new` starts one");
        self.features.apply_to_each(&mut problems)?;
        Ok(problems)
    }
}

fn test_each(workspace: &Workspace, problems: &[Problem], options: &RunOptions) -> Result<()> {
    if let [problem] = problems {
        return test(workspace, problem, options);
    }
    let mut failures = Failures::default();
    for problem in problems {
        failures.record(problem, test(workspace, problem, options));
        say("");
    }
    let all = counted(problems.len(), "problem");
    failures.ensure_none(&all)?;
    say(style(format!("{all} passed")).green().bold());
    Ok(())
}

fn test(workspace: &Workspace, problem: &Problem, options: &RunOptions) -> Result<()> {
    let name = &problem.name;
    let facts = options.applied_to(&problem.facts);
    let judging = Judging::of(workspace, problem, &facts)?;
    let cases = judging.cases(workspace, problem)?;
    if cases.is_empty() {
        let folder = workspace.display(&problem.testdata.folder);
        bail!("`{name}` has no cases in {folder}; add one with `cargo xtask case {name}`");
    }
    let limits = Limits::of(&facts);
    let program = Build::solver(workspace, problem).program(&limits)?;

    say(style(name).bold());
    let labels: Vec<_> = cases.iter().map(|case| printable(case.name.as_bytes(), 80)).collect();
    let width = labels.iter().map(|label| ui::width_of(label)).max().unwrap_or(0);
    let mut failures = 0;
    // A second build takes time, so it waits for the first wrong answer.
    let checked =
        LazyCell::new(|| Build::solver(workspace, problem).checked().program_quietly(&limits));
    for (case, label) in cases.iter().zip(&labels) {
        let spinner = ui::spinner(label.clone());
        let outcome = judging.check(case, Command::new(&program), &limits)?;
        drop(spinner);
        let label = ui::pad_right(label, width);
        say(format_args!("  {:<3}  {label}  {}", outcome.verdict.coloured(), usage(&outcome)));
        if !outcome.is_accepted() {
            failures += 1;
            say_indented(7, &outcome);
        }
        // This is only a hint, so a build or a run that fails changes nothing.
        if outcome.objection().is_some()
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

/// Time and peak memory, each beside its limit.
fn usage(outcome: &Outcome) -> String {
    let megabytes =
        outcome.peak_memory.map_or("?".into(), |bytes| format!("{:.1}", bytes as f64 / MB as f64));
    let limit = |text: String| style(format!("/ {text}")).dim();
    format!(
        "{:>5} ms {}  {megabytes:>6} MB {}",
        outcome.time.as_millis(),
        limit(format!("{} s", outcome.limits.time.as_secs_f64())),
        limit(format!("{} MB", outcome.limits.memory.unwrap_or_default() / MB)),
    )
}
