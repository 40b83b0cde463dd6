//! The cases that an archive has or can make for a problem: a few samples, or all of them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::maker::Maker;
use super::{built, generate};
use crate::programs::Calling;
use crate::toolchain::executable;
use crate::workspace::{
    ArchiveLayout, ArchivedProblem, Content, ForeignCase, HelperChoice, Problem, Workspace,
};

/// A problem with all the cases of its archive beside its own.
pub struct FullProblem {
    pub problem: Problem,
    /// Whether several outputs are right, and nothing can tell which.
    pub lacks_checker: bool,
}

/// The statement's samples. Many problems have none in the archive, and for those a few small fixed
/// inputs stand in, with the answers of a right solution.
pub fn samples(workspace: &Workspace, archived: &ArchivedProblem) -> Result<Vec<ForeignCase>> {
    const MOST_CASES: usize = 3;
    const MOST_BYTES: u64 = 2_000;
    generate(archived)?;
    let samples = archived.samples();
    if !samples.is_empty() || archived.lacks_checker() {
        return Ok(samples);
    }
    let size = |case: &ForeignCase| match &case.input {
        Content::Text(text) => text.len() as u64,
        Content::File(file) => file.metadata().map_or(u64::MAX, |it| it.len()),
    };
    let mut cases = archived.fixed_cases();
    cases.retain(|case| size(case) <= MOST_BYTES);
    cases.truncate(MOST_CASES);
    Maker::new(workspace, archived).add_answers(&mut cases)?;
    cases.retain(|case| case.answer.is_some());
    Ok(cases)
}

/// The archive's checker judges the cases, unless the problem has another of its own.
pub fn with_all_cases(
    workspace: &Workspace,
    problem: &Problem,
    archived: &ArchivedProblem,
) -> Result<FullProblem> {
    generate(archived)?;
    let mut problem = problem.clone();
    let mut lacks_checker = false;
    if !has_another_checker(&workspace.without_other_tools(&problem)?, archived) {
        let checker = working_checker(workspace, archived);
        let needs_one = archived.lacks_checker() || archived.checker().is_some();
        lacks_checker = needs_one && checker.is_none() && problem.facts.tolerance.is_none();
        let command = |file: PathBuf| HelperChoice::Command(vec![file.display().to_string()]);
        problem.facts.checker = checker.map_or(HelperChoice::None, command);
    }

    let (maker, mut cases) = (Maker::new(workspace, archived), archived.fixed_cases());
    cases.extend(maker.generated_cases()?);
    let folder = archived.folder.display();
    ensure!(!cases.is_empty(), "{folder} has no case, and nothing that makes one");
    maker.add_answers(&mut cases)?;
    problem.testdata.list(cases);
    Ok(FullProblem { problem, lacks_checker })
}

/// Whether `problem` names a checker that is more than the copy which `new` has made.
fn has_another_checker(problem: &Problem, archived: &ArchivedProblem) -> bool {
    let read = |file: &Path| fs::read(file).ok();
    let own = match problem.facts.checker.words() {
        [file] => read(problem.package.manifest_path.with_file_name("").join(file).as_ref()),
        _ => None,
    };
    problem.has_own_checker()
        && (own.is_none() || own != archived.checker().and_then(|it| read(&it)))
}

/// The program that Library Checker's script has built, or else the source of one that builds.
fn working_checker(workspace: &Workspace, archived: &ArchivedProblem) -> Option<PathBuf> {
    let program = archived.folder.join(executable("checker"));
    if archived.layout == ArchiveLayout::LibraryChecker && program.is_file() {
        return Some(program);
    }
    archived.checker().filter(|source| built(workspace, source, Calling::Arguments).is_some())
}
