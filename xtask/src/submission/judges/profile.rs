//! One judge's facts. Their keys are a stored format, so keys are only ever added.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use serde_json::Value;

use crate::bundler::Edition;
use crate::ui::grouped;
use crate::workspace::nearest;

#[derive(Clone, Debug, Default)]
pub struct Judge {
    pub name: String,
    pub aliases: Vec<String>,
    pub languages: Vec<Language>,
    pub rust_version: Option<RustVersion>,
    /// The editions to choose from; empty where they are unknown.
    pub editions: Vec<Edition>,
    pub source_limit: Option<usize>,
    pub source_limit_unit: Unit,
    pub crates: Vec<CrateRelease>,
    /// The compiler to check with, from the workspace's root.
    pub rustc: Option<PathBuf>,
    /// Whether the judge calls a function instead of feeding standard input.
    pub calls_function: bool,
    pub unconfirmed: Vec<Fact>,
    pub note: Option<String>,
    /// Whether the workspace added or changed it.
    pub is_customised: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Rust,
    Js,
}

/// What a source limit counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Unit {
    #[default]
    Bytes,
    Characters,
}

/// A release of Rust. Patch releases accept the same programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RustVersion {
    pub minor: u32,
}

/// A crate that the judge has, written `name` or `name@version`.
#[derive(Clone, Debug)]
pub struct CrateRelease {
    pub name: String,
    pub version: Option<String>,
}

/// A fact that can be marked as unconfirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Languages,
    RustVersion,
    Edition,
    SourceLimit,
    Crates,
}

const KEYS: [&str; 11] = [
    "languages",
    "rust-version",
    "edition",
    "source-limit",
    "source-limit-unit",
    "crates",
    "rustc",
    "calls-function",
    "aliases",
    "note",
    "unconfirmed",
];

impl Judge {
    /// A judge of which nothing is known but that it takes Rust.
    pub(super) fn new(name: &str) -> Self {
        Self { name: name.into(), languages: vec![Language::Rust], ..Self::default() }
    }

    pub fn takes(&self, language: Language) -> bool {
        self.languages.contains(&language)
    }

    /// The edition to submit as: the solver's `own` if the judge has it, or else the newest.
    pub fn edition_for(&self, own: Edition) -> Edition {
        match self.editions.iter().max() {
            Some(&newest) if !self.editions.contains(&own) => newest,
            _ => own,
        }
    }

