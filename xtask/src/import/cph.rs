//! The files of the editor extension cph: `.cph/.SOURCE_HASH.prob` beside a source.

use std::path::Path;

use anyhow::Result;
use serde::Deserialize;

use crate::judges::Judges;
use crate::languages::PYTHON;
use crate::samples::{CompanionProblem, CompanionTest};
use crate::workspace::{Facts, ForeignCase, HelperChoice, Problem, Suite, display_from};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct CphFile {
    #[serde(flatten)]
    problem: CompanionProblem,
    /// Whether it was made by hand, in which case cph makes up its name, address and limits.
    local: Option<bool>,
    custom_checker_path: Option<String>,
}

pub fn read(text: &str, problem: &Problem, judges: &Judges) -> Result<Suite> {
    let file: CphFile = serde_json::from_str(text)?;
    let (mut facts, caveats) = file.problem.facts(judges);
    if file.local == Some(true) {
        facts = Facts { interactive: facts.interactive, ..Facts::default() };
    }
    if let Some(script) = file.custom_checker_path.filter(|script| !script.trim().is_empty()) {
        let package = problem.package.manifest_path.with_file_name("");
        let script = display_from(package.as_ref(), Path::new(&script));
        facts.checker = HelperChoice::Command(
            [PYTHON, &script, "{input}", "{output}"].map(String::from).into(),
        );
    }
    // cph stores an empty text for a field that was never filled in.
    let is_case =
        |test: &CompanionTest| !facts.interactive && (test.input.len() + test.output.len() > 0);
    let tests = file.problem.tests.into_iter().filter(is_case);
    let cases = tests
        .map(|it| ForeignCase::of_texts(it.input, Some(it.output).filter(|it| !it.is_empty())));
    Ok(Suite { cases: cases.collect(), facts, caveats })
}

/// The source beside the file's folder. The hash is of a path that may have changed since.
pub fn owner(file: &Path) -> Option<String> {
    let (source, _hash) = file.file_stem()?.to_str()?.strip_prefix('.')?.rsplit_once('_')?;
    let file = std::path::absolute(file).ok()?;
    Some(file.parent()?.with_file_name(source).to_str()?.into())
}
