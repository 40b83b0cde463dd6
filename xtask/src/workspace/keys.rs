//! The keys of a table of facts. Any other key is a note of the user's own, unless it looks like an
//! attempt at one of ours.

use anyhow::{Result, bail};
use serde_json::{Map, Value};

use super::spelling::{is_misspelling, squashed};

pub type Table = Map<String, Value>;

/// The keys on which a verdict depends. One of these in the wrong place is an error.
pub const DECISIVE_KEYS: [&str; 12] = [
    "judge",
    "time-limit",
    "memory-limit",
    "tolerance",
    "compare",
    "ignore-case",
    "checker",
    "interactor",
    "interactive",
    "input-file",
    "output-file",
    "testdata",
];

const OTHER_KEYS: [&str; 12] = [
    "score",
    "title",
    "url",
    "signature",
    "js-integers",
    "features",
    "default-features",
    "input",
    "generator",
    "validator",
    "case",
    "snapshot",
];

/// The keys that a single case can have.
pub const CASE_KEYS: [&str; 5] = ["time-limit", "compare", "ignore-case", "tolerance", "checker"];

/// What people and other tools call some facts, [`squashed`], with our key for each.
const SYNONYMS: [(&str, &[&str]); 8] = [
    ("time-limit", &["tl", "timeout", "maxtime", "limittime", "limitstime", "시간제한"]),
    ("memory-limit", &["ml", "memlimit", "maxmemory", "limitmemory", "limitsmemory", "메모리제한"]),
    ("tolerance", &["eps", "epsilon", "abserror", "absoluteerror", "relerror", "relativeerror"]),
    ("tolerance", &["atol", "rtol", "abstol", "reltol", "floaterror", "maxerror"]),
    ("compare", &["comparison", "comparemode"]),
    ("ignore-case", &["caseinsensitive", "casesensitive"]),
    ("checker", &["customchecker", "outputvalidator"]),
    ("default-features", &["nodefaultfeatures"]),
];

/// These may be notes of what a run took. A bare number is taken for a slip, unless the limit is
/// stated beside it.
const VAGUE_LIMITS: [(&str, &[&str]); 2] = [
    ("time-limit", &["time", "timems", "limit", "tle"]),
    ("memory-limit", &["memory", "memorymb", "mem", "mle"]),
];

/// Tables in which someone may think that facts are grouped.
const GROUPS: [&str; 8] =
    ["limit", "limits", "default", "defaults", "problem", "facts", "settings", "config"];

/// The limits that only a judge's profile has, [`squashed`].
const JUDGE_KEYS: [&str; 3] = ["sourcelimit", "stacksize", "outputlimit"];

/// Ordinary words for a note, which happen to be a letter or two from one of the keys.
const OWN_WORDS: [&str; 11] = [
    "checked",
    "compared",
    "generated",
    "generators",
    "inputs",
    "interaction",
    "judged",
    "scored",
    "scores",
    "source",
    "validated",
];

pub fn all() -> impl Iterator<Item = &'static str> {
    DECISIVE_KEYS.into_iter().chain(OTHER_KEYS)
}

/// The key that `written` is, or is plainly meant to be.
pub fn meant_by(written: &str) -> Option<&'static str> {
    if let Some(key) = all().find(|key| *key == written) {
        return Some(key);
    }
    let plain = squashed(written);
    if OWN_WORDS.contains(&plain.as_str()) {
        return None;
    }
    // These are also written with a unit or a kind: `time-limit-ms`, `float-tolerance`.
    let mut extended = ["time-limit", "memory-limit", "tolerance"].into_iter();
    (all().find(|key| squashed(key) == plain))
        .or_else(|| all().find(|key| is_misspelling(written, key)))
        .or_else(|| extended.find(|key| plain.starts_with(&squashed(key))))
        .or_else(|| plain.ends_with("tolerance").then_some("tolerance"))
        .or_else(|| Some(SYNONYMS.iter().find(|(_, names)| names.contains(&plain.as_str()))?.0))
}

/// Whether `value` has a key on which a verdict depends, at any depth.
pub fn holds_facts(value: &Value) -> bool {
    match value {
        Value::Object(table) => {
            table.iter().any(|(key, value)| is_decisive(key) || holds_facts(value))
        }
        Value::Array(values) => values.iter().any(holds_facts),
        _ => false,
    }
}

pub fn is_decisive(key: &str) -> bool {
    meant_by(key).is_some_and(|meant| DECISIVE_KEYS.contains(&meant))
}

/// Fails if `key` in `table` is none of ours, and yet was meant to state a fact.
pub fn refuse_slip(table: &Table, key: &str) -> Result<()> {
    let (value, plain) = (&table[key], squashed(key));
    let is_vague = |(limit, names): &&(&str, &[&str])| {
        value.is_number() && names.contains(&plain.as_str()) && !table.contains_key(*limit)
    };
    match meant_by(key).or_else(|| Some(VAGUE_LIMITS.iter().find(is_vague)?.0)) {
        Some(meant) if meant != key => bail!("unknown key `{key}`; did you mean `{meant}`?"),
        Some(_) => return Ok(()),
        None if JUDGE_KEYS.contains(&plain.as_str()) => {
            bail!("`{key}` is a fact of a judge; it belongs in [workspace.metadata.judges.NAME]")
        }
        None => {}
    }
    // TOML reads `time.limit` as a table, and `limits.time` is a natural guess.
    for (inner, nested) in value.as_object().into_iter().flatten() {
        let is_group = GROUPS.contains(&plain.as_str());
        let meant = meant_by(&format!("{key}-{inner}")).or(meant_by(inner).filter(|_| is_group));
        if let Some(meant) = meant.filter(|meant| DECISIVE_KEYS.contains(meant)) {
            bail!("unknown key `{key}.{inner}`; did you mean `{meant}`?");
        } else if ["cases", "test", "tests"].contains(&key) && holds_facts(nested) {
            bail!("unknown key `{key}`; did you mean `case`?");
        }
    }
    Ok(())
}
