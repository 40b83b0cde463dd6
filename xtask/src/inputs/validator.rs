//! The problem's validator, which has the last word on whether an input is legal.

use anyhow::{Result, bail};

use super::examples::HelperJob;
use crate::archive;
use crate::programs::External;
use crate::runner::{Ending, Limits, Outcome, text};
use crate::workspace::{HelperChoice, Problem, Workspace};

pub struct Validator {
    program: External,
    limits: Limits,
}

impl Validator {
    pub fn of(workspace: &Workspace, problem: &Problem, solver: &Limits) -> Result<Option<Self>> {
        let limits = External::limits(solver);
        let program =
            HelperJob::Validator.program(workspace, problem, &problem.facts.validator, &limits)?;
        let is_allowed = problem.facts.validator == HelperChoice::Example;
        let archived = problem.archived.as_ref().filter(|_| is_allowed);
        let program = program.or_else(|| archive::validator(workspace, archived?));
        Ok(program.map(|program| Self { program, limits }))
    }

    /// Why the input is not legal, if it is not. A failed assertion is how many validators say so.
    pub fn refusal(&self, input: &[u8]) -> Result<Option<String>> {
        /// Kattis' validators accept with this exit code.
        const KATTIS_ACCEPTS: i32 = 42;
        let (run, name) = (self.program.run(&[], input, &self.limits)?, &self.program.name);
        let Some(outcome) = Outcome::of_failed(&run) else { return Ok(None) };
        let Ending::Exited(status) = run.ending else { bail!("the validator `{name}` {outcome}") };
        let last_line =
            [&run.stderr, &run.stdout].into_iter().find_map(|it| text::last_lines(it, 1).pop());
        let reason = last_line.map(|line| format!(": {line}")).unwrap_or_default();
        Ok((status.code() != Some(KATTIS_ACCEPTS)).then(|| format!("`{name}` refuses it{reason}")))
    }
}
