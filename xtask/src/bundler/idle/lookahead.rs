//! Starts the trials that a search is expected to ask for, before it asks.
//!
//! Each proposal depends on rustc's answer to the one before, so a search waits for one run after
//! another. But an edit of the solver rarely changes the course of the search, and then those runs
//! can go side by side. A run is used only if the search asks for exactly that trial, so the
//! result is the same as without any expectation.

use std::collections::VecDeque;

use anyhow::Result;

use super::oracle::{Oracle, Outcome, Run};
use super::outline::Pieces;
use super::trial::TrialText;
use crate::parallel;

/// A question to rustc: what becomes of the bundle with only some pieces, in one configuration?
#[derive(Clone, PartialEq)]
pub struct Trial {
    pub kept: Pieces,
    pub flags: Vec<String>,
}

/// The course of a search: what rustc is asked, in order, and what is kept in the end.
pub struct Course {
    pub trials: Vec<Trial>,
    pub kept: Pieces,
}

pub struct Lookahead<'a> {
    oracle: &'a Oracle<'a>,
    text: &'a TrialText<'a>,
    /// The trials that have been answered, in order.
    answered: Vec<Trial>,
    /// The trials that should come next, in order.
    expected: VecDeque<Trial>,
    /// The runs for the first few of those.
    runs: VecDeque<Run>,
    /// It hears the pieces that the search is now likely to end with, or that nobody can tell.
    foretell: &'a dyn Fn(Option<&Pieces>),
}

impl<'a> Lookahead<'a> {
    /// `expected` is the course of the last search, if there was one.
    pub fn start(
        oracle: &'a Oracle,
        text: &'a TrialText,
        expected: Option<Course>,
        foretell: &'a dyn Fn(Option<&Pieces>),
    ) -> Result<Self> {
        let (answered, runs) = (Vec::new(), VecDeque::new());
        let mut this = Self { oracle, text, answered, expected: VecDeque::new(), runs, foretell };
        if let Some(Course { trials, kept }) = expected {
            this.expected = trials.into();
            this.keep_running(most_runs())?;
            foretell(Some(&kept));
        }
        Ok(this)
    }

    /// Runs the `trials` side by side, unless they are running already. All have the same pieces.
    pub fn answer(&mut self, trials: Vec<Trial>) -> Result<Vec<Outcome>> {
        let count = trials.len();
        let is_surprise = !self.expected.iter().take(count).eq(&trials);
        if is_surprise {
            (self.foretell)(None);
            self.runs.clear();
            self.expected = trials.into();
        }
        self.keep_running(count.max(most_runs()))?;
        // Many searches end with their first proposal, so its build is worth starting.
        if is_surprise && self.is_at_first_proposal() {
            (self.foretell)(Some(&self.expected[0].kept));
        }
        self.answered.extend(self.expected.drain(..count));
        parallel::map(self.runs.drain(..count), Run::finish).into_iter().collect()
    }

    /// Ends the runs that nobody has asked for, and returns the trials that were answered.
    pub fn finish(self) -> Vec<Trial> {
        self.answered
    }

    /// Whether the whole bundle has been tried, and nothing else yet.
    fn is_at_first_proposal(&self) -> bool {
        let Some(whole) = self.answered.first() else { return false };
        self.answered.iter().all(|trial| trial.kept == whole.kept)
    }

    /// Starts whichever of the next `count` trials have no run yet.
    fn keep_running(&mut self, count: usize) -> Result<()> {
        for trial in self.expected.iter().take(count).skip(self.runs.len()) {
            let text = self.text.with_only(&trial.kept);
            self.runs.push_back(self.oracle.start(&text, &trial.flags)?);
        }
        Ok(())
    }
}

/// How many runs go ahead at a time. Even a small machine takes all those of a typical search,
/// since one that starts late would end alone, with the other cores idle.
fn most_runs() -> usize {
    parallel::cores().max(4)
}
