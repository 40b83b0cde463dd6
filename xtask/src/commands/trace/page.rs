//! A trace as one HTML page that loads nothing else.
//!
//! All of the solver's text travels as JSON, and the page's script only ever sets it as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::json;

use super::Trace;
use crate::files;
use crate::ui::say;
use crate::workspace::Problem;

const PAGE: &str = include_str!("../../../templates/trace/page.html");
const STYLE: &str = include_str!("../../../templates/trace/page.css");
const SCRIPT: &str = include_str!("../../../templates/trace/page.js");

/// How every page of ours begins.
const SIGNATURE: &str = "<!doctype html>\n<!-- Written by cargo xtask trace";

/// A slip on the command line must not cost a source or a case, so only our own page is replaced.
pub fn ensure_replaceable(file: &Path) -> Result<()> {
    let Ok(found) = file.metadata() else { return Ok(()) };
    let is_our_page = || {
        let mut start = [0; SIGNATURE.len()];
        let read = File::open(file).and_then(|mut file| file.read_exact(&mut start));
        read.is_ok() && start == SIGNATURE.as_bytes()
    };
    let is_placeholder = found.len() == 0 && file.extension() == Some("html".as_ref());
    ensure!(
        found.is_file() && (is_placeholder || is_our_page()),
        "{} exists and is not a trace page; give --html another name",
        file.display()
    );
    Ok(())
}

/// `-` stands for standard output.
pub fn write(file: &Path, problem: &Problem, trace: &Trace) -> Result<()> {
    let run = json!({
        "problem": problem.name,
        "title": problem.facts.title,
        "source": trace.source,
        "output": trace.output.join("\n"),
        "verdict": trace.crash.as_ref().map(|crash| crash.verdict.to_string()),
        "failure": trace.crash.as_ref().map(ToString::to_string).or(trace.difference.clone()),
    });
    let data = format!(r#"{{"run":{run},"frames":{}}}"#, serde_json::to_string(&trace.frames)?);
    // Without a `<`, no text can end the script element. The data goes in last, so that nothing
    // in it is taken for a slot.
    let page = PAGE
        .replace("/* STYLE */", STYLE)
        .replace("/* SCRIPT */", SCRIPT)
        .replace("/* DATA */", &data.replace('<', "\\u003c"));
    if file == Path::new("-") {
        say(page.trim_end());
        return Ok(());
    }
    files::replace(file, page.as_bytes())
}
