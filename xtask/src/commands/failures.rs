//! With `--all`, a command goes on after a problem that fails, so that one run shows every failure.

use std::fmt::Display;

use anyhow::{Result, ensure};

use crate::ui;
use crate::workspace::Problem;

/// The names of the problems that have failed so far.
#[derive(Default)]
pub struct Failures<'a>(Vec<&'a str>);

impl<'a> Failures<'a> {
    /// Shows the error in `result`, if there is one, and remembers whose it was.
    pub fn record(&mut self, problem: &'a Problem, result: Result<()>) {
        if let Err(error) = result {
            ui::complain(&error);
            self.0.push(&problem.name);
        }
    }

    /// Fails with the names of the problems that failed, out of `total`.
    pub fn ensure_none(self, total: impl Display) -> Result<()> {
        ensure!(self.0.is_empty(), "{} of {total} failed: {}", self.0.len(), self.0.join(", "));
        Ok(())
    }
}
