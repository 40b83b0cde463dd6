//! Reads a test suite of cargo-compete, which is a YAML file of cases and how to judge them.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Deserializer};
use yaml_serde::with::singleton_map;

use crate::files::real_path;
use crate::workspace::{
    CompareBy, Content, Facts, ForeignCase, HelperChoice, Suite, Tolerance, limits,
};

#[derive(Deserialize)]
#[serde(expecting = "a test suite")]
struct SuiteFile {
    r#type: SuiteKind,
    timelimit: Option<String>,
    r#match: Option<AnyMatch>,
    cases: Option<Vec<SuiteCase>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
enum SuiteKind {
    Batch,
    Interactive,
    Unsubmittable,
}

#[derive(Deserialize)]
enum Match {
    Exact,
    Lines,
    SplitWhitespace,
    Float { relative_error: Option<f64>, absolute_error: Option<f64> },
    Checker { cmd: String },
}

/// A [`Match`] in either of YAML's spellings: `Float: {…}` or `!Float {…}`.
struct AnyMatch(Match);

impl<'de> Deserialize<'de> for AnyMatch {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let way = match yaml_serde::Value::deserialize(deserializer)? {
            tagged @ yaml_serde::Value::Tagged(_) => Match::deserialize(tagged),
            plain => singleton_map::deserialize(plain),
        };
        way.map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Deserialize)]
struct SuiteCase {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<String>,
    r#match: Option<AnyMatch>,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Extension {
    /// `in` and `out` are patterns below `path`, and files of one stem make a case.
    Text {
        path: String,
        r#in: String,
        out: String,
        timelimit: Option<String>,
        r#match: Option<AnyMatch>,
    },
    SystemTestCases,
}

/// Reads the `text` of the test suite at `path`.
pub fn read(text: &str, path: &Path) -> Result<Suite> {
    ensure!(!text.trim().is_empty(), "the file is empty");
    let file: SuiteFile = yaml_serde::from_str(text)?;
    let mut suite = Suite { facts: facts(file.timelimit, file.r#match)?, ..Suite::default() };
    match file.r#type {
        SuiteKind::Batch | SuiteKind::Unsubmittable => {}
        SuiteKind::Interactive => suite.facts.interactive = true,
    }
    for (entry, number) in file.cases.into_iter().flatten().zip(1..) {
        let SuiteCase { name, r#in, out, timelimit, r#match } = entry;
        let facts = facts(timelimit, r#match).with_context(|| format!("case {number}"))?;
        suite.cases.push(ForeignCase { name, facts, ..ForeignCase::of_texts(r#in, out) });
    }
    for extension in file.extend.into_iter().flatten() {
        let Extension::Text { path: folder, r#in, out, timelimit, r#match } = extension else {
            suite.caveats.push("system test cases are not downloaded".into());
            continue;
        };
        let (folder, facts) = (path.with_file_name("").join(folder), facts(timelimit, r#match)?);
        let mut answers = HashMap::<_, Vec<_>>::new();
        for answer in files_matching(&folder, &out)? {
            answers.entry(answer.file_stem().map(OsString::from)).or_default().push(answer);
        }
        for input in files_matching(&folder, &r#in)? {
            // Several folders may use one stem, so the answer is the one nearest to the input.
            let nearness =
                |it: &&PathBuf| it.iter().zip(&input).take_while(|(a, b)| a == b).count();
            let namesakes = answers.get(&input.file_stem().map(OsString::from));
            let answer = namesakes.into_iter().flatten().max_by_key(nearness);
            suite.cases.push(ForeignCase {
                name: input.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
                answer: answer.cloned().map(Content::File),
                input: Content::File(input),
                facts: facts.clone(),
            });
        }
    }
    Ok(suite)
}

/// The facts that a `timelimit` and a `match` stand for.
fn facts(timelimit: Option<String>, way: Option<AnyMatch>) -> Result<Facts> {
    let mut facts = Facts::default();
    if let Some(time) = timelimit {
        let limit = humantime::parse_duration(&time).ok().filter(|time| time.as_millis() > 0);
        let expected = || format!("`timelimit`: expected a time such as 2s, found {time:?}");
        facts.time_limit = Some(limit.with_context(expected)?);
    }
    let Some(AnyMatch(way)) = way else { return Ok(facts) };
    match way {
        Match::Exact => facts.compare = Some(CompareBy::Exact),
        Match::Lines => facts.compare = Some(CompareBy::Lines),
        Match::SplitWhitespace => facts.compare = Some(CompareBy::Tokens),
        Match::Float { relative_error, absolute_error } => {
            let bound = |error: Option<f64>, read: fn(&str) -> Result<f64, String>| {
                let error = error.unwrap_or(0.0).to_string();
                read(&error).map_err(|expected| anyhow!("`Float`: {expected}, found {error}"))
            };
            facts.compare = Some(CompareBy::Words);
            facts.tolerance = Some(Tolerance {
                absolute: bound(absolute_error, limits::absolute_error)?,
                relative: bound(relative_error, limits::relative_error)?,
            });
        }
        Match::Checker { cmd } => {
            // The command expects in variables the paths that a checker gets as arguments. Whatever
            // it says as it fails is a wrong answer, so that goes to standard output with code 1.
            let script = format!(
                "export INPUT=\"$1\" ACTUAL_OUTPUT=\"$2\" EXPECTED_OUTPUT=\"$3\"; (\n{cmd}\n) 2>&1 || exit 1"
            );
            facts.checker =
                HelperChoice::Command(["bash", "-c", &script, "checker"].map(String::from).into());
        }
    }
    Ok(facts)
}

/// The files below `folder` that a line of a `.gitignore` there would match.
fn files_matching(folder: &Path, pattern: &str) -> Result<Vec<PathBuf>> {
    let folder = glob::Pattern::escape(&real_path(folder).to_string_lossy());
    let depth = if pattern.contains('/') { "" } else { "**/" };
    let files = glob::glob(&format!("{folder}/{depth}{}", pattern.trim_start_matches('/')));
    let files = files.with_context(|| format!("`extend`: {pattern:?}"))?;
    Ok(files.filter(|file| !file.as_ref().is_ok_and(|it| it.is_dir())).collect::<Result<_, _>>()?)
}
