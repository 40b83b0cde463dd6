//! Reads other tools' facts and cases where they are, so that a repository needs no import.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::facts::HelperChoice;
use super::suite::Suite;
use super::{Binary, Problem, Workspace, cargo_compete, markers};
use crate::ui;

#[derive(Default)]
pub struct Foreign {
    pub suite: Suite,
    /// More folders of cases.
    pub folders: Vec<PathBuf>,
    /// The file that holds the suite's cases, which may not exist yet.
    pub file: Option<PathBuf>,
}

impl Workspace {
    /// `problem` with the samples of its folder in an archive, and those facts that it lacks.
    pub(super) fn with_archive(&self, mut problem: Problem) -> Problem {
        let full_name = format!("{}-{}", problem.package.name, problem.binary.name);
        let names = [problem.binary.name.as_str(), &problem.name, &full_name];
        let found = self.find_archived(problem.facts.url.as_deref(), &names);
        // Only `test --full` needs the archive, and that says what it has not found.
        let found = found.unwrap_or_else(|error| {
            ui::warn_once(format!("{error:#}"));
            None
        });
        let Some(archived) = found else { return problem };

        let has_own_rule = problem.has_own_checker() || problem.facts.tolerance.is_some();
        let (facts, theirs) = (&mut problem.facts, &archived.facts);
        facts.title = facts.title.take().or(theirs.title.clone());
        facts.url = facts.url.take().or(theirs.url.clone());
        facts.time_limit = facts.time_limit.or(theirs.time_limit);
        facts.memory_limit_mb = facts.memory_limit_mb.or(theirs.memory_limit_mb);
        if let Some(checker) = archived.checker().filter(|_| !has_own_rule) {
            facts.checker = HelperChoice::Command(vec![checker.display().to_string()]);
        }
        if has_own_rule || !archived.lacks_checker() {
            problem.testdata.list(archived.samples());
        }
        Problem { archived: Some(archived), ..problem }
    }

    pub(super) fn foreign(&self, binary: Binary) -> Result<Foreign> {
        let source = binary.target.src_path.as_std_path();
        let markers = markers::read(source, self.root()).with_context(|| self.display(source))?;
        let mut foreign = Foreign { suite: markers.suite, folders: markers.folders, file: None };
        if let Some(listing) = binary.listing() {
            if listing.suite.exists() {
                let read = || {
                    let text = fs::read_to_string(&listing.suite)?;
                    cargo_compete::read(text.trim_start_matches('\u{feff}'), &listing.suite)
                };
                foreign.suite = read().with_context(|| self.display(&listing.suite))?;
            }
            foreign.suite.facts.url = listing.url.clone().or(foreign.suite.facts.url);
            foreign.file = Some(listing.suite.clone());
        }
        foreign.suite.name_cases();
        Ok(foreign)
    }
}
