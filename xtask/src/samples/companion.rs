//! A problem in the JSON of the Competitive Companion browser extension. The editor extension cph
//! stores the same fields.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use crate::judges::{Address, Judges};
use crate::workspace::{Facts, is_plain_file_name, is_standard_stream, limits};

/// The fields that we use. Its numbers are JavaScript's, so they may have a fraction.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct CompanionProblem {
    pub name: Option<String>,
    pub url: Option<String>,
    /// In milliseconds.
    time_limit: Option<f64>,
    /// In MB.
    memory_limit: Option<f64>,
    pub tests: Vec<CompanionTest>,
    interactive: Option<bool>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
pub struct CompanionTest {
    pub input: String,
    pub output: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    r#type: String,
    file_name: Option<String>,
}

impl CompanionProblem {
    /// Its facts, and a sentence for each that could not be taken as it was sent.
    pub fn facts(&self, judges: &Judges) -> (Facts, Vec<String>) {
        let mut caveats = Vec::new();
        let judge = self.url.as_ref().and_then(|url| judges.at(&Address::parse(url)));
        let facts = Facts {
            title: self.name.clone(),
            judge: judge.map(|judge| judge.name.clone()),
            url: self.url.clone(),
            time_limit: known(self.time_limit.map(time_limit), &mut caveats),
            memory_limit_mb: known(self.memory_limit.map(memory_limit), &mut caveats),
            interactive: self.interactive == Some(true),
            input_file: known(self.input.as_ref().and_then(Stream::file), &mut caveats),
            output_file: known(self.output.as_ref().and_then(Stream::file), &mut caveats),
            ..Facts::default()
        };
        if facts.interactive {
            let caveat = "it is interactive, so its sample dialogues are no cases; `test` needs an interactor";
            caveats.push(caveat.into());
        }
        (facts, caveats)
    }
}

/// The `fact` if it was read, with the reason added to the `caveats` if it was not.
fn known<T>(fact: Option<Result<T>>, caveats: &mut Vec<String>) -> Option<T> {
    fact?.map_err(|why| caveats.push(why.to_string())).ok()
}

/// The extension reads limits off the page, and sometimes takes one unit for another.
fn time_limit(milliseconds: f64) -> Result<Duration> {
    if !(20.0..1e6).contains(&milliseconds) {
        bail!("a time limit of {milliseconds} ms must be a misreading; set `time-limit` yourself");
    }
    Ok(Duration::from_millis(milliseconds as u64))
}

fn memory_limit(megabytes: f64) -> Result<u64> {
    if !(limits::EMPTY_PROGRAM_MB + 1..=limits::LARGEST_PLAIN_MB).contains(&(megabytes as u64)) {
        bail!("a memory limit of {megabytes} MB must be a misreading; set `memory-limit` yourself");
    }
    Ok(megabytes as u64)
}

impl Stream {
    /// The name of the file that takes the stream's place, if one does.
    fn file(&self) -> Option<Result<String>> {
        let name = self.file_name.as_ref().filter(|_| self.r#type == "file");
        if self.r#type.starts_with("std") || name.is_some_and(|name| is_standard_stream(name)) {
            return None;
        }
        let caveat =
            "its judge wants a file without a plain name, so a standard stream takes its place";
        Some(name.filter(|name| is_plain_file_name(name)).cloned().context(caveat))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn read(mut problem: Value) -> (Vec<String>, usize) {
        problem["tests"] = json!([]);
        let problem = CompanionProblem::deserialize(problem).unwrap();
        let (facts, caveats) = problem.facts(&Judges::built_in().unwrap());
        let settings = facts.settings().into_iter().map(|it| format!("{} = {}", it.key, it.value));
        (settings.collect(), caveats.len())
    }

    #[test]
    fn a_stream_is_no_file() {
        let file = |name| json!({"type": "file", "fileName": name});
        assert_eq!(read(json!({"input": file("stdin"), "output": file("STDOUT")})), (vec![], 0));
        let named = read(json!({"input": file("a.in"), "output": file("../a.out")}));
        assert_eq!(named, (vec![r#"input-file = "a.in""#.into()], 1));
    }

    #[test]
    fn a_misread_limit_is_left_out() {
        assert_eq!(read(json!({"timeLimit": 2, "memoryLimit": 1})), (vec![], 2));
        assert_eq!(read(json!({"timeLimit": 2e6, "memoryLimit": 262_144})), (vec![], 2));
        let (settings, _) = read(json!({"timeLimit": 250_000, "memoryLimit": 4.5}));
        assert_eq!(settings, [r#"time-limit = "250s""#, "memory-limit = 4"]);
    }
}
