//! The check of a script: the cases, under Node.

use anyhow::{Result, anyhow, ensure};
use serde::de::IgnoredAny;

use super::{NOT_INTERACTIVE, Runner, Script};
use crate::function::{Origin, Signature};
use crate::runner::{Case, Limits, text};
use crate::submission::cases::Exam;
use crate::submission::{Proof, SubmissionRequest};
use crate::ui::counted;

pub fn check(request: &SubmissionRequest, script: &Script) -> Result<Proof> {
    let (judging, cases) = match Exam::of(request)? {
        Exam::Cases { judging, cases } => (judging, cases),
        Exam::Waived(reason) => return Ok(Proof::waived("compiled to WebAssembly", reason)),
    };
    ensure!(!judging.is_interactive(), NOT_INTERACTIVE);
    let runner = Runner::new(script)
        .map_err(|error| anyhow!("{error:#}, or skip the check with --no-check"))?;
    let limits = Runner::limits(&Limits::of(&request.problem.facts));
    let mut setting = format!("compiled to WebAssembly for Node {}", runner.node_version);
    if let Some(signature) = &script.signature {
        setting += &calls(request, signature, &cases)?;
    }
    Proof::by_running(request, &script.source, &cases, setting, |case| {
        judging.check(case, runner.command(), &limits)
    })
}

/// What the report says of the function.
fn calls(request: &SubmissionRequest, signature: &Signature, cases: &[Case]) -> Result<String> {
    let function = &signature.function;
    if signature.origin == Origin::Function {
        return Ok(format!(" as the function `{function}`"));
    }
    // A `parse` that reads every case may still not read the array that the script sends it.
    let mut calls = 0;
    for case in cases {
        let input = text::read(&case.input)?;
        calls += usize::from(serde_json::from_slice::<Vec<IgnoredAny>>(&input).is_ok());
    }
    ensure!(
        calls > 0,
        "no case goes through `{function}`; add one to {} whose input is one JSON array of the \
         arguments, [{}], or skip the check with --no-check",
        request.workspace.display(&request.problem.testdata.folder),
        signature.names()
    );
    Ok(format!(", with {} through `{function}`", counted(calls, "case")))
}
