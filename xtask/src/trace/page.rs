//! A trace as one HTML page that loads nothing else.
//!
//! All of the solver's text travels as JSON, and the page's script only ever sets it as text.

use anyhow::Result;
use serde_json::json;

use super::Trace;
use crate::workspace::Problem;

const PAGE: &str = include_str!("../../templates/trace/page.html");
const STYLE: &str = include_str!("../../templates/trace/page.css");
const SCRIPT: &str = include_str!("../../templates/trace/page.js");

pub fn html(problem: &Problem, trace: &Trace) -> Result<String> {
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
    Ok(page)
}
