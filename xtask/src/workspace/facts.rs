//! `[package.metadata.problem]`: a stored format, so keys are only ever added.
//!
//! Users may keep notes of their own in the table, under any key that was free when they wrote
//! them. A bad value is therefore an error only for the [`FIRST_KEYS`] of the package's own table.
//! Anywhere else it gets a warning and is ignored.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use cargo_metadata::Package;
use serde_json::{Map, Value};

use super::{Binary, Features, Workspace};
use crate::ui;

/// What the manifests say about a problem. Everything is optional.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub title: Option<String>,
    pub judge: Option<String>,
    pub url: Option<String>,
    /// `time-limit`, in seconds.
    pub time_limit: Option<Duration>,
    /// `memory-limit`, in MB of 2²⁰ bytes.
    pub memory_limit_mb: Option<u64>,
    /// The absolute or relative error allowed in a number.
    pub tolerance: Option<f64>,
    /// The function that the judge calls, where it calls one.
    pub signature: Option<String>,
    pub js_integers: JsIntegers,
    /// `features` and `default-features`.
    pub features: Features,
    pub compare: Option<CompareBy>,
    pub ignore_case: Option<bool>,
    pub checker: HelperChoice,
    pub interactor: HelperChoice,
    /// Whether the judge talks with the solver, even if no interactor is at hand.
    pub interactive: bool,
    /// The file that the solver reads in place of standard input.
    pub input_file: Option<String>,
    /// The file that the solver writes in place of standard output.
    pub output_file: Option<String>,
    /// The folder of the cases, from the package's.
    pub testdata: Option<String>,
}

/// The pieces in which an output is compared with the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CompareBy {
    #[default]
    Lines,
    Tokens,
}

impl CompareBy {
    pub const EXPECTED: &str = r#""lines" or "tokens""#;

    pub fn name(self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens => "tokens",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "lines" => Some(Self::Lines),
            "tokens" => Some(Self::Tokens),
            _ => None,
        }
    }
}

/// What a script's function returns for an integer of 64 bits or more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum JsIntegers {
    #[default]
    BigInt,
    /// A plain number, or an error where that would be rounded.
    Number,
}

/// Which program is a problem's checker, or its interactor.
#[derive(Clone, Debug, Default)]
pub enum HelperChoice {
    /// The example that is named for the role, if the package has one.
    #[default]
    Example,
    /// A program and its arguments; never empty.
    Command(Vec<String>),
    None,
}

const FIRST_KEYS: [&str; 7] =
    ["title", "judge", "url", "time-limit", "memory-limit", "tolerance", "signature"];

const LATER_KEYS: [&str; 9] = [
    "js-integers",
    "compare",
    "ignore-case",
    "checker",
    "interactor",
    "interactive",
    "input-file",
    "output-file",
    "testdata",
];

const FEATURE_KEYS: [&str; 2] = ["features", "default-features"];

type Table = Map<String, Value>;

impl Facts {
    /// The workspace's defaults, then the package's facts, then the binary's own.
    pub(super) fn of(workspace: &Workspace, binary: Binary) -> Result<Self> {
        let Binary { package, target } = binary;
        let manifest = workspace.display(package.manifest_path.as_std_path());
        let mut facts = Self::default();
        if let Some(defaults) = workspace.metadata.workspace_metadata.get("problem") {
            facts.take_leniently(package, defaults, "Cargo.toml: [workspace.metadata.problem]");
        }
        let Some(own) = package.metadata.get("problem") else { return Ok(facts) };
        let place = format!("{manifest}: [package.metadata.problem]");
        facts.take_from_package(package, own, &place).context(place)?;

        for (name, table) in own.get("bin").and_then(Value::as_object).into_iter().flatten() {
            let place = format!("{manifest}: [package.metadata.problem.bin.{name}]");
            if *name == target.name {
                facts.take_leniently(package, table, &place);
            } else if !package.targets.iter().any(|it| it.is_bin() && it.name == *name) {
                ignore(&place, anyhow!("the package has no binary `{name}`"));
            }
        }
        Ok(facts)
    }

    fn take_from_package(&mut self, package: &Package, table: &Value, place: &str) -> Result<()> {
        let table = as_table(table)?;
        refuse_misspellings(table, &FIRST_KEYS)?;
        FIRST_KEYS.iter().try_for_each(|key| self.take(table, key))?;
        self.take_each_leniently(table, &LATER_KEYS, place);
        match self.take_features(package, table) {
            // With no feature to choose, `features = ["greedy"]` is a note.
            Err(error) if package.features.is_empty() => {
                ignore(&format!("`{}`: [package.metadata.problem]", package.name), error);
                Ok(())
            }
            other => other,
        }
    }

    fn take_leniently(&mut self, package: &Package, table: &Value, place: &str) {
        let taken = as_table(table).and_then(|table| {
            self.take_each_leniently(table, &FIRST_KEYS, place);
            self.take_each_leniently(table, &LATER_KEYS, place);
            self.take_features(package, table)
        });
        taken.unwrap_or_else(|error| ignore(place, error));
    }

    fn take_each_leniently(&mut self, table: &Table, keys: &[&str], place: &str) {
        let results = keys.iter().map(|key| self.take(table, key));
        for error in results.chain([refuse_misspellings(table, keys)]).filter_map(Result::err) {
            ignore(place, error);
        }
    }

