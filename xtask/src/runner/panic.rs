//! Where a build with overflow checks panics, in the user's own code.

use std::fmt;
use std::process::Command;

use anyhow::Result;

use super::{Expected, Judged, Judging, Limits, Start, Text, Trial};
use crate::ui::printable;
use crate::workspace::Workspace;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panic {
    /// `file:line:column`, from the workspace's root.
    pub place: String,
    /// The message's first line.
    pub message: String,
}

/// A run that is repeated to see where it panics.
pub struct BacktraceTrial<'a> {
    command: Command,
    input: Text<'a>,
    pub expected: Expected<'a>,
    limits: Limits,
}

impl BacktraceTrial<'_> {
    pub fn judge_by(self, judging: &Judging) -> Result<Judged> {
        let Self { command, input, expected, ref limits } = self;
        judging.judge(Trial { command, input, expected, limits, start: Start::Measured })
    }
}

impl Panic {
    /// Prepares a run of a [checked](super::Build::checked) program that prints its backtrace.
    pub fn trial<'a>(mut command: Command, input: Text<'a>, limits: &Limits) -> BacktraceTrial<'a> {
        command.env("RUST_BACKTRACE", "1");
        // The checks slow the program down.
        let time = limits.time.saturating_mul(2);
        let limits = Limits { time, ..*limits }.with_room_for_a_backtrace();
        BacktraceTrial { command, input, expected: Expected::Anything, limits }
    }

    /// An overflow in `sum` or `pow` is reported at a line of std, so the backtrace is searched
    /// for the nearest line of the workspace.
    pub fn read(workspace: &Workspace, stderr: &str) -> Option<Self> {
        let mut lines = stderr.lines();
        let reported = lines.find_map(|line| {
            line.strip_prefix("thread '")?.split_once(" panicked at ")?.1.strip_suffix(':')
        })?;
        let message = printable(lines.next().unwrap_or_default().as_bytes(), 240);
        let frames = lines.filter_map(|line| line.trim_start().strip_prefix("at "));
        let own = [reported].into_iter().chain(frames).find_map(|place| {
            let path = workspace.root().join(place.strip_prefix("./").unwrap_or(place));
            let file = workspace.root().join(place.rsplitn(3, ':').last()?);
            (file.starts_with(workspace.root()) && file.is_file()).then(|| workspace.display(&path))
        });
        Some(Self { place: own.unwrap_or_else(|| reported.into()), message })
    }
}

impl fmt::Display for Panic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "panics at {}: {}", self.place, self.message)
    }
}
