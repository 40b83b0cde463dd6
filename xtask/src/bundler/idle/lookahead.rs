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

pub struct Lookahead<'a> {
    oracle: &'a Oracle<'a>,
    text: &'a TrialText<'a>,
    /// The trials that have been answered, in order.
    answered: Vec<Trial>,
    /// The trials that should come next, in order.
    expected: VecDeque<Trial>,
    /// The runs for the first few of those.
    runs: VecDeque<Run>,
    /// It is called when the search asks for something else than was expected.
    on_surprise: &'a dyn Fn(),
}

impl<'a> Lookahead<'a> {
    pub fn start(
        oracle: &'a Oracle,
        text: &'a TrialText,
        expected: Vec<Trial>,
        on_surprise: &'a dyn Fn(),
    ) -> Result<Self> {
        let (answered, runs) = (Vec::new(), VecDeque::new());
        let mut this =
            Self { oracle, text, answered, expected: expected.into(), runs, on_surprise };
        this.keep_running(most_runs())?;
        Ok(this)
    }

    /// Runs the `trials` side by side, unless they are running already.
    pub fn answer(&mut self, trials: Vec<Trial>) -> Result<Vec<Outcome>> {
        let count = trials.len();
        if !self.expected.iter().take(count).eq(&trials) {
            (self.on_surprise)();
            self.runs.clear();
            self.expected = trials.into();
        }
        self.keep_running(count.max(most_runs()))?;
        self.answered.extend(self.expected.drain(..count));
        Run::finish_all(self.runs.drain(..count))
    }

    /// Ends the runs that nobody has asked for, and returns the trials that were answered.
    pub fn finish(self) -> Vec<Trial> {
        self.answered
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
