//! Problems whose judge calls a function: its signature, and the values that go in and come out.

pub mod leetcode;
mod manifest;
mod results;
mod source;
mod types;
mod value;

use std::fmt;

use anyhow::{Context, Result};

pub use results::Leeway;
pub use types::{NODE_VALUE, Type};
pub use value::Value;

use self::source::{Entry, LEETCODE_MACRO, MACRO, Source};
use crate::workspace::{Problem, Workspace};

#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub function: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
    pub origin: Origin,
    /// How the solution is called, if the problem has LeetCode's form.
    pub leetcode: Option<leetcode::Usage>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
}

/// Where a signature is stated.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// In the code that `main` calls through `run_solution!` or `leetcode_main!`. The result is the
    /// last line of the output, so that the function may print as it could on the judge.
    Function,
    /// In the manifest's `signature`. The solver parses and prints by itself.
    Manifest,
}

impl Signature {
    /// The function that the judge calls, unless the problem is one of standard input and output.
    pub fn of(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        if let Some(signature) = Self::in_code(workspace, problem)? {
            return Ok(Some(signature));
        }
        let manifest = workspace.display(problem.package.manifest_path.as_std_path());
        (problem.facts.signature.as_deref().map(manifest::signature).transpose())
            .with_context(|| format!("{manifest}: [package.metadata.problem]: `signature`"))
    }

    /// Like [`Self::of`], for a command that can do without it. A syntax error is left for rustc
    /// to explain, and a bad `signature` key for `bundle --lang js`, which needs it.
    pub fn if_readable(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let stated = || manifest::signature(problem.facts.signature.as_deref()?).ok();
        match Self::in_code(workspace, problem) {
            Err(error) if error.is::<source::SyntaxError>() => Ok(None),
            found => Ok(found?.or_else(stated)),
        }
    }

    /// The function that `main` calls through one of grid-utils' macros, if it does.
    fn in_code(workspace: &Workspace, problem: &Problem) -> Result<Option<Self>> {
        let main = problem.binary.src_path.as_std_path();
        let read = |(_, entry)| match entry {
            Entry::Function { function, file } => {
                source::of_function(workspace, main, &function, &file)
            }
            Entry::LeetCode { .. } => {
                let path = main.with_file_name(leetcode::SOLUTION_FILE);
                let solution = Source::read_leetcode(workspace, &path)?;
                leetcode::signature(&solution, problem.facts.url.as_deref())
            }
        };
        source::entry(workspace, main, &[MACRO, LEETCODE_MACRO])?.map(read).transpose()
    }

    /// The names of the parameters, with commas between them.
    pub fn names(&self) -> String {
        Vec::from_iter(self.parameters.iter().map(|parameter| parameter.name.as_str())).join(", ")
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let list = self.parameters.iter().map(|Parameter { name, ty }| format!("{name}: {ty}"));
        write!(
            f,
            "pub fn {}({}) -> {}",
            self.function,
            Vec::from_iter(list).join(", "),
            self.result
        )
    }
}
