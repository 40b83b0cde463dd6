//! Which problem a command is about: the one named, or the one in whose folder it was started.

use std::fmt;
use std::path::Path;

use anyhow::Result;

use crate::runner::Case;
use crate::workspace::{Problem, SeveralBinaries, Workspace};

/// The name was left out where nothing stands in for it, which is wrong usage.
#[derive(Debug)]
pub struct NoProblemNamed(String);

impl fmt::Display for NoProblemNamed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "<PROBLEM> is missing, and {}", self.0)
    }
}

impl std::error::Error for NoProblemNamed {}

pub fn problem(workspace: &Workspace, name: Option<&str>) -> Result<Problem> {
    if let Some(name) = name {
        return workspace.problem(name);
    }
    let reason = match workspace.problem_at(Path::new(".")) {
        Ok(Some(problem)) => return Ok(problem),
        Ok(None) => "this folder is no problem's".into(),
        Err(error) if error.is::<SeveralBinaries>() => error.to_string(),
        Err(error) => return Err(error),
    };
    Err(NoProblemNamed(reason).into())
}

/// A problem, and the cases or files that follow it on the command line.
pub struct Chosen<'a> {
    pub problem: Problem,
    pub inputs: Vec<&'a Path>,
}

/// Where the name can be left out, the `first` word may be a case already.
pub fn problem_and_inputs<'a>(
    workspace: &Workspace,
    first: Option<&'a str>,
    rest: impl IntoIterator<Item = &'a Path>,
) -> Result<Chosen<'a>> {
    let mut inputs = Vec::from_iter(rest);
    let problem = problem(workspace, first).or_else(|error| {
        let (Some(first), Ok(here)) = (first.map(Path::new), problem(workspace, None)) else {
            return Err(error);
        };
        let is_source = first.extension().is_some_and(|it| it.eq_ignore_ascii_case("rs"));
        let is_case = || Case::meant_by(workspace, &here.testdata, first).is_ok();
        if is_source || first != Path::new("-") && !is_case() {
            return Err(error);
        }
        inputs.insert(0, first);
        Ok(here)
    })?;
    Ok(Chosen { problem, inputs })
}
