//! The files of the editor extension cph: `.cph/.SOURCE_HASH.prob` beside a source.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use super::suite::{ForeignCase, Suite};
use crate::workspace::{Facts, HelperChoice, Problem, display_from};

/// Its numbers are JavaScript's, so they may have a fraction.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    name: Option<String>,
    url: Option<String>,
    interactive: Option<bool>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    tests: Vec<Test>,
    /// Whether it was made by hand, in which case cph makes up its name, address and limits.
    local: Option<bool>,
    custom_checker_path: Option<String>,
}

#[derive(Deserialize)]
struct Test {
    input: String,
    output: String,
}

pub fn read(text: &str, problem: &Problem) -> Result<Suite> {
    let file: File = serde_json::from_str(text)?;
    let limit = |number: Option<f64>| number.filter(|n| (1.0..1e12).contains(n)).map(|n| n as u64);
    let mut facts = Facts { interactive: file.interactive == Some(true), ..Facts::default() };
    if file.local != Some(true) {
        facts.title = file.name;
        facts.url = file.url;
        facts.time_limit = limit(file.time_limit).map(Duration::from_millis);
        facts.memory_limit_mb = limit(file.memory_limit);
    }
    if let Some(script) = file.custom_checker_path.filter(|script| !script.trim().is_empty()) {
        let package = problem.package.manifest_path.with_file_name("");
        let script = display_from(package.as_ref(), Path::new(&script));
        let python = if cfg!(windows) { "python" } else { "python3" };
        facts.checker = HelperChoice::Command(
            [python, &script, "{input}", "{output}"].map(String::from).into(),
        );
    }
    if facts.interactive {
        let caveats = vec!["it is interactive, so its sample dialogues are no cases".into()];
        return Ok(Suite { facts, cases: Vec::new(), caveats });
    }
    // cph stores an empty text for a field that was never filled in.
    let tests =
        file.tests.into_iter().filter(|test| !test.input.is_empty() || !test.output.is_empty());
    let cases = tests.map(|Test { input, output }| ForeignCase {
        name: None,
        input: input.into(),
        answer: (!output.is_empty()).then(|| output.into()),
    });
    Ok(Suite { facts, cases: cases.collect(), caveats: Vec::new() })
}

/// The source beside the file's folder. The hash is of a path that may have changed since.
pub fn owner(file: &Path) -> Option<String> {
    let (source, _hash) = file.file_stem()?.to_str()?.strip_prefix('.')?.rsplit_once('_')?;
    let file = std::path::absolute(file).ok()?;
    Some(file.parent()?.with_file_name(source).to_str()?.into())
}
