//! Runs a submission on its problem's cases, and says what that proved.

use std::fmt;

use anyhow::{Result, bail};

use super::SubmissionRequest;
use super::diagnostics::relocate_panics;
use crate::bundler::Bundle;
use crate::runner::{Case, Judging, Outcome};
use crate::ui::{self, counted};
use crate::workspace::Facts;

/// The cases that a submission must pass, and how they are judged.
pub(super) enum Exam {
    Cases {
        judging: Box<Judging>,
        cases: Vec<Case>,
    },
    /// The submission is only compiled, for this reason.
    Waived(&'static str),
}

impl Exam {
    pub fn of(request: &SubmissionRequest) -> Result<Self> {
        let SubmissionRequest { workspace, problem, judge, run_cases, .. } = *request;
        if !run_cases {
            return Ok(Self::Waived("--no-run skips the cases"));
        }
        let judge = judge.map(|judge| judge.name.clone()).or_else(|| problem.facts.judge.clone());
        let facts = Facts { judge, ..problem.facts.clone() };
        let judging = Box::new(Judging::of(workspace, problem, &facts)?);
        if judging.lacks_interactor() {
            return Ok(Self::Waived("the problem is interactive, and has no interactor"));
        }
        Ok(Self::Cases { cases: judging.cases(workspace, problem)?, judging })
    }
}

/// What a check showed.
pub enum Proof {
    Run {
        /// What was done before the cases: "compiled as edition 2021".
        setting: String,
        passed: usize,
        /// Where the cases are, as messages show it.
        folder: String,
    },
    /// A script has also given the native program's answer on this many large inputs.
    Compared(Box<Proof>, usize),
    /// The program was not run, and the text says what was checked instead.
    NotRun(String),
}

impl Proof {
    pub(super) fn waived(setting: &str, reason: &str) -> Self {
        Self::NotRun(format!("only {setting}: {reason}"))
    }

    /// Runs the cases in order, and fails at the first that is not accepted, unless it is invented.
    pub(super) fn by_running(
        request: &SubmissionRequest,
        bundle: &Bundle,
        cases: &[Case],
        setting: String,
        run: impl Fn(&Case) -> Result<Outcome>,
    ) -> Result<Self> {
        let SubmissionRequest { workspace, problem, .. } = request;
        let mut passed = 0;
        for case in cases {
            let outcome = run(case);
            if case.is_invented() && !outcome.as_ref().is_ok_and(Outcome::is_accepted) {
                let file = workspace.display(&case.input);
                ui::warn(format_args!(
                    "case {file} fails, but `stress` invented it, so the statement may forbid it"
                ));
                continue;
            }
            let outcome = outcome?;
            passed += 1;
            if !outcome.is_accepted() {
                let reason = relocate_panics(&outcome.to_string(), bundle).replace('\n', "\n  ");
                let file = workspace.display(&case.input);
                bail!("case {file} failed ({})\n  {reason}", outcome.verdict);
            }
        }
        Ok(Self::Run { setting, passed, folder: workspace.display(&problem.testdata.folder) })
    }
}

impl fmt::Display for Proof {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Compared(cases, inputs) => {
                write!(
                    f,
                    "{cases}; the native program agrees on {}",
                    counted(*inputs, "large input")
                )
            }
            Self::NotRun(extent) => f.write_str(extent),
            Self::Run { setting, passed: 0, folder } => {
                write!(f, "only {setting}: there are no cases in {folder}")
            }
            Self::Run { setting, passed, .. } => {
                write!(f, "{setting}; {} passed", counted(*passed, "case"))
            }
        }
    }
}
