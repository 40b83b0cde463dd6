//! The command line: which commands exist, and how their results become exit codes.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::choice::NoProblemNamed;
use crate::commands::{self, bench, bundle, case, judges, list, new, stress, test, trace};
use crate::interrupt;
use crate::runner::stand_in;
use crate::ui::{self, complain};
use crate::workspace::Workspace;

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
    let (cli, guard) = (Cli::parse(), interrupt::guard());
    let result = dispatch(cli);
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

fn dispatch(cli: Cli) -> Result<ExitCode> {
    let manifest = cli.manifest_path.as_deref();
    let workspace = || Workspace::load(manifest);
    let result = match cli.command {
        Command::StandIn { folder } => return stand_in::run(&folder).map(ExitCode::from),
        Command::Bundle(args) => bundle::run(&workspace()?, &args),
        Command::Test(args) => test::run(&workspace()?, &args),
        Command::Run(args) => commands::run::run(&workspace()?, &args),
        Command::Stress(args) => stress::run(&workspace()?, &args),
        Command::Trace(args) => trace::run(&workspace()?, &args),
        Command::New(args) => new::run(&workspace()?, &args),
        Command::Case(args) => case::run(&workspace()?, &args),
        Command::List(args) => list::run(&workspace()?, &args),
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
