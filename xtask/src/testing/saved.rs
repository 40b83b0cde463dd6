//! What is special about the cases that `stress` has saved.

use anyhow::Result;

use crate::inputs;
use crate::runner::{Case, Expected, text};
use crate::workspace::{Problem, Workspace};

/// Whether the case has no answer, and was saved for a panic that may take overflow checks to show.
pub fn needs_overflow_checks(case: &Case) -> bool {
    case.name.starts_with("stress-") && matches!(case.expected(), Expected::Anything)
}

/// Why a failure on the case does not count: it was invented, and the problem's rules refuse it.
pub fn excuse(workspace: &Workspace, problem: &Problem, case: &Case) -> Result<Option<String>> {
    if !case.is_invented() {
        return Ok(None);
    }
    inputs::refusal(workspace, problem, &text::read(&case.input)?)
}

/// What to do about an invented case that the statement may not allow.
pub fn advice(workspace: &Workspace, case: &Case) -> Option<String> {
    let files = workspace.display(&case.input.with_extension("*"));
    case.is_invented().then(|| {
        format!("`stress` invented this input; if the statement forbids it, state the rule or delete {files}")
    })
}
