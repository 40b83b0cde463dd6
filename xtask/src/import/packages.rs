//! The folder of one problem: an archive's, a Kattis or Polygon package, or just its cases.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::helpers::HelperSource;
use super::{kattis, polygon};
use crate::runner::find_cases;
use crate::workspace::{
    ArchiveLayout, ArchivedProblem, Content, Facts, ForeignCase, Problem, Suite, Testdata,
    Workspace,
};

/// Whether `folder` says by a file of its own which layout it has.
pub fn is_package(folder: &Path) -> bool {
    ["problem.yaml", "problem.xml", "metadata.yaml", "info.toml"]
        .iter()
        .any(|it| folder.join(it).is_file())
}

/// Reads `folder`. Its checker and interactor are copied to `problem`, so that it can be deleted.
pub fn read(workspace: &Workspace, folder: &Path, problem: &Problem) -> Result<Suite> {
    let install = |helper: &HelperSource| helper.install(workspace, problem);
    if folder.join("problem.yaml").is_file()
        || ["data/sample", "data/secret"].iter().any(|it| folder.join(it).is_dir())
    {
        return kattis::read(folder, cases_in(&folder.join("data"))?, install);
    } else if let Some(archived) =
        ArchivedProblem::at(folder)?.filter(|it| is_package(folder) || !it.solutions().is_empty())
    {
        let mut cases = archived.fixed_cases();
        ensure!(
            !cases.is_empty() || archived.layout != ArchiveLayout::LibraryChecker,
            "it has no cases yet; run `python3 generate.py -p {}` in its archive",
            archived.id()
        );
        cases.retain(|case| case.answer.is_some());
        let mut suite = of_archived(workspace, &archived, cases, problem)?;
        suite.caveats.push(
            "only the fixed cases with an answer are taken; `archives` and `test --full` give all"
                .into(),
        );
        return Ok(suite);
    }

    let tests = Some(folder.join("tests")).filter(|tests| tests.is_dir());
    polygon::read(folder, cases_in(tests.as_deref().unwrap_or(folder))?, install)
}

/// The `cases` of an archive's problem, with its facts and a copy of its checker.
pub fn of_archived(
    workspace: &Workspace,
    archived: &ArchivedProblem,
    cases: Vec<ForeignCase>,
    problem: &Problem,
) -> Result<Suite> {
    let mut suite = Suite { facts: archived.facts.clone(), cases, caveats: Vec::new() };
    if let Some(checker) = archived.checker() {
        suite.facts.checker = HelperSource::testlib(checker).install(workspace, problem)?;
    } else if archived.lacks_checker() {
        let caveat = "several outputs are right, and the archive has no checker; set `checker` or `tolerance`";
        suite.caveats.push(caveat.into());
    }
    Ok(suite)
}

fn cases_in(folder: &Path) -> Result<Vec<ForeignCase>> {
    let cases = find_cases(&Testdata::only(folder.into()))?.into_iter().map(|case| ForeignCase {
        name: Some(case.name.replace(['/', '.'], "-")),
        answer: Some(case.answer).filter(|it: &PathBuf| it.is_file()).map(Content::File),
        input: Content::File(case.input),
        facts: Facts::default(),
    });
    Ok(cases.collect())
}
