//! A problem that is about to be created.

use super::name::CrateName;
use crate::samples::Sample;
use crate::workspace::Facts;

/// What is known of a problem before it has a crate.
pub struct Draft {
    /// The package of which it is one binary, where it gets no crate to itself.
    pub contest: Option<CrateName>,
    pub name: CrateName,
    pub facts: Facts,
    pub samples: Vec<Sample>,
}

impl Draft {
    pub fn package(&self) -> &CrateName {
        self.contest.as_ref().unwrap_or(&self.name)
    }

    /// What the commands call it, whatever else the workspace has.
    pub fn full_name(&self) -> String {
        match &self.contest {
            Some(contest) => format!("{contest}/{}", self.name),
            None => self.name.to_string(),
        }
    }
}
