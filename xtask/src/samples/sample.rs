//! An input and its answer that are not saved yet.

use anyhow::Result;

use crate::runner::Case;
use crate::workspace::Testdata;

/// The line between a piped input and its answer.
pub const SEPARATOR: &str = "---";

pub struct Sample {
    pub input: Vec<u8>,
    /// A checker or an interactor can judge without one.
    pub answer: Option<Vec<u8>>,
}

impl Sample {
    /// The case that already holds this sample.
    pub fn find_in(&self, testdata: &Testdata) -> Result<Option<Case>> {
        match &self.answer {
            Some(answer) => Case::find_same(testdata, &self.input, answer),
            None => Case::find_input(testdata, &self.input),
        }
    }

    pub fn save_as(&self, case: &Case) -> Result<()> {
        match &self.answer {
            Some(answer) => case.create(&self.input, answer),
            None => case.create_without_answer(&self.input),
        }
    }
}
