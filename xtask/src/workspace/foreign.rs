//! Reads other tools' facts and cases where they are, so that a repository needs no import.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use super::suite::Suite;
use super::{Binary, Workspace, cargo_compete, markers};

#[derive(Default)]
pub struct Foreign {
    pub suite: Suite,
    /// More folders of cases.
    pub folders: Vec<PathBuf>,
    /// The file that holds the suite's cases, which may not exist yet.
    pub file: Option<PathBuf>,
}

impl Workspace {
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
