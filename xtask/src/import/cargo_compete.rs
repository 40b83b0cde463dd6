//! cargo-compete's test suites: `testcases/ALIAS.yml` in a package.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Deserializer};
use yaml_serde::with::singleton_map;

use super::suite::{ForeignCase, Suite};
use crate::files::real_path;
use crate::runner::text;
use crate::workspace::{CompareBy, Facts, HelperChoice, Tolerance, Workspace, limits};

#[derive(Deserialize)]
struct File {
    r#type: Kind,
    timelimit: Option<String>,
    r#match: Option<AnyMatch>,
    cases: Option<Vec<Entry>>,
    extend: Option<Vec<Extension>>,
}

#[derive(Deserialize)]
enum Kind {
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
struct Entry {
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

pub fn read(text: &str, path: &Path) -> Result<Suite> {
    ensure!(!text.trim().is_empty(), "the file is empty");
    let file: File = yaml_serde::from_str(text)?;
    let mut suite = Suite { facts: facts(file.timelimit, file.r#match)?, ..Suite::default() };
    match file.r#type {
        Kind::Batch => {}
        Kind::Interactive => suite.facts.interactive = true,
        Kind::Unsubmittable => bail!("its type is Unsubmittable, so it has no cases"),
    }
    for (entry, number) in file.cases.into_iter().flatten().zip(1..) {
        let Entry { name, r#in, out, timelimit, r#match } = entry;
        let facts = facts(timelimit, r#match).with_context(|| format!("case {number}"))?;
        suite.cases.push(ForeignCase {
            name,
            input: r#in.into(),
            answer: out.map(Vec::from),
            facts,
        });
    }
    for extension in file.extend.into_iter().flatten() {
        let Extension::Text { path: folder, r#in, out, timelimit, r#match } = extension else {
            suite.caveats.push("system test cases are not downloaded".into());
            continue;
        };
        let (folder, facts) = (path.with_file_name("").join(folder), facts(timelimit, r#match)?);
        let answers = files_matching(&folder, &out)?;
        for input in files_matching(&folder, &r#in)? {
            // Several folders may use one stem, so the answer is the one nearest to the input.
            let nearness =
                |it: &&PathBuf| it.iter().zip(&input).take_while(|(a, b)| a == b).count();
            let answer = answers
                .iter()
                .filter(|it| it.file_stem() == input.file_stem())
                .max_by_key(nearness);
            suite.cases.push(ForeignCase {
                name: input.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
                input: text::read(&input)?,
                answer: answer.map(|answer| text::read(answer)).transpose()?,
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

/// The binary whose alias is the file's name, in the package that holds the file.
pub fn owner(workspace: &Workspace, file: &Path) -> Option<String> {
    let (alias, file) = (file.file_stem()?.to_str()?, real_path(file));
    let package = (workspace.metadata.packages.iter())
        .filter(|it| file.starts_with(real_path(it.manifest_path.with_file_name("").as_ref())))
        .max_by_key(|package| package.manifest_path.components().count())?;
    let binaries = package.metadata["cargo-compete"]["bin"].as_object().into_iter().flatten();
    let mut aliased = binaries.filter(|(_, entry)| entry["alias"] == alias);
    Some(format!("{}/{}", package.name, aliased.next().map_or(alias, |(name, _)| name)))
}