    /// What to write after a fact.
    pub fn doubt(&self, fact: Fact) -> &'static str {
        if self.unconfirmed.contains(&fact) { " (unconfirmed)" } else { "" }
    }

    /// Takes over the keys that `entry` has. A fact that it states is no longer unconfirmed.
    pub(super) fn update(&mut self, entry: &Value) -> Result<()> {
        let Value::Object(entry) = entry else { bail!("expected a table, found {entry}") };
        if let Some(key) = entry.keys().find(|key| !KEYS.contains(&key.as_str())) {
            let near = nearest(key, KEYS.into_iter()).unwrap_or_default();
            bail!("unknown key `{key}`; did you mean `{near}`? The keys are {}", KEYS.join(", "));
        }
        for key in KEYS {
            let Some(value) = entry.get(key) else { continue };
            self.unconfirmed.retain(|&fact| Some(fact) != Fact::parse(key));
            self.set(key, value).with_context(|| format!("`{key}`"))?;
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let text = |text: &str| Some(text.to_owned());
        match key {
            "languages" => {
                self.languages = list(value, r#""rust" or "js""#, Language::named)?;
            }
            "rust-version" => {
                let expected = r#"a version in quotes, such as "1.89""#;
                self.rust_version = Some(one(value, expected, RustVersion::parse)?);
            }
            "edition" => {
                self.editions = list(value, "2015, 2018, 2021 or 2024", |year| {
                    [Edition::E2015, Edition::E2018, Edition::E2021, Edition::E2024]
                        .into_iter()
                        .find(|edition| edition.as_str() == year)
                })?;
            }
            "source-limit" => {
                let parse = |size: &str| size.parse().ok().filter(|&size| size > 0);
                self.source_limit = Some(one(value, "a whole number above 0", parse)?);
            }
            "source-limit-unit" => {
                let units = [Unit::Bytes, Unit::Characters];
                let parse = |name: &str| units.into_iter().find(|unit| unit.to_string() == name);
                self.source_limit_unit = one(value, r#""bytes" or "characters""#, parse)?;
            }
            "crates" => self.crates = list(value, "a crate's name", CrateRelease::parse)?,
            "rustc" => self.rustc = Some(one(value, "a path", text)?.into()),
            "calls-function" => {
                self.calls_function = one(value, "true or false", |flag| flag.parse().ok())?;
            }
            "aliases" => self.aliases = list(value, "a name", text)?,
            "note" => self.note = Some(one(value, "a string", text)?).filter(|n| !n.is_empty()),
            "unconfirmed" => {
                let expected = "languages, rust-version, edition, source-limit or crates";
                self.unconfirmed = list(value, expected, Fact::parse)?;
            }
            _ => unreachable!("every key is handled"),
        }
        Ok(())
    }
}

/// Reads one value. Whole numbers may come with or without quotes; `1.70` without them may not,
/// since it would arrive as 1.7.
fn one<T>(value: &Value, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
    let parsed = match value {
        Value::String(text) => parse(text),
        _ if value.is_boolean() || value.is_u64() => parse(&value.to_string()),
        _ => None,
    };
    parsed.with_context(|| format!("expected {expected}, found {value}"))
}

/// Reads a list, or one value as a list of one.
fn list<T>(value: &Value, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    values.iter().map(|value| one(value, expected, &parse)).collect()
}

impl Fact {
    fn parse(key: &str) -> Option<Self> {
        Some(match key {
            "languages" => Self::Languages,
            "rust-version" => Self::RustVersion,
            "edition" => Self::Edition,
            "source-limit" => Self::SourceLimit,
            "crates" => Self::Crates,
            _ => return None,
        })
    }
}

impl CrateRelease {
    fn parse(text: &str) -> Option<Self> {
        let (name, version) = text.split_once('@').map_or((text, None), |(n, v)| (n, Some(v)));
        let is_name = name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        (is_name && !name.is_empty())
            .then(|| Self { name: name.into(), version: version.map(String::from) })
    }
}

impl RustVersion {
    /// Reads the start of `1.89`, `1.89.0` or `1.89-x86_64-apple-darwin`.
    pub fn parse(text: &str) -> Option<Self> {
        let minor = text.strip_prefix("1.")?.split(['.', '-']).next()?;
        Some(Self { minor: minor.parse().ok()? })
    }
}

impl fmt::Display for RustVersion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "1.{}", self.minor)
    }
}

impl Language {
    pub const ALL: [Self; 2] = [Self::Rust, Self::Js];

    /// What users call it: the usual name, then the other one.
    pub fn names(self) -> [&'static str; 2] {
        match self {
            Self::Rust => ["rust", "rs"],
            Self::Js => ["js", "javascript"],
        }
    }

    fn named(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        Self::ALL.into_iter().find(|language| language.names().contains(&name.as_str()))
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Rust => "rs",
            Self::Js => "js",
        }
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Rust => "Rust",
            Self::Js => "JavaScript",
        })
    }
}

impl Unit {
    pub fn measure(self, text: &str) -> usize {
        match self {
            Self::Bytes => text.len(),
            Self::Characters => text.chars().count(),
        }
    }

    /// `65,536 bytes`.
    pub fn show(self, amount: usize) -> String {
        format!("{} {self}", grouped(amount))
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Bytes => "bytes",
            Self::Characters => "characters",
        })
    }
}