    /// Takes over the value that `table` has for `key`, if it has one.
    fn take(&mut self, table: &Table, key: &str) -> Result<()> {
        let Some(value) = table.get(key) else { return Ok(()) };
        let entry = Entry { key, value };
        match key {
            "title" => self.title = Some(entry.text()?),
            "judge" => self.judge = Some(entry.text()?),
            "url" => self.url = Some(entry.text()?),
            "signature" => self.signature = Some(entry.text()?),
            "time-limit" => {
                let time = value.as_f64().and_then(|it| Duration::try_from_secs_f64(it).ok());
                let time = time.filter(|time| !time.is_zero());
                self.time_limit = Some(entry.expect("seconds above 0", time)?);
            }
            "memory-limit" => {
                let size = value.as_u64().filter(|&size| size > 0);
                self.memory_limit_mb = Some(entry.expect("whole MB above 0", size)?);
            }
            "tolerance" => {
                let error = value.as_f64().filter(|&error| error >= 0.0);
                self.tolerance = Some(entry.expect("a number of 0 or more", error)?);
            }
            "compare" => {
                let by = value.as_str().and_then(CompareBy::named);
                self.compare = Some(entry.expect(CompareBy::EXPECTED, by)?);
            }
            "js-integers" => {
                let choice = serde_json::from_value(value.clone()).ok();
                self.js_integers = entry.expect(r#""bigint" or "number""#, choice)?;
            }
            "ignore-case" => self.ignore_case = Some(entry.flag()?),
            "checker" => self.checker = entry.helper()?,
            "interactor" => self.interactor = entry.helper()?,
            "interactive" => self.interactive = entry.flag()?,
            "input-file" => self.input_file = Some(entry.file_name()?),
            "output-file" => self.output_file = Some(entry.file_name()?),
            "testdata" => {
                let folder = value.as_str().filter(|folder| !folder.is_empty());
                self.testdata = Some(entry.expect("a folder", folder)?.into());
            }
            _ => unreachable!("every key is handled"),
        }
        Ok(())
    }

    fn take_features(&mut self, package: &Package, table: &Table) -> Result<()> {
        refuse_misspellings(table, &FEATURE_KEYS)?;
        let [listed, default] = FEATURE_KEYS.map(|key| Some(Entry { key, value: table.get(key)? }));
        let mut features = self.features.clone();
        if let Some(default) = default {
            features.default = default.flag()?;
        }
        if let Some(listed) = listed {
            features.listed.clear();
            for name in listed.expect("a list of strings", listed.strings())? {
                features.add(package, &name).context("`features`")?;
            }
        }
        self.features = features;
        Ok(())
    }
}

/// Whether `name` is a file's name with no folder in it, on any system.
pub fn is_plain_file_name(name: &str) -> bool {
    !matches!(name, "" | "." | "..") && !name.contains(['/', '\\', ':', '\0'])
}

/// A key of a table, and its value.
struct Entry<'a> {
    key: &'a str,
    value: &'a Value,
}

impl Entry<'_> {
    fn expect<T>(&self, expected: &str, converted: Option<T>) -> Result<T> {
        converted
            .with_context(|| format!("`{}`: expected {expected}, found {}", self.key, self.value))
    }

    fn text(&self) -> Result<String> {
        self.expect("a string", self.value.as_str().map(String::from))
    }

    fn flag(&self) -> Result<bool> {
        self.expect("true or false", self.value.as_bool())
    }

    fn file_name(&self) -> Result<String> {
        let name = self.value.as_str().filter(|name| is_plain_file_name(name));
        self.expect("a file's name without a folder", name.map(String::from))
    }

    fn helper(&self) -> Result<HelperChoice> {
        if self.value.as_bool() == Some(false) {
            return Ok(HelperChoice::None);
        }
        let words = self.strings().filter(|words| !words.is_empty());
        let expected = r#"a command as a list, such as ["python3", "judge.py"], or false"#;
        self.expect(expected, words.map(HelperChoice::Command))
    }

    fn strings(&self) -> Option<Vec<String>> {
        serde_json::from_value(self.value.clone()).ok()
    }
}

fn as_table(value: &Value) -> Result<&Table> {
    value.as_object().with_context(|| format!("expected a table, found {value}"))
}

fn ignore(place: &str, error: anyhow::Error) {
    ui::warn_once(format!("{place}: {error:#} (ignored)"));
}

/// A misspelt key must not pass as a note of the user's own.
fn refuse_misspellings(table: &Table, keys: &[&str]) -> Result<()> {
    for key in table.keys().filter(|key| !keys.contains(&key.as_str())) {
        if let Some(meant) = keys.iter().find(|known| is_misspelling(key, known)) {
            bail!("unknown key `{key}`; did you mean `{meant}`?");
        }
    }
    Ok(())
}

fn is_misspelling(key: &str, known: &str) -> bool {
    let key = key.to_lowercase().replace('_', "-");
    strsim::damerau_levenshtein(&key, known) <= 1
        || key.strip_prefix("no-") == Some(known) && known == "default-features"
        || (known.ends_with("-limit") && key.starts_with(known))
}
