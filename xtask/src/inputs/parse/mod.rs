//! The solver's own `parse` as a source of inputs.
//!
//! The solver is built with grid-utils' feature `invent`. Its scanner then asks xtask for each
//! value, and says what range and what rule `parse` has given for it.

mod dialogue;
mod gaps;
mod messages;
mod sites;
mod stated;
mod study;
mod survey;

use anyhow::Result;
use cargo_metadata::DependencyKind;

pub use self::dialogue::{Parser, ReadsRawText};
pub use self::stated::read_for;
pub use self::study::run as study;
use super::engine;
use super::schema::Schema;
use crate::judges::JudgeBuild;
use crate::runner::{Build, Input, Limits, execute_one_of_many};
use crate::workspace::{Problem, Workspace};

/// The name under which the problem's package depends on grid-utils, if it does.
pub fn library_of(problem: &Problem) -> Option<&str> {
    let mut libraries = problem.package.dependencies.iter();
    let library =
        libraries.find(|it| it.name == "grid-utils" && it.kind == DependencyKind::Normal)?;
    Some(library.rename.as_ref().unwrap_or(&library.name))
}

/// `None` unless the solver reads through an entry point of grid-utils.
pub fn build(workspace: &Workspace, problem: &Problem, limits: Limits) -> Result<Option<Parser>> {
    let Some(library) = library_of(problem) else { return Ok(None) };
    let mut inventing = problem.clone();
    inventing.facts.features.listed.insert(format!("{library}/invent"));
    let judge = JudgeBuild::of(workspace, problem)?;
    let program =
        Build::solver(workspace, &inventing).for_judge(&judge).program_for_many_runs(&limits)?;
    let parser = Parser::new(program, limits);
    let greeting = execute_one_of_many(parser.command(), Input::Bytes(Vec::new()), &limits)?.stdout;
    Ok(String::from_utf8_lossy(&greeting).contains("\0begin\n").then_some(parser))
}

/// Why `parse` or one of its rules refuses `input`, if it does. A crash is no refusal.
pub fn refusal(parser: &Parser, input: &str) -> Result<Option<String>> {
    // The first reading only finds the reads, so that the second can name them.
    let mut schema = Schema::default();
    match engine::read(parser, &schema, input) {
        Err(error) if error.is::<ReadsRawText>() => return Ok(None),
        first => drop(first?),
    }
    parser.sites.extend(&mut schema);
    Ok(engine::read(parser, &schema, input)?.err().filter(|reason| reason != engine::CRASH))
}
