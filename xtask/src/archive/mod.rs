//! Runs the programs of a problem archive that the user has named: its solutions, generators and
//! validator. One that does not build is passed over with a warning, as it is no fault of the solver.

mod cases;
mod maker;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

pub use self::cases::{FullProblem, samples, with_all_cases};
use crate::languages::{Language, PYTHON};
use crate::programs::{Calling, External};
use crate::runner::{Input, Limits, Outcome, execute};
use crate::ui;
use crate::workspace::{ArchiveLayout, ArchivedProblem, Workspace};

/// Has Library Checker's own script make a problem's cases, its checker and the header of its
/// limits. The script does nothing where they are up to date.
pub fn generate(archived: &ArchivedProblem) -> Result<()> {
    const PATIENCE: Duration = Duration::from_secs(3600);
    let root = archived.folder.ancestors().nth(2);
    let Some(root) = root.filter(|_| archived.layout == ArchiveLayout::LibraryChecker) else {
        return Ok(());
    };
    let (mut script, id) = (Command::new(PYTHON), archived.id());
    script.args(["generate.py", "-p", &id]).current_dir(root);
    // Its solutions recurse deeply.
    let limits = Limits { stack: Some(u64::MAX), ..Limits::time_only(PATIENCE) };
    let run = ui::with_spinner(format!("generating the cases of {id}"), || {
        execute(script, Input::Bytes(Vec::new()), &limits)
    });
    if let Some(outcome) =
        Outcome::of_failed(&run.context("Library Checker's script needs Python")?)
    {
        bail!("`generate.py -p {id}` in {} {outcome}", root.display());
    }
    Ok(())
}

/// The first of its right solutions that builds.
pub fn solution(workspace: &Workspace, archived: &ArchivedProblem) -> Option<External> {
    archived.solutions().iter().find_map(|source| built(workspace, source, Calling::StandardInput))
}

pub fn validator(workspace: &Workspace, archived: &ArchivedProblem) -> Option<External> {
    built(workspace, &archived.validator()?, Calling::StandardInput)
}

/// Each takes a seed as its only argument.
pub fn generators(workspace: &Workspace, archived: &ArchivedProblem) -> Vec<External> {
    archived
        .generators()
        .iter()
        .filter_map(|source| built(workspace, source, Calling::Arguments))
        .collect()
}

fn built(workspace: &Workspace, source: &Path, calling: Calling) -> Option<External> {
    let name = source.file_name().unwrap_or_default().to_string_lossy();
    let program = match Language::of(source) {
        Some(_) => External::given(workspace, &name, &source.with_file_name(""), calling),
        None => Err(anyhow!("xtask cannot build its language")),
    };
    program
        .map_err(|error| ui::warn(format_args!("the archive's {name} is passed over: {error:#}")))
        .ok()
}
