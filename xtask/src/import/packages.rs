//! The folder of one problem: an archive's, a Kattis or Polygon package, or just its cases.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::helpers::HelperSource;
use super::kattis;
use crate::judges::MB;
use crate::runner::find_cases;
use crate::samples::unescaped;
use crate::workspace::{
    ArchiveLayout, ArchivedProblem, Content, Facts, ForeignCase, Problem, Suite, Testdata,
    Workspace, is_plain_file_name, is_standard_stream,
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
    if folder.join("problem.yaml").is_file() || folder.join("data/sample").is_dir() {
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
    let mut suite =
        Suite { cases: cases_in(tests.as_deref().unwrap_or(folder))?, ..Suite::default() };
    let xml = fs::read_to_string(folder.join("problem.xml")).unwrap_or_default();
    suite.facts = polygon_facts(&xml)?;
    let source = |tag: &str, usual: &[&str]| {
        let stated = element(&xml, tag).and_then(|it| attribute(element(it, "source")?, "path"));
        let mut places = stated.into_iter().chain(usual.iter().map(|&it| it.into()));
        places
            .find_map(|place| Some(folder.join(place)).filter(|it| it.is_file()))
            .map(HelperSource::testlib)
    };
    if let Some(checker) = source("checker", &["check.cpp", "checker.cpp", "files/check.cpp"]) {
        suite.facts.checker = install(&checker)?;
    }
    if let Some(interactor) = source("interactor", &["interactor.cpp", "files/interactor.cpp"]) {
        suite.facts.interactor = install(&interactor)?;
    }
    Ok(suite)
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

/// The facts in Polygon's `problem.xml`. A program writes that file, always in the same form.
fn polygon_facts(xml: &str) -> Result<Facts> {
    let number = |tag: &str| {
        let text = element(xml, tag).map(|it| it.trim_start_matches('>').trim());
        text.map(|it| {
            it.parse::<u64>().with_context(|| format!("problem.xml: <{tag}> is no number"))
        })
        .transpose()
    };
    let file = |name| {
        let file = attribute(element(xml, "judging")?, name)?;
        (is_plain_file_name(&file) && !is_standard_stream(&file)).then_some(file)
    };
    Ok(Facts {
        title: element(xml, "name").and_then(|it| attribute(it, "value")),
        time_limit: number("time-limit")?.filter(|&it| it > 0).map(Duration::from_millis),
        memory_limit_mb: number("memory-limit")?.map(|bytes| bytes / MB).filter(|&it| it > 0),
        input_file: file("input-file"),
        output_file: file("output-file"),
        ..Facts::default()
    })
}

/// What follows the name of the first element called `tag`, up to its end tag if it has one.
fn element<'a>(xml: &'a str, tag: &str) -> Option<&'a str> {
    let opening = format!("<{tag}");
    let mut rests = xml.match_indices(&opening).map(|(start, _)| &xml[start + opening.len()..]);
    rests.find(|rest| rest.starts_with([' ', '>', '\n', '\r']))?.split(&format!("</{tag}>")).next()
}

fn attribute(element: &str, name: &str) -> Option<String> {
    let value =
        element.split('>').next()?.split_once(&format!(" {name}=\""))?.1.split('"').next()?;
    Some(unescaped(value))
}
