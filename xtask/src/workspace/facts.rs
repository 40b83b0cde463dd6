//! `[package.metadata.problem]`: a stored format, so keys are only ever added.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use serde_json::{Map, Value};

use super::Features;
use crate::ui;

/// What a manifest says about its problem. Everything is optional.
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
    /// `features` and `default-features`.
    pub features: Features,
}

const KEYS: [&str; 7] =
    ["title", "judge", "url", "time-limit", "memory-limit", "tolerance", "signature"];

const FEATURE_KEYS: [&str; 2] = ["features", "default-features"];

impl Facts {
    pub(super) fn of(package: &Package) -> Result<Self> {
        let table = match package.metadata.get("problem") {
            None => return Ok(Self::default()),
            Some(Value::Object(table)) => table,
            Some(other) => bail!("expected a table, found {other}"),
        };
        refuse_misspellings(table, &KEYS)?;
        let text = |key| read(table.get(key), key, "a string", |v| v.as_str().map(String::from));
        Ok(Self {
            title: text("title")?,
            judge: text("judge")?,
            url: text("url")?,
            signature: text("signature")?,
            features: features_or_notes(package, table)?,
            time_limit: read(table.get("time-limit"), "time-limit", "seconds above 0", |v| {
                Duration::try_from_secs_f64(v.as_f64()?).ok().filter(|time| !time.is_zero())
            })?,
            memory_limit_mb: read(
                table.get("memory-limit"),
                "memory-limit",
                "whole MB above 0",
                |v| v.as_u64().filter(|&size| size > 0),
            )?,
            tolerance: read(table.get("tolerance"), "tolerance", "a number of 0 or more", |v| {
                v.as_f64().filter(|&error| error >= 0.0)
            })?,
        })
    }
}

/// Older manifests may use the keys for notes of their own, such as `features = ["greedy"]`. Where
/// the package has no feature to choose, what is not a valid choice therefore only gets a warning.
fn features_or_notes(package: &Package, table: &Map<String, Value>) -> Result<Features> {
    features(package, table).or_else(|error| {
        if !package.features.is_empty() {
            return Err(error);
        }
        ui::warn(format!("`{}`: [package.metadata.problem]: {error:#} (ignored)", package.name));
        Ok(Features::default())
    })
}

fn features(package: &Package, table: &Map<String, Value>) -> Result<Features> {
    refuse_misspellings(table, &FEATURE_KEYS)?;
    let [listed, default] = FEATURE_KEYS;
    let default = read(table.get(default), default, "true or false", Value::as_bool)?;
    let entries = read(table.get(listed), listed, "a list of strings", |value| {
        serde_json::from_value::<Vec<String>>(value.clone()).ok()
    })?;
    let mut features = Features { default: default.unwrap_or(true), ..Features::default() };
    for entry in entries.unwrap_or_default() {
        features.add(package, &entry).context("`features`")?;
    }
    Ok(features)
}

/// Users may keep notes of their own in the table, but a misspelt key must not pass as one.
fn refuse_misspellings(table: &Map<String, Value>, keys: &[&str]) -> Result<()> {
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

fn read<T>(
    value: Option<&Value>,
    key: &str,
    expected: &str,
    convert: impl Fn(&Value) -> Option<T>,
) -> Result<Option<T>> {
    let Some(value) = value else { return Ok(None) };
    match convert(value) {
        Some(converted) => Ok(Some(converted)),
        None => bail!("`{key}`: expected {expected}, found {value}"),
    }
}
