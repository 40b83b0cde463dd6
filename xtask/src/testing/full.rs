//! What `test --full` says after the verdicts: the slowest time, the smallest failure, and how far
//! the archive's cases can be trusted.

use std::time::Duration;

use anyhow::Result;

use crate::runner::{Case, Expected, Outcome, text};
use crate::ui::{self, counted, say};
use crate::workspace::{Problem, Workspace};

#[derive(Default)]
pub struct FullReport {
    slowest: Option<(Duration, String)>,
    failed: Vec<Case>,
    unanswered: usize,
}

impl FullReport {
    pub fn add(&mut self, case: &Case, outcome: &Outcome) {
        self.slowest = self.slowest.take().max(Some((outcome.time, case.name.clone())));
        self.failed.extend((!outcome.is_accepted()).then(|| case.clone()));
        self.unanswered += usize::from(matches!(case.expected(), Expected::Anything));
    }

    pub fn finish(self, workspace: &Workspace, problem: &Problem) -> Result<()> {
        if let Some((time, name)) = &self.slowest {
            let name = ui::printable(name.as_bytes(), 80);
            say(format_args!("slowest: {name}, {} ms", time.as_millis()));
        }
        let size = |case: &&Case| case.input.metadata().map_or(u64::MAX, |file| file.len());
        if let Some(smallest) = self.failed.iter().min_by_key(size) {
            let saved = save(smallest, problem)?;
            say(format_args!(
                "the smallest failing input, {}, is saved as {}",
                smallest.name,
                workspace.display(&saved.input)
            ));
        }
        if self.unanswered > 0 {
            ui::warn(format_args!(
                "in {}, there was no answer to compare, so only the limits counted",
                counted(self.unanswered, "case")
            ));
        }
        ui::note("these are an archive's tests and your machine's times, not the judge's own");
        Ok(())
    }
}

/// The copy of `case` among the problem's own cases, which is made unless there is one.
fn save(case: &Case, problem: &Problem) -> Result<Case> {
    let (testdata, input) = (&problem.testdata.stored(), text::read(&case.input)?);
    let answer = case.expected().answer().map(|answer| answer.read()).transpose()?;
    let stored = match &answer {
        Some(answer) => Case::find_same(testdata, &input, answer)?,
        None => Case::find_input(testdata, &input)?,
    };
    if let Some(stored) = stored {
        return Ok(stored);
    }
    let copy = Case::next_free(testdata, "full");
    match answer {
        Some(answer) => copy.create(&input, &answer)?,
        None => copy.create_for_any_answer(&input)?,
    }
    Ok(copy)
}
