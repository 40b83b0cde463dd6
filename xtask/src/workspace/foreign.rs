//! Reads other tools' facts and cases where they are, so that a repository needs no import.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::facts::{CompareBy, HelperChoice};
use super::suite::Suite;
use super::{ArchiveLayout, ArchivedProblem, Binary, Problem, Workspace, cargo_compete, markers};

/// What the markers in a problem's source and cargo-compete's files say of it.
#[derive(Default)]
pub struct Foreign {
    pub suite: Suite,
    /// More folders of cases.
    pub folders: Vec<PathBuf>,
    /// The file that holds the suite's cases, which may not exist yet.
    pub file: Option<PathBuf>,
    /// Why some of it could not be read. That fails only the commands that need its cases.
    pub error: Option<String>,
}

impl Workspace {
    pub(super) fn foreign(&self, binary: Binary) -> Foreign {
        let mut foreign = Foreign::default();
        foreign.error = self.read_foreign(binary, &mut foreign).err().map(|it| format!("{it:#}"));
        foreign
    }

    fn read_foreign(&self, binary: Binary, foreign: &mut Foreign) -> Result<()> {
        let source = binary.target.src_path.as_std_path();
        let markers = markers::read(source, self.root()).with_context(|| self.display(source))?;
        (foreign.suite, foreign.folders) = (markers.suite, markers.folders);
        if let Some(listing) = binary.listing() {
            let facts = &mut foreign.suite.facts;
            facts.url = listing.url.clone().or(facts.url.take());
            foreign.file = Some(listing.suite.clone());
            if listing.suite.exists() {
                let suite =
                    read_suite(&listing.suite).with_context(|| self.display(&listing.suite))?;
                facts.update_from(&suite.facts);
                foreign.suite.cases.extend(suite.cases);
            }
        }
        foreign.suite.name_cases();
        Ok(())
    }

    /// The problem with the samples of its folder in an archive. The archive's facts go before the
    /// workspace's defaults, and after all that is stated for this problem.
    pub(super) fn describe_archived(
        &self,
        binary: Binary,
        mut foreign: Foreign,
        archived: ArchivedProblem,
    ) -> Result<Problem> {
        let stated = std::mem::replace(&mut foreign.suite.facts, archived.facts.clone());
        foreign.suite.facts.update_from(&stated);
        let mut problem = self.describe_with(binary, &foreign)?;
        let has_own_rule = problem.has_own_checker() || problem.facts.tolerance.is_some();
        if let Some(checker) = archived.checker().filter(|_| !has_own_rule) {
            problem.facts.checker = HelperChoice::Command(vec![checker.display().to_string()]);
        }
        if archived.layout == ArchiveLayout::TestcaseAc {
            // It compares in this way, so its solutions may print a space for a line end.
            problem.facts.compare.get_or_insert(CompareBy::Joined);
        }
        if has_own_rule || !archived.lacks_checker() {
            problem.testdata.list(archived.samples());
        }
        Ok(Problem { archived: Some(archived), ..problem })
    }
}

fn read_suite(file: &Path) -> Result<Suite> {
    cargo_compete::read(fs::read_to_string(file)?.trim_start_matches('\u{feff}'), file)
}
