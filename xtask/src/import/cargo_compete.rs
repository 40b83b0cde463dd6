//! cargo-compete's test suites: `testcases/ALIAS.yml` in a package.

use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::suite::{ForeignCase, Suite};
use super::yaml;
use crate::files::real_path;
use crate::runner::text;
use crate::workspace::{CompareBy, Facts, HelperChoice, Workspace};

#[derive(Deserialize)]
struct File {
    r#type: Kind,
    timelimit: Option<String>,
    r#match: Option<Match>,
    cases: Option<Vec<Value>>,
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
    Float { relative_error: Option<String>, absolute_error: Option<String> },
    Checker { cmd: String },
}

#[derive(Deserialize)]
struct Entry {
    name: Option<String>,
    r#in: String,
    out: Option<String>,
    timelimit: Option<Value>,
    r#match: Option<Value>,
}

#[derive(Deserialize)]
#[serde(tag = "type")]
enum Extension {
    /// `in` and `out` are patterns below `path`, and files of one stem make a case.
    Text {
        path: String,
        r#in: String,
        out: String,
    },
    SystemTestCases,
}

pub fn read(text: &str, path: &Path) -> Result<Suite> {
    let file: File = serde_json::from_value(yaml::read(text)?)?;
    let mut suite = Suite::default();
    match file.r#type {
        Kind::Batch => {}
        Kind::Interactive => suite.facts.interactive = true,
        Kind::Unsubmittable => bail!("its type is Unsubmittable, so it has no cases"),
    }
    if let Some(time) = &file.timelimit {
        let limit = humantime::parse_duration(time).ok().filter(|time| time.as_millis() > 0);
        let expected = || format!("`timelimit`: expected a time such as 2s, found {time:?}");
        suite.facts.time_limit = Some(limit.with_context(expected)?);
    }
    if let Some(way) = file.r#match {
        suite.caveats.extend(take_match(way, &mut suite.facts)?);
    }
    for (entry, number) in file.cases.into_iter().flatten().zip(1..) {
        let entry = Entry::deserialize(entry).with_context(|| format!("case {number}"))?;
        if entry.timelimit.is_some() || entry.r#match.is_some() {
            let caveat = "has a `timelimit` or `match` of its own, but gets the problem's";
            suite.caveats.push(format!("case {number} {caveat}"));
        }
        let Entry { name, r#in, out, .. } = entry;
        suite.cases.push(ForeignCase { name, input: r#in.into(), answer: out.map(Vec::from) });
    }
    for extension in file.extend.into_iter().flatten() {
        match extension {
            Extension::Text { path: folder, r#in, out } => {
                suite.cases.extend(cases_in_files(
                    &path.with_file_name("").join(folder),
                    &r#in,
                    &out,
                )?);
            }
            Extension::SystemTestCases => {
                suite.caveats.push("system test cases are not downloaded".into())
            }
        }
    }
    Ok(suite)
}

/// Sets the nearest way of judging, and returns how that differs, if it does.
fn take_match(way: Match, facts: &mut Facts) -> Result<Option<String>> {
    match way {
        Match::Lines => {}
        Match::Exact => return Ok(Some("`Exact` becomes lines, whose ends may differ".into())),
        Match::SplitWhitespace => facts.compare = Some(CompareBy::Tokens),
        Match::Float { relative_error, absolute_error } => {
            let [relative, absolute] = [relative_error, absolute_error].map(|error| {
                let Some(error) = error else { return Ok(0.0) };
                let number = error.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
                number.with_context(|| {
                    format!("`Float`: expected a number of 0 or more, found {error:?}")
                })
            });
            let (relative, absolute) = (relative?, absolute?);
            let tolerance = relative.max(absolute);
            (facts.compare, facts.tolerance) = (Some(CompareBy::Tokens), Some(tolerance));
            let caveat = format!("{tolerance:e} is allowed both as absolute and as relative error");
            return Ok((relative != absolute).then_some(caveat));
        }
        Match::Checker { cmd } => {
            // The command expects in variables the paths that a checker gets as arguments.
            let script =
                format!("export INPUT=\"$1\" ACTUAL_OUTPUT=\"$2\" EXPECTED_OUTPUT=\"$3\"; {cmd}");
            facts.checker =
                HelperChoice::Command(["bash", "-c", &script, "checker"].map(String::from).into());
        }
    }
    Ok(None)
}

fn cases_in_files(folder: &Path, inputs: &str, answers: &str) -> Result<Vec<ForeignCase>> {
    let matching = |pattern: &str| -> Result<Vec<_>> {
        let folder = glob::Pattern::escape(&real_path(folder).to_string_lossy());
        let files = glob::glob(&format!("{folder}/{}", pattern.trim_start_matches('/')));
        Ok(files.with_context(|| format!("`extend`: {pattern:?}"))?.collect::<Result<_, _>>()?)
    };
    let answers = matching(answers)?;
    let cases = matching(inputs)?.into_iter().map(|input| {
        let answer = answers.iter().find(|answer| answer.file_stem() == input.file_stem());
        Ok(ForeignCase {
            name: input.file_stem().map(|stem| stem.to_string_lossy().into_owned()),
            input: text::read(&input)?,
            answer: answer.map(|answer| text::read(answer)).transpose()?,
        })
    });
    cases.collect()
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
