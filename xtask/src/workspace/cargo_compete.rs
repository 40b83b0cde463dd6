//! What cargo-compete keeps: an alias and an address for each binary in the manifest, and a test
//! suite in `testcases/ALIAS.yml`.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use cargo_metadata::Package;
use serde::{Deserialize, Deserializer};
use yaml_serde::with::singleton_map;

use super::facts::{CompareBy, Facts, HelperChoice};
use super::limits::{self, Tolerance};
use super::manifest::Manifest;
use super::suite::{Content, ForeignCase, Suite};
use crate::files::real_path;

/// The file at the root of a repository that cargo-compete manages.
pub const SETTINGS_FILE: &str = "compete.toml";

/// What a package's manifest says of one binary or example.
pub struct Listing {
    pub alias: String,
    pub url: Option<String>,
    /// Where its test suite is, if it has one.
    pub suite: PathBuf,
}

/// The listings of `package`, by the name of the binary or example.
pub fn listings(package: &Package) -> HashMap<String, Listing> {
    const USUAL: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";
    let tables = ["bin", "example"].map(|kind| package.metadata["cargo-compete"][kind].as_object());
    if tables.iter().all(Option::is_none) {
        return HashMap::new();
    }
    let folder = PathBuf::from(package.manifest_path.with_file_name(""));
    let settings = folder.ancestors().find_map(|it| Manifest::read(&it.join(SETTINGS_FILE)).ok());
    let template = settings.as_ref().and_then(|it| it.document.get("test-suite")?.as_str());
    let root = settings.as_ref().and_then(|it| it.path.parent()).unwrap_or(&folder);

    let listing = |(key, entry): (&String, &serde_json::Value)| {
        // Older releases have the alias as the key, and the address in a table.
        let [name, alias] = ["name", "alias"].map(|field| entry[field].as_str().unwrap_or(key));
        let url = entry["problem"].as_str().or(entry["problem"]["url"].as_str());
        let suite = fill_in(template.unwrap_or(USUAL), |variable| match variable {
            "manifest_dir" => folder.to_str().unwrap_or_default(),
            "contest" => &package.name,
            "bin_name" => name,
            _ => alias,
        });
        let listing = Listing {
            alias: alias.into(),
            url: url.map(String::from),
            suite: real_path(&root.join(suite)),
        };
        (name.to_owned(), listing)
    };
    tables.into_iter().flatten().flatten().map(listing).collect()
}

/// `template` with a value for each `{{ variable }}` or `{{ variable | kebabcase }}`.
fn fill_in<'a>(template: &str, value_of: impl Fn(&str) -> &'a str) -> String {
    let fill = |piece: &str| {
        let Some((inside, rest)) = piece.split_once("}}") else { return piece.to_owned() };
        match inside.split_once('|') {
            Some((variable, _)) => {
                value_of(variable.trim()).to_lowercase().replace('_', "-") + rest
            }
            None => value_of(inside.trim()).to_owned() + rest,
        }
    };
    template.split("{{").map(fill).collect()
}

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

/// Reads the `text` of the test suite at `path`.
pub fn read(text: &str, path: &Path) -> Result<Suite> {
    ensure!(!text.trim().is_empty(), "the file is empty");
    let file: File = yaml_serde::from_str(text)?;
    let mut suite = Suite { facts: facts(file.timelimit, file.r#match)?, ..Suite::default() };
    match file.r#type {
        Kind::Batch | Kind::Unsubmittable => {}
        Kind::Interactive => suite.facts.interactive = true,
    }
    for (entry, number) in file.cases.into_iter().flatten().zip(1..) {
        let Entry { name, r#in, out, timelimit, r#match } = entry;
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
