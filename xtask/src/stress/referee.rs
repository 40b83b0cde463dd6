//! The solver's verdict on one input: against another program's answer, or else by itself.

use std::ffi::OsString;
use std::process::Command;
use std::time::Duration;

use anyhow::Result;

use super::other::Other;
use crate::judges::MB;
use crate::runner::{Expected, Judging, Limits, Outcome, Start, Text, Trial};
use crate::submission::Solver;

/// A command that can be run again and again.
#[derive(Clone)]
pub struct Launch {
    program: OsString,
    arguments: Vec<OsString>,
}

impl Launch {
    pub fn new(program: impl Into<OsString>) -> Self {
        Self { program: program.into(), arguments: Vec::new() }
    }

    pub fn arg(mut self, argument: impl Into<OsString>) -> Self {
        self.arguments.push(argument.into());
        self
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments);
        command
    }
}

/// An input that the solver gets wrong.
#[derive(Clone)]
pub struct Failure {
    pub input: Vec<u8>,
    /// The other program's, if there is one.
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

pub enum Finding {
    Passed,
    Failed(Failure),
    /// The solver refused an invented input.
    Discarded,
    /// The other program crashed or passed a limit.
    SetAside(Outcome),
}

#[derive(Clone)]
pub struct Referee<'a> {
    pub judging: &'a Judging,
    pub solver: &'a Solver,
    pub limits: Limits,
    pub other: Option<&'a Other>,
    pub other_limits: Limits,
    /// Whether the solver is a build with overflow checks.
    pub is_checked: bool,
}

/// A generator or a brute force may be slower and larger than a judge would allow.
pub fn helper_limits(limits: &Limits) -> Limits {
    const EXTRA_TIME: Duration = Duration::from_secs(5);
    const LEAST_MEMORY: u64 = 2048 * MB;
    let (time, memory) = (limits.time.saturating_add(EXTRA_TIME), Some(LEAST_MEMORY));
    Limits { time, memory: limits.memory.max(memory), ..*limits }
}

impl Referee<'_> {
    pub fn with_time_at_most(&self, time: Duration) -> Self {
        Self { limits: Limits { time: self.limits.time.min(time), ..self.limits }, ..self.clone() }
    }

    pub fn compare(&self, input: &[u8]) -> Result<Finding> {
        let Some(other) = self.other else { return self.judge(input, None) };
        let (command, limits) = (other.launch.command(), &self.other_limits);
        let run = self.judging.run(command, Text::Bytes(input), limits, Start::Quick)?;
        match Outcome::of_failed(&run) {
            Some(outcome) => other.ensure_it_started(&run).map(|()| Finding::SetAside(outcome)),
            None => self.judge(input, Some(run.stdout)),
        }
    }

    pub fn judge(&self, input: &[u8], answer: Option<Vec<u8>>) -> Result<Finding> {
        let expected = match &answer {
            Some(answer) => Expected::Answer(Text::Bytes(answer)),
            None => Expected::Unknown,
        };
        let (command, limits, start) = (self.solver.command(), &self.limits, Start::Quick);
        let trial = Trial { command, input: Text::Bytes(input), expected, limits, start };
        let outcome = self.judging.judge(trial)?.outcome;
        if outcome.is_accepted() {
            return Ok(Finding::Passed);
        }
        Ok(Finding::Failed(Failure { input: input.into(), answer, outcome }))
    }

    pub fn other_name(&self) -> String {
        self.other.map(|other| format!("`{}`", other.name)).unwrap_or_default()
    }

    /// What the solver is held to, as a clause of the report's first line.
    pub fn describe(&self) -> String {
        match self.other {
            Some(_) => format!(", against {}", self.other_name()),
            None if self.is_checked => ", alone with overflow checks".into(),
            None if self.judging.is_interactive() => ", with its interactor".into(),
            None if !self.judging.needs_answer() => ", with its checker".into(),
            None => ", alone".into(),
        }
    }
}
