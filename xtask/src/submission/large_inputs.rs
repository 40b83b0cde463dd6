//! Compares a script with the native program on the largest inputs that the statement allows.
//!
//! Samples are small, so they rarely hold a value that needs more than the script's 32-bit `usize`.

use std::fs;

use anyhow::{Result, bail};

use super::cases::{Exam, Proof};
use super::diagnostics::relocate_panics;
use super::js::{Runner, Script};
use super::{Solver, SolverOptions, SubmissionRequest};
use crate::judges::Language;
use crate::runner::{Expected, Judging, Limits, Start, Text, Trial, Verdict};
use crate::{files, inputs, ui};

/// Adds the comparison to the `proof` that the script's cases gave.
pub fn confirm(request: &SubmissionRequest, script: &Script, proof: Proof) -> Result<Proof> {
    let Exam::Cases { judging, .. } = Exam::of(request)? else { return Ok(proof) };
    let activity = "comparing with the native program on large inputs";
    Ok(match ui::announce_if_slow(activity, || compare(request, script, &judging))? {
        0 => proof,
        agreed => Proof::Compared(Box::new(proof), agreed),
    })
}

/// Returns on how many inputs the two agree, and fails at the first on which they do not.
fn compare(request: &SubmissionRequest, script: &Script, judging: &Judging) -> Result<usize> {
    let SubmissionRequest { workspace, problem, .. } = *request;
    let limits = Limits::of(&problem.facts);
    let prepared = inputs::largest_inputs(workspace, problem).and_then(|inputs| {
        let build =
            || Solver::build(workspace, problem, SolverOptions::plain(Language::Rust), &limits);
        Ok((!inputs.is_empty()).then(build).transpose()?.map(|native| (inputs, native)))
    });
    let (inputs, native) = match prepared {
        Ok(Some(prepared)) => prepared,
        Ok(None) => return Ok(0),
        Err(error) => {
            ui::note(format_args!("the script is not tried on large inputs: {error:#}"));
            return Ok(0);
        }
    };

    let (runner, mut agreed) = (Runner::new(script)?, 0);
    for input in &inputs {
        let run = |command, expected, limits: &Limits| {
            let (input, start) = (Text::Bytes(input), Start::Measured);
            judging.judge(Trial { command, input, expected, limits, start })
        };
        // An input that the native program fails on says nothing about the script.
        let reference = run(native.command(), Expected::Anything, native.limits())?;
        if !reference.outcome.is_accepted() {
            continue;
        }
        let answer = Expected::Answer(Text::Bytes(&reference.run.stdout));
        let outcome = run(runner.command(), answer, &Runner::limits(&limits))?.outcome;
        if outcome.is_accepted() {
            agreed += 1;
            continue;
        }
        let folder = workspace.state_dir().join("largest").join(&problem.name);
        let saved = folder.join("script.in");
        fs::create_dir_all(folder)?;
        files::replace(&saved, input)?;
        let saved = workspace.display(&saved);
        if matches!(outcome.verdict, Verdict::TimeLimit) {
            ui::warn(format_args!("the script is too slow on the large input {saved}: {outcome}"));
            continue;
        }
        let reason = relocate_panics(&outcome.to_string(), &script.source).replace('\n', "\n  ");
        bail!(
            "the script does not give the native program's answer on the large input {saved}; \
             `usize` has only 32 bits in a script\n  {reason}"
        );
    }
    Ok(agreed)
}
