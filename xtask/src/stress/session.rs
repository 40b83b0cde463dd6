//! What the user has asked for, and what every step of a run works with.

use crate::judges::Language;
use crate::runner::{Judging, Limits};
use crate::workspace::{Problem, Workspace};

#[derive(Clone, Copy)]
pub struct StressOptions<'a> {
    pub against: Option<&'a str>,
    pub generator: Option<&'a str>,
    pub largest: bool,
    pub lang: Language,
    pub cases: usize,
    pub seed: u64,
    pub max_size: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct StressSession<'a> {
    pub workspace: &'a Workspace,
    pub problem: &'a Problem,
    pub judging: &'a Judging,
    /// The problem's own. All runs that overlap must ask for this one stack.
    pub limits: Limits,
    pub options: &'a StressOptions<'a>,
}

impl StressOptions<'_> {
    pub fn max_size(&self) -> u32 {
        const DEFAULT: u32 = 30;
        self.max_size.unwrap_or(DEFAULT)
    }
}
