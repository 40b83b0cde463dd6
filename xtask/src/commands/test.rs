//! `cargo xtask test`: each case of a problem, with its verdict, time and memory.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::choice::{self, Chosen};
use super::failures::Failures;
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::judges::Language;
use crate::testing::{self, TestOptions, Unarchived};
use crate::ui::{counted, say, style, warn_once};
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

    /// Also run all the cases that a problem archive has or can generate
    #[arg(long, conflicts_with = "watch")]
    full: bool,

    /// Run again when the solver, a library that it uses or its test data changes
    #[arg(long)]
    watch: bool,

    /// Run this many cases side by side, which makes their times less exact
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=64))]
    jobs: u8,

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
    let mut selection = args.selection(workspace)?;
    if args.watch {
        let choose = |workspace: &Workspace| Ok(args.selection(workspace)?.problems);
        let job = |workspace: &Workspace| test_each(workspace, &args.selection(workspace)?, args);
        watch::forever(workspace, &selection.problems, choose, job)
    }
    if !args.full {
        return test_each(workspace, &selection, args);
    }
    let unarchived = Unarchived::among(workspace, &mut selection.problems, args.all)?;
    let result = test_each(workspace, &selection, args);
    unarchived.report();
    result
}

impl Args {
    fn selection(&self, workspace: &Workspace) -> Result<Selection<'_>> {
        let mut selection = if self.all {
            let (ignored, problems): (Vec<_>, _) =
                workspace.problems()?.into_iter().partition(|it| it.facts.is_ignored);
            ignored
                .iter()
                .for_each(|it| warn_once(format!("`{}` is skipped: it is marked IGNORE", it.name)));
            Selection { problems, cases: Vec::new() }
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
        for problem in &mut selection.problems {
            problem.facts = self.options.applied_to(&problem.facts);
        }
        Ok(selection)
    }
}

fn test_each(workspace: &Workspace, selection: &Selection, args: &Args) -> Result<()> {
    let Selection { problems, cases } = selection;
    let options = TestOptions {
        cases,
        language: args.lang,
        has_preview: args.watch,
        jobs: args.jobs.into(),
        is_full: args.full,
    };
    if let [problem] = &problems[..] {
        return testing::run(workspace, problem, options);
    }
    let mut failures = Failures::default();
    for problem in problems {
        failures.record(problem, testing::run(workspace, problem, options));
        say("");
    }
    let all = counted(problems.len(), "problem");
    failures.ensure_none(&all)?;
    say(style(format!("{all} passed")).green().bold());
    Ok(())
}
