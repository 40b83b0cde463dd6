//! `test --full`: which problems it can run, which of its verdicts can be believed, and what it
//! says after them.

use std::time::Duration;

use anyhow::{Result, bail, ensure};

use crate::archive::FullProblem;
use crate::runner::{Case, Expected, Outcome, find_cases, text};
use crate::ui::{self, counted, say};
use crate::workspace::{ARCHIVES_VARIABLE, Problem, Workspace};

/// The names of the problems that no archive has.
#[derive(Default)]
pub struct Unarchived {
    with_own_cases: Vec<String>,
    skipped: Vec<String>,
}

impl Unarchived {
    /// Takes those without any case out of `problems`. Unless the run `is_of_all` problems, it is
    /// an error if one is in no archive.
    pub fn among(
        workspace: &Workspace,
        problems: &mut Vec<Problem>,
        is_of_all: bool,
    ) -> Result<Self> {
        ensure!(
            !workspace.archives().is_empty(),
            "--full needs an archive: add `archives = [\"FOLDER\"]` to \
             [workspace.metadata.problem], or set {ARCHIVES_VARIABLE}=FOLDER"
        );
        let missing = workspace.missing_archive();
        let mut found = Self::default();
        for Problem { name, testdata, .. } in problems.iter().filter(|it| it.archived.is_none()) {
            if let Some(missing) = missing {
                bail!(
                    "`{name}` is in no archive, and the archive {} does not exist",
                    missing.display()
                );
            }
            ensure!(
                is_of_all,
                "no archive has `{name}`; it is found by its `url`, or by a name such as boj-7576"
            );
            let has_no_cases = find_cases(testdata).is_ok_and(|cases| cases.is_empty());
            if has_no_cases { &mut found.skipped } else { &mut found.with_own_cases }
                .push(name.clone());
        }
        // The problems are in the order of their names.
        problems.retain(|problem| found.skipped.binary_search(&problem.name).is_err());
        ensure!(!problems.is_empty(), "no archive has any of these: {}", found.skipped.join(", "));
        Ok(found)
    }

    pub fn report(&self) {
        let fates =
            [(&self.with_own_cases, "ran only their own cases"), (&self.skipped, "were skipped")];
        for (names, fate) in fates.into_iter().filter(|(names, _)| !names.is_empty()) {
            say(format_args!("in no archive, these {fate}: {}", names.join(", ")));
        }
    }
}

#[derive(Default)]
pub struct FullReport {
    lacks_checker: bool,
    slowest: Option<(Duration, String)>,
    failed: Vec<Case>,
    /// How many cases had no answer.
    unanswered: usize,
    /// How many outputs differed from the answer, with no checker to judge them.
    unchecked: usize,
}

impl FullReport {
    pub fn of(full: &FullProblem) -> Self {
        Self { lacks_checker: full.lacks_checker, ..Self::default() }
    }

    /// Records an outcome. If that is no verdict to believe, it returns why.
    pub fn add(&mut self, case: &Case, outcome: &Outcome) -> Option<&'static str> {
        self.slowest = self.slowest.take().max(Some((outcome.time, case.name.clone())));
        if outcome.is_accepted() && matches!(case.expected(), Expected::Anything) {
            self.unanswered += 1;
            Some("no answer to compare")
        } else if outcome.objection().is_some() && self.lacks_checker {
            self.unchecked += 1;
            Some("differs from the answer, but may be right too")
        } else {
            self.failed.extend((!outcome.is_accepted()).then(|| case.clone()));
            None
        }
    }

    /// Fails if none of the `cases` has failed, and yet they do not show that the solver is right.
    pub fn finish(self, workspace: &Workspace, problem: &Problem, cases: usize) -> Result<()> {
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
        ensure!(self.unanswered < cases, "there is no verdict, since no case has an answer");
        ensure!(
            self.unchecked == 0 || !self.failed.is_empty(),
            "there is no verdict on {}: several outputs are right, and the archive has no checker \
             that works; set `checker` or `tolerance`",
            counted(self.unchecked, "case")
        );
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
