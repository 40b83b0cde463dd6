//! `[package.metadata.problem]`: a stored format, so keys are only ever added.

use std::time::Duration;

use anyhow::{Result, bail};
use cargo_metadata::Package;
use serde_json::Value;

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
}

const KEYS: [&str; 7] =
    ["title", "judge", "url", "time-limit", "memory-limit", "tolerance", "signature"];

impl Facts {
    pub(super) fn of(package: &Package) -> Result<Self> {
        let table = match package.metadata.get("problem") {
            None => return Ok(Self::default()),
            Some(Value::Object(table)) => table,
            Some(other) => bail!("expected a table, found {other}"),
        };
        for key in table.keys().filter(|key| !KEYS.contains(&key.as_str())) {
            // Users may keep notes of their own here, but a misspelt limit must not pass as one.
            if let Some(meant) = KEYS.iter().find(|known| is_misspelling(key, known)) {
                bail!("unknown key `{key}`; did you mean `{meant}`?");
            }
        }
        let text = |key| read(table.get(key), key, "a string", |v| v.as_str().map(String::from));
        Ok(Self {
            title: text("title")?,
            judge: text("judge")?,
            url: text("url")?,
            signature: text("signature")?,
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

fn is_misspelling(key: &str, known: &str) -> bool {
    let key = key.to_lowercase().replace('_', "-");
    strsim::damerau_levenshtein(&key, known) <= 1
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
