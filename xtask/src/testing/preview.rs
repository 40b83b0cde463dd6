//! An early look at a solver's answers, from a build without the optimiser.
//!
//! It is no verdict. Such a build is slower and needs more stack than the judge's, so only its
//! wrong answers and panics are worth showing.

use std::time::{Duration, Instant};

use super::label_of;
use crate::runner::{Case, Judging, Limits};
use crate::submission::Solver;
use crate::ui::{counted, say, say_indented, style};

/// The real verdict waits for the preview, so the preview gives up on slow cases.
const PATIENCE: Duration = Duration::from_millis(300);

pub fn show(solver: &Solver, judging: &Judging, cases: &[Case]) {
    let started = Instant::now();
    let mut right = 0;
    for case in cases {
        let Some(time) = PATIENCE.checked_sub(started.elapsed()) else { break };
        let limits = Limits { time, ..*solver.limits() };
        match judging.check(case, solver.command(), &limits) {
            Ok(outcome) if outcome.is_accepted() => right += 1,
            Ok(outcome) if outcome.objection().is_some() || outcome.has_panicked() => {
                say(style(format!("unoptimised preview: {} fails", label_of(case))).yellow());
                return say_indented(7, outcome);
            }
            _ => {}
        }
    }
    let all = counted(cases.len(), "case");
    say(style(format!("unoptimised preview: {right} of {all} right so far")).dim());
}
