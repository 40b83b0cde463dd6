//! `cargo xtask case`: saves a pasted or piped sample.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::choice;
use crate::import::{self, ImportSource, Imported};
use crate::samples::{self, Saved, Sources, case_name};
use crate::ui::{complain, counted, printable, say, warn};
use crate::workspace::{Problem, Setting, Workspace};

#[derive(clap::Args)]
#[command(after_help = "At a terminal, it asks for the input and then for the answer.
From a pipe, it reads the input, a line `---` and the answer, less what the options give.
Where the judge calls a function, it also takes the table of examples, or the test log.")]
pub struct Args {
    /// The problem that gets the case [default: the one in whose folder you are]
    problem: Option<String>,

    /// Take the cases, limits and checker of a .yml, a .prob, a folder of those, or a problem's package
    #[arg(long, value_name = "PATH", conflicts_with_all = ["name", "input_file", "answer", "answer_file"])]
    import: Option<PathBuf>,

    /// The case's name [default: the next free sample-N]
    #[arg(long, value_parser = case_name)]
    name: Option<String>,

    /// Read the input from a file
    #[arg(long, value_name = "FILE")]
    input_file: Option<PathBuf>,

    /// The answer itself
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    answer: Option<String>,

    /// Read the answer from a file
    #[arg(long, value_name = "FILE", conflicts_with = "answer")]
    answer_file: Option<PathBuf>,
}

pub fn run(workspace: &Workspace, args: &Args) -> Result<()> {
    if let Some(path) = &args.import {
        return run_import(workspace, args.problem.as_deref(), path);
    }
    let problem = choice::problem(workspace, args.problem.as_deref())?;
    let testdata = &problem.testdata;
    // These are checked first, so that nobody pastes a sample in vain.
    testdata.folders()?;
    if let Some(name) = &args.name {
        samples::free_case(workspace, testdata, name)?;
    }
    let sources = Sources {
        input_file: args.input_file.as_deref(),
        answer_file: args.answer_file.as_deref(),
        answer: args.answer.as_deref(),
    };
    let examples = samples::read(workspace, &problem, &sources)?;
    for saved in samples::save(workspace, testdata, args.name.as_deref(), &examples.samples)? {
        say(match saved {
            Saved::New(case) => {
                let answer = if case.answer.is_file() { " and .out" } else { "" };
                format!("saved {}{answer}", workspace.display(&case.input))
            }
            Saved::Already(case) => {
                format!("this case is already in {}", workspace.display(&case.input))
            }
        });
    }
    if let Some(signature) = examples.suggestion {
        say(format_args!("these examples fit `{signature}`"));
    }
    Ok(())
}

fn run_import(workspace: &Workspace, name: Option<&str>, path: &Path) -> Result<()> {
    let named = name.map(|name| workspace.problem(name)).transpose()?;
    let sources = import::sources(workspace, path, named.as_ref())?;
    if let [source] = &sources[..] {
        return import_one(workspace, source);
    }
    // One bad file does not stop the rest of a folder.
    let errors = sources.iter().filter_map(|source| import_one(workspace, source).err());
    let failures = errors.inspect(complain).count();
    ensure!(
        failures == 0,
        "{failures} of {} could not be imported",
        counted(sources.len(), "file")
    );
    Ok(())
}

fn import_one(workspace: &Workspace, source: &ImportSource) -> Result<()> {
    let problem = source.problem.clone().map_or_else(|| choice::problem(workspace, None), Ok)?;
    report_import(workspace, &problem, source.import_into(workspace, &problem)?);
    Ok(())
}

pub(super) fn report_import(workspace: &Workspace, problem: &Problem, imported: Imported) {
    let Imported { saved, known, added, caveats } = imported;
    let (name, folder) = (&problem.name, workspace.display(&problem.testdata.folder));
    let known = if known > 0 { format!(" ({known} already there)") } else { String::new() };
    say(format_args!("{name}: saved {} in {folder}{known}", counted(saved, "case")));
    for Setting { key, value } in added {
        say(format_args!("  set {key} = {}", printable(value.to_string().as_bytes(), 400)));
    }
    caveats.iter().for_each(|caveat| warn(format!("`{name}`: {caveat}")));
}
