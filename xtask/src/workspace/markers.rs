//! The comments by which verification-helper and competitive-verifier mark a program, such as
//! `// verification-helper: PROBLEM https://judge.yosupo.jp/problem/unionfind`.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};

use super::facts::Facts;
use super::limits::{self, Tolerance};
use super::manifest::Setting;
use super::suite::{ForeignCase, Suite};

const PREFIXES: [&str; 3] = ["verification-helper", "verify-helper", "competitive-verifier"];

#[derive(Default)]
pub struct Markers {
    pub suite: Suite,
    /// The folders that `LOCALCASE` names.
    pub folders: Vec<PathBuf>,
}

struct Marker {
    line: usize,
    key: String,
    value: String,
}

/// Whether the program in `source` is marked as one that solves a problem.
pub fn is_marked(source: &Path) -> bool {
    markers_in(source).iter().any(|it| ["PROBLEM", "LOCALCASE", "STANDALONE"].contains(&&*it.key))
}

/// What the markers in `source` say. A folder that starts with `//` is below `root`.
pub fn read(source: &Path, root: &Path) -> Result<Markers> {
    let mut markers = Markers::default();
    for Marker { line, key, value } in markers_in(source) {
        let bad = |expected: String| anyhow!("line {line}: {key}: {expected}, found {value:?}");
        let facts = &mut markers.suite.facts;
        match key.as_str() {
            "PROBLEM" => {
                // The other judges of these tools have profiles, which are found by their address.
                facts.judge = value.contains("u-aizu.ac.jp").then(|| "aizu".into());
                facts.url = Some(value);
            }
            "TITLE" => facts.title = Some(value),
            "ERROR" => facts.tolerance = Some(Tolerance::parse(&value).map_err(bad)?),
            "TLE" => facts.time_limit = Some(limits::time_limit(&value).map_err(bad)?),
            "MLE" => {
                let size = limits::memory_limit_mb(&value).map_err(bad)?;
                facts.memory_limit_mb = Some(size).filter(limits::is_feasible_mb);
            }
            "IGNORE" => facts.is_ignored = true,
            "STANDALONE" => {
                let case = ForeignCase::of_texts(String::new(), None);
                markers.suite.cases.push(ForeignCase { name: Some("standalone".into()), ..case });
            }
            "LOCALCASE" => {
                let folder = value
                    .strip_prefix("//")
                    .map_or(source.with_file_name("").join(&value), |it| root.join(it));
                if !folder.is_dir() {
                    return Err(bad("expected a folder".into()));
                }
                markers.folders.push(folder);
            }
            // The other keys are for those tools' documentation.
            _ => {}
        }
    }
    Ok(markers)
}

/// The text of `source` with markers at its end for the `facts` that it lacks, and those facts.
/// It is an error if one that decides a verdict has no marker.
pub fn with_markers(source: &Path, facts: &Facts) -> Result<(String, Vec<Setting>)> {
    let mut text = std::fs::read_to_string(source)?;
    let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let (present, mut added) = (markers_in(source), Vec::new());
    for setting in facts.settings() {
        let key = match setting.key {
            "url" => "PROBLEM",
            "time-limit" => "TLE",
            "memory-limit" => "MLE",
            "tolerance" if setting.value.is_float() => "ERROR",
            "title" | "judge" => continue,
            other => bail!(
                "a loose file has no manifest to hold `{other}`; `cargo xtask new` makes a crate"
            ),
        };
        if present.iter().all(|marker| marker.key != key) {
            let value = setting.value.as_str().map_or(setting.value.to_string(), String::from);
            ensure!(!value.contains(char::is_control), "`{}` has a line end", setting.key);
            text.extend((!text.ends_with('\n')).then_some(line_end));
            text += &format!("// competitive-verifier: {key} {value}{line_end}");
            added.push(setting);
        }
    }
    Ok((text, added))
}

/// A source that cannot be read has none, and the compiler will say why.
fn markers_in(source: &Path) -> Vec<Marker> {
    let text = std::fs::read(source).unwrap_or_default();
    let marker = |(text, line): (&str, usize)| {
        let comment = text.trim_start_matches('\u{feff}').trim().strip_prefix("//")?;
        let (prefix, rest) = comment.trim_start_matches(['/', '!', ' ']).split_once(':')?;
        let (key, value) = rest.trim().split_once(char::is_whitespace).unwrap_or((rest.trim(), ""));
        let value = value.trim().trim_matches('"').into();
        PREFIXES.contains(&prefix.trim()).then(|| Marker { line, key: key.to_uppercase(), value })
    };
    String::from_utf8_lossy(&text).lines().zip(1..).filter_map(marker).collect()
}
