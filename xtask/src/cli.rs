//! The command line: which commands exist, and how their results become exit codes.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::choice::NoProblemNamed;
use crate::commands::{self, bench, bundle, case, judges, list, new, stress, test, trace};
use crate::runner::stand_in;
use crate::ui::{self, complain};
use crate::workspace::Workspace;
use crate::{discovery, interrupt};

/// From a judge's problem to one proven file to paste.
#[derive(Parser)]
#[command(bin_name = "cargo xtask", version)]
#[command(after_help = "Exit code 0 means success, 1 a failure, 2 wrong usage.")]
struct Cli {
    /// The workspace's Cargo.toml [default: found from the current directory]
    #[arg(long, global = true, value_name = "PATH")]
    manifest_path: Option<PathBuf>,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a problem as one file, proven to compile and pass its cases
    Bundle(bundle::Args),
    /// Run a problem's cases and give each a verdict
    Test(test::Args),
    /// Run a solver once, and show all that it prints
    Run(commands::run::Args),
    /// Find the smallest input on which a solver fails, or time it on the largest
    Stress(stress::Args),
    /// Show the frames that a solver records, step by step
    Trace(trace::Args),
    /// Start a problem, by name or from the browser
    New(new::Args),
    /// Save a sample and its answer as a case, or import another tool's cases
    Case(case::Args),
    /// Show each problem with its judge, title and number of cases
    List(list::Args),
    /// Show what each judge accepts
    Judges(judges::Args),
    /// Measure the solvers and the bundler beside their peers
    Bench(bench::Args),
    /// Print a script that completes the commands and options of an installed `xtask`
    Completions { shell: clap_complete::Shell },
    /// Play the solver for a testing tool, which gets this command in place of `{solver}`
    #[command(name = stand_in::SUBCOMMAND, hide = true)]
    StandIn { folder: PathBuf },
}

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let guard = interrupt::guard();
    let result = dispatch(cli, matches.subcommand().expect("a command is required").1);
    // An error that an interrupt caused is not reported, since xtask ends here.
    drop(guard);
    match result {
        Ok(code) => code,
        Err(error) => {
            complain(&error);
            if error.is::<NoProblemNamed>() { ExitCode::from(2) } else { ExitCode::FAILURE }
        }
    }
}

/// `given` holds the command's arguments. All commands call those alike that choose the workspace.
fn dispatch(cli: Cli, given: &ArgMatches) -> Result<ExitCode> {
    let manifest = cli.manifest_path.as_deref();
    let problem = given.try_get_one::<String>("problem").ok().flatten().map(String::as_str);
    let workspace = || discovery::workspace_for(manifest, problem);
    let has_flag = |name| matches!(given.try_get_one(name), Ok(Some(true)));
    let in_each = |run: &dyn Fn(&Workspace) -> Result<()>| {
        if has_flag("all") && !has_flag("watch") {
            in_all(manifest, run)
        } else {
            run(&workspace()?)
        }
    };
    let result = match cli.command {
        Command::StandIn { folder } => return stand_in::run(&folder).map(ExitCode::from),
        Command::Bundle(args) => in_each(&|workspace| bundle::run(workspace, &args)),
        Command::Test(args) => in_each(&|workspace| test::run(workspace, &args)),
        Command::Run(args) => commands::run::run(&workspace()?, &args),
        Command::Stress(args) => stress::run(&workspace()?, &args),
        Command::Trace(args) => trace::run(&workspace()?, &args),
        Command::New(args) => new::run(&workspace()?, &args),
        Command::Case(args) => case::run(&workspace()?, &args),
        Command::List(args) => list::run(discovery::all_workspaces(manifest)?, &args),
        Command::Judges(args) => judges::run(Workspace::load_if_any(manifest)?.as_ref(), &args),
        Command::Bench(args) => bench::run(&workspace()?, &args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "xtask", &mut script);
            ui::print_bytes(&script)
        }
    };
    result.map(|()| ExitCode::SUCCESS)
}

/// In a repository without a root manifest, every package is a workspace by itself.
fn in_all(manifest: Option<&Path>, run: &dyn Fn(&Workspace) -> Result<()>) -> Result<()> {
    let mut workspaces = discovery::all_workspaces(manifest)?;
    let total = workspaces.len();
    if total == 1 {
        return run(&workspaces.remove(0)?);
    }
    let has_no_problem = |it: &Workspace| it.problems().is_ok_and(|problems| problems.is_empty());
    workspaces.retain(|workspace| !workspace.as_ref().is_ok_and(has_no_problem));
    let results = workspaces.into_iter().map(|workspace| run(&workspace?));
    let failures = results.filter_map(Result::err).inspect(complain).count();
    ensure!(failures == 0, "{failures} of {total} packages failed");
    Ok(())
}
