//! One judge's facts. Their keys are a stored format, so keys are only ever added.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::Edition;
use cargo_metadata::cargo_platform::Cfg;
use serde_json::Value;

use super::MB;
use super::crates::CrateRelease;
use super::values::{flag, list, megabytes, one, table, variables};
use crate::rustc::RustVersion;
use crate::ui::grouped;
use crate::workspace::CompareBy;

/// What a judge compiles for, unless its profile says otherwise.
const USUAL_TARGET: &str = "x86_64-unknown-linux-gnu";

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
    /// What the judge passes with `--cfg`.
    pub cfgs: Vec<Cfg>,
    /// The environment variables that a solver finds when the judge runs it.
    pub env: BTreeMap<String, String>,
    /// The target that it compiles for, where that is known.
    pub target: Option<String>,
    /// The main thread's stack, where that does not follow the problem's memory limit.
    pub stack_bytes: Option<u64>,
    /// The most that a solver may print, in bytes.
    pub output_bytes: Option<u64>,
    /// The compiler to check with, from the workspace's root.
    pub rustc: Option<PathBuf>,
    /// Whether the judge calls a function instead of feeding standard input.
    pub calls_function: bool,
    /// How it compares outputs, for the problems that do not say.
    pub compare: Option<CompareBy>,
    pub ignore_case: Option<bool>,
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

/// A fact that can be marked as unconfirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Languages,
    RustVersion,
    Edition,
    SourceLimit,
    Crates,
    Cfg,
    Env,
    Target,
    StackSize,
}

const KEYS: [&str; 18] = [
    "languages",
    "rust-version",
    "edition",
    "source-limit",
    "source-limit-unit",
    "crates",
    "cfg",
    "env",
    "target",
    "stack-size",
    "output-limit",
    "rustc",
    "calls-function",
    "compare",
    "ignore-case",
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

    pub fn target(&self) -> &str {
        self.target.as_deref().unwrap_or(USUAL_TARGET)
    }

    /// The edition to submit as: the solver's `own`, or else the next one that the judge has, or
    /// else its newest.
    pub fn edition_for(&self, own: Edition) -> Edition {
        let next = self.editions.iter().filter(|&&edition| edition >= own).min();
        next.or(self.editions.iter().max()).copied().unwrap_or(own)
    }

    /// What to write after a fact.
    pub fn doubt(&self, fact: Fact) -> &'static str {
        if self.unconfirmed.contains(&fact) { " (unconfirmed)" } else { "" }
    }

    /// Takes over the keys that `entry` has. A fact that it states is no longer unconfirmed.
    pub(super) fn update(&mut self, entry: &Value) -> Result<()> {
        let entry = table(entry, &KEYS)?;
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
            "crates" => self.crates = CrateRelease::read_all(value)?,
            "cfg" => {
                let expected = r#"a name, or 'name="value"'"#;
                self.cfgs = list(value, expected, |cfg| cfg.parse().ok())?;
            }
            "env" => self.env = variables(value)?,
            "target" => {
                let is_word = |part: &str| part.starts_with(char::is_alphanumeric);
                let is_target = |name: &String| name.contains('-') && name.split('-').all(is_word);
                let expected = format!("a target of rustc's, such as {USUAL_TARGET:?}");
                self.target = Some(one(value, &expected, |name| text(name).filter(is_target))?);
            }
            "stack-size" => self.stack_bytes = Some(MB * megabytes(value)?),
            "output-limit" => self.output_bytes = Some(MB * megabytes(value)?),
            "rustc" => self.rustc = Some(one(value, "a path", text)?.into()),
            "calls-function" => self.calls_function = flag(value)?,
            "compare" => self.compare = Some(one(value, CompareBy::EXPECTED, CompareBy::named)?),
            "ignore-case" => self.ignore_case = Some(flag(value)?),
            "aliases" => self.aliases = list(value, "a name", text)?,
            "note" => self.note = Some(one(value, "a string", text)?).filter(|n| !n.is_empty()),
            "unconfirmed" => {
                let expected = "languages, rust-version, edition, source-limit, crates, cfg, env, target or stack-size";
                self.unconfirmed = list(value, expected, Fact::parse)?;
            }
            _ => unreachable!("every key is handled"),
        }
        Ok(())
    }
}

impl Fact {
    fn parse(key: &str) -> Option<Self> {
        Some(match key {
            "languages" => Self::Languages,
            "rust-version" => Self::RustVersion,
            "edition" => Self::Edition,
            "source-limit" => Self::SourceLimit,
            "crates" => Self::Crates,
            "cfg" => Self::Cfg,
            "env" => Self::Env,
            "target" => Self::Target,
            "stack-size" => Self::StackSize,
            _ => return None,
        })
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
