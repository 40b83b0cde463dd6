//! Reads the values of a judge's table, and says what was expected where one is wrong.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Map, Value};

use crate::workspace::nearest;

/// Reads one value. Whole numbers may come with or without quotes; `1.70` without them may not,
/// since it would arrive as 1.7.
pub fn one<T>(value: &Value, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
    let parsed = match value {
        Value::String(text) => parse(text),
        _ if value.is_boolean() || value.is_u64() => parse(&value.to_string()),
        _ => None,
    };
    parsed.with_context(|| format!("expected {expected}, found {value}"))
}

/// Reads a list, or one value as a list of one.
pub fn list<T>(value: &Value, expected: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
    let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    values.iter().map(|value| one(value, expected, &parse)).collect()
}

pub fn flag(value: &Value) -> Result<bool> {
    one(value, "true or false", |flag| flag.parse().ok())
}

pub fn megabytes(value: &Value) -> Result<u64> {
    // A larger number was surely meant as bytes.
    let parse = |size: &str| size.parse().ok().filter(|size| (1..1 << 16).contains(size));
    one(value, "whole MB, from 1 to 65535", parse)
}

/// Reads a table that has no key but `keys`.
pub fn table<'a>(value: &'a Value, keys: &[&str]) -> Result<&'a Map<String, Value>> {
    let Value::Object(table) = value else { bail!("expected a table, found {value}") };
    if let Some(key) = table.keys().find(|key| !keys.contains(&key.as_str())) {
        let near = nearest(key, keys.iter().copied()).unwrap_or_default();
        bail!("unknown key `{key}`; did you mean `{near}`? The keys are {}", keys.join(", "));
    }
    Ok(table)
}

/// Reads a table of environment variables.
pub fn variables(value: &Value) -> Result<BTreeMap<String, String>> {
    let Value::Object(table) = value else {
        bail!(r#"expected a table such as {{ ONLINE_JUDGE = "1" }}, found {value}"#)
    };
    let read = |(name, value): (&String, &Value)| {
        ensure!(!name.is_empty() && !name.contains(['=', '\0']), "{name:?} cannot name a variable");
        let text = one(value, "a string", |text| (!text.contains('\0')).then(|| text.to_owned()));
        Ok((name.clone(), text.with_context(|| format!("`{name}`"))?))
    };
    table.iter().map(read).collect()
}
