//! `cargo xtask run`: one run of a solver, with all that it prints.

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::choice::{self, Chosen};
use super::features::FeatureOptions;
use super::options::RunOptions;
use crate::runner::{
    Build, Case, Expected, Judged, Judging, Limits, Outcome, Start, Text, Trial, find_cases, text,
};
use crate::ui::{self, status};
use crate::workspace::{Problem, Workspace};

#[derive(clap::Args)]
pub struct Args {
    /// The problem, or its source file [default: the one in whose folder you are]
    problem: Option<String>,

    /// The name of a case, a file, or `-` [default: standard input; if that is empty, the first case]
    input: Option<PathBuf>,

    #[command(flatten)]
    options: RunOptions,

    #[command(flatten)]
    features: FeatureOptions,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    let Chosen { problem, inputs } =
        choice::problem_and_inputs(workspace, args.problem.as_deref(), args.input.as_deref())?;
    ensure!(inputs.len() <= 1, "`run` takes one input; `test` takes several");
    let problem = args.features.applied_to(problem)?;
    let named = inputs.first().filter(|&&given| given != Path::new("-"));
    let mut case =
        named.map(|given| Case::meant_by(workspace, &problem.testdata, given)).transpose()?;
    let facts = args.options.applied_to(&problem.facts);
    let (limits, judging) = (Limits::of(&facts), Judging::of(workspace, &problem, &facts)?);
    let program = Build::solver(workspace, &problem).program(&limits)?;
    if judging.lacks_interactor() && case.is_none() {
        return talk_with_the_user(&problem, &program);
    }

    let piped = if case.is_none() { read_stdin()? } else { Vec::new() };
    if inputs.is_empty() && piped.is_empty() {
        case = find_cases(&problem.testdata)?.into_iter().next();
        case.iter()
            .for_each(|case| ui::note(format!("running {}", workspace.display(&case.input))));
    }
    let input = case.as_ref().map_or(Text::Bytes(&piped), |case| Text::File(&case.input));
    // An interactor may need the answer to play its part.
    let expected = case
        .as_ref()
        .filter(|_| judging.is_interactive())
        .map_or(Expected::Anything, Case::expected);
    let limits = &Limits { stderr: limits.output, ..limits };
    let command = Command::new(&program);
    let Judged { mut run, outcome } =
        judging.judge(Trial { command, input, expected, limits, start: Start::Measured })?;

    // A backtrace would count against the limits, so it comes from a second run.
    if let Some(style) =
        env::var_os("RUST_BACKTRACE").filter(|it| it != "0" && outcome.has_panicked())
    {
        let mut command = Command::new(&program);
        command.env("RUST_BACKTRACE", style);
        let limits = &limits.with_room_for_a_backtrace();
        run =
            judging.judge(Trial { command, input, expected, limits, start: Start::Measured })?.run;
    }

    ui::print_bytes(&run.stdout)?;
    ui::relay(&run.stderr);
    let on_screen =
        [&run.stdout, &run.stderr].into_iter().filter_map(|stream| stream.last()).next_back();
    let line_break = if on_screen.is_some_and(|&byte| byte != b'\n') { "\n" } else { "" };
    status(format_args!("{line_break}{}", outcome.usage().trim_start()));
    // Both streams have been shown whole, so their ends are not repeated.
    let outcome = Outcome { stdout: Vec::new(), stderr: Vec::new(), ..outcome };
    ensure!(outcome.is_accepted(), "`{}` ({}): {outcome}", problem.name, outcome.verdict);
    Ok(())
}

fn read_stdin() -> Result<Vec<u8>> {
    if io::stdin().is_terminal() {
        status(format_args!(
            "Paste the input, then press {} on a line of its own:",
            ui::END_OF_INPUT
        ));
    }
    text::read_stdin()
}

/// With no interactor, whoever is at the terminal plays the judge, and so no limit applies.
fn talk_with_the_user(problem: &Problem, program: &Path) -> Result<()> {
    ui::note("the problem is interactive and has no interactor, so type the judge's lines");
    let status = Command::new(program).status().context("cannot run the solver")?;
    ensure!(status.success(), "`{}` ended with {status}", problem.name);
    Ok(())
}
